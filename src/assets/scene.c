#include "assets/scene.h"

#include "assets/decoder.h"
#include "assets/fingerprint.h"
#include "assets/reader.h"
#include "base/builtin.h"
#include "base/limits.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>

/* Formats into the scene's arena. If that fails the text is "", and the arena says so. */
__attribute__((format(printf, 2, 3))) static const char *format_text(Scene *scene,
                                                                     const char *format, ...) {
    va_list values;
    va_start(values, format);
    const int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    char *text = length < 0 ? NULL : arena_allocate(&scene->arena, (size_t)length + 1, 1);
    if (!text) return "";
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    return text;
}

/* The diagnostic's strings must live as long as the scene. False if any allocation has failed. */
static bool insert(Scene *scene, size_t index, mote_diagnostic diagnostic) {
    mote_diagnostic *list =
        realloc(scene->diagnostics, (scene->diagnostic_count + 1) * sizeof *list);
    if (!list) return false;
    scene->diagnostics = list;
    memmove(list + index + 1, list + index, (scene->diagnostic_count++ - index) * sizeof *list);
    list[index] = diagnostic;
    scene->error_count += diagnostic.severity == MOTE_SEVERITY_ERROR;
    return !scene->arena.failed;
}

bool scene_insert_diagnostic(Scene *scene, size_t index, const mote_diagnostic *diagnostic) {
    mote_diagnostic copy = *diagnostic;
    const char **strings[] = {&copy.place.file, &copy.place.text, &copy.message, &copy.hint};
    for (size_t i = 0; i < COUNT_OF(strings); i++)
        *strings[i] = format_text(scene, "%s", *strings[i]);
    return insert(scene, index, copy);
}

/* Lists the files that the models name, if `files` is not null, and counts them. The loader knows
 * only a model's first file. */
static size_t list_model_files(const Scene *scene, const char **files) {
    size_t count = 0;
    for (const ImportedModel *model = scene->models; model; model = model->next) {
        for (const Source *source = model->sources.first; source; source = source->next) {
            if (source == model->sources.first) continue;
            if (files) files[count] = source->path;
            count++;
        }
    }
    return count;
}

/* Copies the report's lists, and makes room for the images. False if memory runs out. */
static bool copy_report(Scene *scene) {
    const mote_report *report = scene->report;
    size_t files = 0, textures = 0;
    while (mote_report_file(report, files)) files++;
    while (mote_report_texture(report, textures)) textures++;
    const size_t all = files + textures + list_model_files(scene, NULL);
    scene->files = (const char **)arena_allocate(&scene->arena, all, sizeof(char *));
    scene->images = arena_allocate(&scene->arena, textures, sizeof(Image));
    scene->fingerprints = arena_allocate(&scene->arena, textures, sizeof(uint64_t));
    if (scene->arena.failed) return false;

    scene->image_count = textures;
    for (size_t i = 0; i < files; i++) {
        const char *path = mote_report_file(report, i);
        if (strncmp(path, BUILTIN_PREFIX, strlen(BUILTIN_PREFIX)) != 0)
            scene->files[scene->file_count++] = path;
    }
    for (size_t i = 0; mote_report_diagnostic(report, i); i++)
        if (!insert(scene, i, *mote_report_diagnostic(report, i))) return false;
    return true;
}

static size_t file_rank(const mote_report *report, const char *file) {
    size_t rank = 0;
    for (const char *path; (path = mote_report_file(report, rank)) && strcmp(path, file) != 0;)
        rank++;
    return rank;
}

static bool comes_before(const mote_report *report, const mote_place *a, const mote_place *b) {
    if (strcmp(a->file, b->file) != 0)
        return file_rank(report, a->file) < file_rank(report, b->file);
    return a->line != b->line ? a->line < b->line : a->column < b->column;
}

/* Puts an error among the others in file order, unless it is there already. */
static bool report_error(Scene *scene, mote_place place, const char *message, const char *hint) {
    size_t index = 0;
    for (; index < scene->diagnostic_count; index++) {
        const mote_diagnostic *other = &scene->diagnostics[index];
        if (comes_before(scene->report, &place, &other->place)) break;
        if (!comes_before(scene->report, &other->place, &place) &&
            strcmp(other->message, message) == 0)
            return !scene->arena.failed;
    }
    return insert(scene, index, (mote_diagnostic){MOTE_SEVERITY_ERROR, place, message, hint});
}

