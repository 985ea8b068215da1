#include "core/trial.h"

#include "core/ledger.h"

#include <math.h>
#include <string.h>

enum { MOST_PARTICLES = 300, MOST_BYTES = 256 << 20, PREWARM_WORK = 100000 };
enum { MOST_VERTICES = 30, MOST_PAINTED_PIXELS = 1 << 16 };

/* ---- Loading ---- */

static mote_file part_of(mote_file whole, int number) {
    const char *start = whole.bytes, *end = start + whole.size;
    for (;; number--) {
        const char *feed = memchr(start, '\f', (size_t)(end - start));
        if (number == 0) return (mote_file){start, (size_t)((feed ? feed : end) - start), NULL};
        if (!feed) return (mote_file){0};
        start = feed + 1;
    }
}

static const char *open_part(void *whole, const char *path, size_t size_limit, mote_file *file) {
    const bool is_number = *path >= '0' && *path <= '9';
    *file = is_number ? part_of(*(mote_file *)whole, *path - '0') : (mote_file){0};
    return file->bytes ? NULL : "no such file";
}

/* Each byte is a coordinate, and the first of each vertex is also an index, which may be bad. */
static const char *decode_model(void *whole, const char *path, mote_geometry *geometry) {
    static mote_mesh_vertex vertices[MOST_VERTICES];
    static uint32_t indices[MOST_VERTICES];
    mote_file file;
    const char *cause = open_part(whole, path, 0, &file);
    const size_t count = file.size / 3 < MOST_VERTICES ? file.size / 3 : MOST_VERTICES;
    for (size_t i = 0; i < count; i++) {
        const signed char *bytes = (const signed char *)file.bytes + 3 * i;
        vertices[i] = (mote_mesh_vertex){{bytes[0], bytes[1], bytes[2]}, {0, 0, 1}, 0, 0};
        indices[i] = (unsigned char)bytes[0] % 8;
    }
    *geometry = (mote_geometry){vertices, indices, count, count / 3};
    return cause;
}

/* The file is the image, with a row for each byte of the text. */
static const char *decode_text(void *whole, const char *path, const char *text,
                               mote_bitmap *bitmap) {
    mote_file file;
    const char *cause = open_part(whole, path, 0, &file);
    const unsigned rows = (unsigned)strlen(text);
    *bitmap = (mote_bitmap){file.bytes, (unsigned)file.size / rows, rows};
    return cause;
}

static const char *inspect_report(const mote_report *report, bool has_failed) {
    bool has_error = false;
    const mote_diagnostic *each;
    for (size_t i = 0; (each = mote_report_diagnostic(report, i)); i++) {
        char text[8192];
        if (mote_diagnostic_format(each, text, sizeof text) != strlen(text))
            return "a wrong length";
        for (const char *byte = text; *byte; byte++) {
            if ((unsigned char)*byte < ' ' && *byte != '\n') return "a raw control character";
        }
        if (!*each->message || (each->place.line > 0 && each->place.column == 0)) {
            return "a diagnostic without a message or a column";
        }
        has_error |= each->severity == MOTE_SEVERITY_ERROR;
    }
    return has_error == has_failed ? NULL : "the status and the diagnostics disagree";
}

/* ---- Playing ---- */

static bool is_finite(mote_vector vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static bool is_finite_color(mote_color color) {
    return isfinite(color.red + color.green + color.blue + color.alpha);
}

static void inspect_particle(void *is_sound, const mote_particle *particle) {
    *(bool *)is_sound &= is_finite(particle->position) && is_finite(particle->velocity) &&
                         isfinite(particle->size) && isfinite(particle->rotation) &&
                         is_finite_color(particle->color) && isfinite(particle->age);
}

static bool is_sound_mesh(const mote_mesh *mesh) {
    const mote_geometry *geometry = &mesh->geometry;
    for (size_t i = 0; i < geometry->vertex_count; i++) {
        const mote_mesh_vertex *start = &geometry->vertices[i];
        const mote_mesh_vertex *end = mesh->ends ? &mesh->ends[i] : start;
        if (!is_finite(start->position) || !is_finite(start->normal) || !is_finite(end->position) ||
            !is_finite(end->normal) || !isfinite(start->u + start->v))
            return false;
    }
    for (size_t i = 0; i < 3 * geometry->triangle_count; i++) {
        if (geometry->indices[i] >= geometry->vertex_count) return false;
    }
    return true;
}

/* A large one takes too long to paint, and passes. */
static bool is_sound_pattern(const mote_pattern *pattern) {
    static float values[MOST_PAINTED_PIXELS];
    const size_t count = (size_t)pattern->width * pattern->height;
    if (count > MOST_PAINTED_PIXELS) return true;
    bool is_sound = count > 0 && mote_pattern_paint(pattern, NULL, values) == MOTE_OK;
    for (size_t i = 0; is_sound && i < count; i++) is_sound = values[i] >= 0 && values[i] <= 1;
    return is_sound;
}

static const char *inspect_materials(const mote_effect *effect) {
    const mote_material *material;
    const mote_mesh *mesh;
    bool has_painted = false;
    for (size_t i = 0; (material = mote_effect_material(effect, i, &mesh)); i++) {
        const mote_pattern *pattern = has_painted ? NULL : material->maps->pattern;
        if (mesh && !is_sound_mesh(mesh)) return "a mesh is not finite, or has a bad index";
        if (pattern && !is_sound_pattern(pattern)) return "a pattern is outside 0 to 1";
        has_painted |= pattern != NULL;
    }
    return NULL;
}

static bool has_finite_values(const mote_batch *batch) {
    const size_t entries = batch->count * (batch->corners ? 4 : 1);
    for (size_t value = 0; value < (size_t)batch->material->value_count; value++) {
        for (size_t i = 0; i < entries; i++) {
            if (!isfinite(batch->values[value * batch->value_stride + i * batch->entry_stride]))
                return false;
        }
    }
    return isfinite(batch->scale) && isfinite(batch->time);
}

static bool is_finite_mesh(const mote_batch *batch, size_t i) {
    float sum = batch->x[i] + batch->y[i] + batch->z[i];
    for (int axis = 0; axis < 3; axis++)
        sum += batch->right[axis][i] + batch->up[axis][i] + batch->front[axis][i];
    return isfinite(sum);
}

static bool is_finite_batch(const mote_batch *batch) {
    if (batch->material && !has_finite_values(batch)) return false;
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->mesh && !is_finite_mesh(batch, i)) return false;
        mote_vertex vertices[6];
        const size_t count = mote_batch_triangles(batch, i, 1, vertices);
        for (const mote_vertex *each = vertices; each < vertices + count; each++) {
            if (!is_finite(each->position) || !is_finite_color(each->color) ||
                !isfinite(each->u + each->v) || !isfinite(each->intensity)) {
                return false;
            }
        }
    }
    return true;
}