static bool report_texture(Scene *scene, const mote_texture *texture, const char *cause) {
    const char *message =
        format_text(scene, "cannot load texture '%s': %s", texture->written, cause);
    const char *hint = format_text(scene, "tried %s", texture->path);
    for (const char *const *missing = texture->missing_paths; *missing; missing++)
        hint = format_text(scene, "%s and %s", hint, *missing);
    return report_error(scene, texture->place, message, hint);
}

static mote_status copy_or_decode(Scene *scene, size_t index, const void *bytes, size_t size,
                                  const Scene *earlier, char cause[CAUSE_BYTES]) {
    Image *image = &scene->images[index];
    scene->fingerprints[index] = fingerprint_of(bytes, size);
    for (size_t i = 0; earlier && i < earlier->image_count; i++) {
        const Image *known = &earlier->images[i];
        if (earlier->fingerprints[i] != scene->fingerprints[index]) continue;
        if (!image_create(image, known->width, known->height)) return MOTE_ERROR_MEMORY;
        memcpy(image->pixels, known->pixels, image_bytes(known));
        return MOTE_OK;
    }
    return image_decode(image, bytes, size, cause);
}

static mote_status read_image(Scene *scene, const mote_texture *texture, const mote_reader *reader,
                              const Scene *earlier, char cause[CAUSE_BYTES]) {
    const mote_builtin *builtin = texture->builtin;
    if (builtin)
        return copy_or_decode(scene, texture->index, builtin->bytes, builtin->size, earlier, cause);
    mote_file file = {0};
    const char *refusal;
    mote_status status = reader_open(reader, texture->path, IMAGE_LARGEST_FILE, &file, &refusal);
    if (status != MOTE_OK) {
        snprintf(cause, CAUSE_BYTES, "%s", refusal);
        return status;
    }
    status = copy_or_decode(scene, texture->index, file.bytes, file.size, earlier, cause);
    reader_close(reader, &file);
    return status;
}

/* A bad image becomes a diagnostic, so this is false only if memory runs out. */
static bool read_images(Scene *scene, const mote_reader *reader, const Scene *earlier) {
    size_t unreported = 0;
    mote_diagnostic summary = {.severity = MOTE_SEVERITY_ERROR, .place.text = "", .hint = ""};
    for (size_t i = 0; i < scene->image_count; i++) {
        const mote_texture *texture = mote_report_texture(scene->report, i);
        if (!texture->builtin) scene->files[scene->file_count++] = texture->path;
        char cause[CAUSE_BYTES];
        const mote_status status = read_image(scene, texture, reader, earlier, cause);
        if (status == MOTE_OK) continue;
        if (status == MOTE_ERROR_MEMORY) return false;
        summary.place.file = texture->place.file;
        if (scene->diagnostic_count >= LIMIT_DIAGNOSTICS)
            unreported++;
        else if (!report_texture(scene, texture, cause))
            return false;
    }
    if (unreported == 0) return true;
    summary.message = format_text(scene, "%zu more textures cannot be loaded", unreported);
    return insert(scene, scene->diagnostic_count, summary);
}

/* False only if memory runs out. */
static bool check_region(Scene *scene, const mote_map *map) {
    if (map->source != MOTE_SOURCE_IMAGE) return true;
    const Image *image = &scene->images[map->image->index];
    const uint64_t right = (uint64_t)map->region[0] + map->region[2];
    const uint64_t bottom = (uint64_t)map->region[1] + map->region[3];
    if (!image->pixels || (right <= (uint64_t)image->width && bottom <= (uint64_t)image->height))
        return true;
    /* The effect owns the place's strings, and is about to be freed. */
    mote_place place = map->region_place;
    place.file = format_text(scene, "%s", place.file);
    place.text = format_text(scene, "%s", place.text);
    const char *message = format_text(
        scene, "region: it reaches to %" PRIu64 ", %" PRIu64 ", but '%s' is %dx%d pixels", right,
        bottom, map->image->written, image->width, image->height);
    return report_error(scene, place, message,
                        "a region is x, y, width, height, in pixels from the top left");
}

static bool check_regions(Scene *scene) {
    const mote_material *material;
    for (size_t i = 0; (material = mote_effect_material(scene->effect, i, NULL)); i++) {
        for (int role = 0; role < MOTE_MAP_COUNT; role++) {
            if (scene->diagnostic_count >= LIMIT_DIAGNOSTICS && scene->error_count > 0) return true;
            if (!check_region(scene, &material->maps[role])) return false;
        }
    }
    return true;
}

/* False only if memory runs out. */
static bool read_palette(Scene *scene) {
    const mote_texture *named = mote_effect_settings(scene->effect)->palette_image;
    if (!named || !scene->images[named->index].pixels) return true;
    const bool fits = palette_from_image(&scene->palette, &scene->images[named->index]);
    if (fits && scene->palette.count > 0) return true;
    /* The report's strings outlast the effect, which is about to be freed. */
    const mote_texture *texture = mote_report_texture(scene->report, named->index);
    if (fits) {
        return report_error(
            scene, texture->place,
            format_text(scene, "palette: '%s' has no opaque pixel", texture->written),
            "paint each colour in it at full alpha");
    }
    return report_error(scene, texture->place,
                        format_text(scene, "palette: '%s' has more than the limit of %d colours",
                                    texture->written, LIMIT_PALETTE_COLORS),
                        "save flat swatches as a PNG: smooth scaling and JPEG both add colours");
}

static mote_status load_effect(Scene *scene, const char *path, mote_load_options options,
                               const mote_reader *asset_reader, const Scene *earlier) {
    Decoder decoder = {.reader = asset_reader, .earlier = earlier ? earlier->models : NULL};
    const mote_decoder functions = decoder_functions(&decoder);
    options.surfaces = true;
    options.decoder = &functions;
    const mote_status status = mote_effect_load(path, &options, &scene->effect, &scene->report);
    decoder_finish(&decoder);
    scene->models = decoder.models;
    return decoder.out_of_memory ? MOTE_ERROR_MEMORY : status;
}

static bool complete(Scene *scene, const mote_reader *asset_reader, const Scene *earlier) {
    if (!copy_report(scene) || !read_images(scene, asset_reader, earlier)) return false;
    scene->file_count += list_model_files(scene, scene->files + scene->file_count);
    return !scene->effect || (check_regions(scene) && read_palette(scene));
}

void scene_withdraw(Scene *scene) {
    for (size_t i = 0; i < scene->image_count; i++) image_free(&scene->images[i]);
    mote_effect_free(scene->effect);
    scene->image_count = 0;
    scene->effect = NULL;
}

mote_status scene_load_with(Scene *scene, const char *path, const mote_load_options *options,
                            const mote_reader *asset_reader, const Scene *earlier) {
    *scene = (Scene){0};
    mote_status status =
        load_effect(scene, path, options ? *options : mote_load_defaults(), asset_reader, earlier);
    if (status == MOTE_OK || status == MOTE_ERROR_INPUT) {
        if (!complete(scene, asset_reader, earlier))
            status = MOTE_ERROR_MEMORY;
        else if (scene->error_count > 0)
            status = MOTE_ERROR_INPUT;
    }
    if (status != MOTE_OK) scene_withdraw(scene);
    return status;
}

mote_status scene_load(Scene *scene, const char *path, const mote_load_options *options,
                       const Scene *earlier) {
    const bool has_reader = options && options->reader.open;
    const mote_reader reader = has_reader ? options->reader : mote_file_reader(NULL);
    return scene_load_with(scene, path, options, &reader, earlier);
}

void scene_free(Scene *scene) {
    scene_withdraw(scene);
    imported_models_free(scene->models);
    free(scene->diagnostics);
    arena_release(&scene->arena);
    mote_report_free(scene->report);
    *scene = (Scene){0};
}

void scene_print_diagnostics(const Scene *scene, FILE *stream) {
    for (size_t i = 0; i < scene->diagnostic_count; i++) {
        char brief[1024];
        size_t size = mote_diagnostic_format(&scene->diagnostics[i], brief, sizeof brief) + 1;
        char *whole = size > sizeof brief ? malloc(size) : NULL;
        if (whole) mote_diagnostic_format(&scene->diagnostics[i], whole, size);
        fputs(whole ? whole : brief, stream);
        free(whole);
    }
}