const char *trial_inspect(mote_instance *instance) {
    const mote_view view = {{0, 1, 9}, {1, 0, 0}, {0, 1, 0}, {0, 0, -1}, false};
    const mote_batch *batch = NULL;
    mote_draw(instance, &view, &batch);
    for (; batch; batch = batch->next) {
        if (!is_finite_batch(batch)) return "a batch is not finite";
    }
    bool is_sound = true;
    mote_each_particle(instance, inspect_particle, &is_sound);
    if (!is_sound) return "a particle is not finite";
    mote_vector low, high;
    if (!mote_bounds(instance, &low, &high)) return NULL;
    return is_finite(low) && is_finite(high) ? NULL : "the bounds are not finite";
}

static void ignore_outline(void *user, mote_outline kind, mote_vector from, mote_vector to) {
}

static const char *play_steps(const mote_effect *effect, mote_instance *instance, int steps) {
    const mote_parameter *first = mote_effect_parameter(effect, 0);
    const char *fault = NULL;
    for (int step = 0; step < steps && !fault; step++) {
        mote_advance(instance, 0.011 + 0.013 * step);
        if (first && step == steps / 2) {
            mote_set_parameter(instance, first->name, (double[]){0, 0, 0}, first->is_color ? 3 : 1);
        }
        fault = trial_inspect(instance);
    }
    mote_span spans[4];
    mote_spans(instance, 0, 0, 10, spans, 4);
    mote_each_outline(instance, 0, 1, ignore_outline, NULL);
    mote_loop_check(effect, 2, 30, NULL);
    return fault;
}

/* A prewarm may lawfully take minutes, so an effect with a long one is only started. */
static const char *play_briefly(const mote_effect *effect, int steps) {
    mote_instance_options options = mote_instance_defaults();
    options.max_particles = MOST_PARTICLES;
    options.defers_replays = true;
    mote_instance *instance = NULL;
    const mote_status status = mote_instance_create(effect, &options, &instance);
    if (status == MOTE_ERROR_MEMORY || status == MOTE_ERROR_WORK) return NULL;
    if (status != MOTE_OK) return "it loads but does not start";
    double progress = 1;
    mote_seek_continue(instance, PREWARM_WORK, &progress);
    const char *fault = progress < 1 ? NULL : play_steps(effect, instance, steps);
    mote_instance_free(instance);
    return fault;
}

static const char *run_host(const void *text, size_t size, int steps, bool draws_surfaces) {
    Ledger book = {.cap = MOST_BYTES};
    mote_file whole = {size > 0 ? text : "", size, NULL};
    mote_load_options options = mote_load_defaults();
    options.allocator = ledger_allocator(&book);
    options.reader = (mote_reader){.open = open_part, .user = &whole};
    const mote_decoder decoder = {.model = decode_model, .text = decode_text, .user = &whole};
    options.surfaces = draws_surfaces;
    options.decoder = &decoder;
    mote_effect *effect;
    mote_report *report;
    const mote_status status = mote_effect_load("0", &options, &effect, &report);
    const char *fault = report ? inspect_report(report, status != MOTE_OK) : NULL;
    if (!report && status != MOTE_ERROR_MEMORY) fault = "a load gave no report";
    if (!fault && effect && !draws_surfaces && mote_effect_material(effect, 0, NULL))
        fault = "a host without surfaces met a material";
    if (!fault && effect && steps > 0) fault = inspect_materials(effect);
    if (!fault && effect && steps > 0) fault = play_briefly(effect, steps);
    mote_report_free(report);
    mote_effect_free(effect);
    return fault || book.live == 0 ? fault : "memory was not given back";
}

const char *trial_run(const void *text, size_t size, int steps) {
    const char *fault = run_host(text, size, steps, true);
    return fault || steps == 0 ? fault : run_host(text, size, 1, false);
}
