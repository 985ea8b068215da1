#include "core/playback.h"

#include <stdio.h>

/* Keeps a handle reachable, so that a leak checker does not count it. */
static void keep(void *handle) {
    *(void **)scratch_memory(sizeof handle) = handle;
}

__attribute__((format(printf, 2, 0))) static const mote_effect *
load_format(mote_load_options options, const char *format, va_list arguments) {
    char text[8192];
    const int length = vsnprintf(text, sizeof text, format, arguments);
    assert_in_range(length, 1, sizeof text - 1);
    options.text = text;
    options.text_size = (size_t)length;
    mote_effect *effect;
    mote_report *report;
    const mote_status status = mote_effect_load("test.ini", &options, &effect, &report);
    for (size_t i = 0; status != MOTE_OK && mote_report_diagnostic(report, i); i++) {
        mote_diagnostic_format(mote_report_diagnostic(report, i), text, sizeof text);
        fputs(text, stderr);
    }
    mote_report_free(report);
    assert_ok(status);
    keep(effect);
    return effect;
}

const mote_effect *effect_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const mote_effect *effect = load_format(mote_load_defaults(), format, arguments);
    va_end(arguments);
    return effect;
}

static const char *open_shader_or_file(void *user, const char *path, size_t size_limit,
                                       mote_file *file) {
    static const char shader[] = "vec4 shade(Surface s) { return s.color; }\n";
    if (strstr(path, ".glsl")) {
        *file = (mote_file){shader, sizeof shader - 1, NULL};
        return NULL;
    }
    const mote_reader disk = mote_file_reader(NULL);
    const char *cause = disk.open(disk.user, path, size_limit, file);
    if (!cause) keep(file->handle);
    return cause;
}

mote_load_options surface_load_options(void) {
    mote_load_options options = mote_load_defaults();
    options.surfaces = true;
    options.reader.open = open_shader_or_file;
    return options;
}

const mote_effect *surface_effect_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const mote_effect *effect = load_format(surface_load_options(), format, arguments);
    va_end(arguments);
    return effect;
}

mote_instance *instance_of(const mote_effect *effect, const mote_instance_options *options) {
    mote_instance *instance;
    assert_ok(mote_instance_create(effect, options, &instance));
    keep(instance);
    return instance;
}

typedef struct Gathering {
    Crowd found;
    size_t emitter, room;
} Gathering;

static void gather(void *user, const mote_particle *particle) {
    Gathering *into = user;
    if (into->emitter != MOTE_ALL_EMITTERS && particle->emitter != into->emitter) return;
    assert_true(into->found.count < into->room);
    into->found.at[into->found.count++] = *particle;
}

Crowd crowd_now(const mote_instance *instance, size_t emitter) {
    Gathering into = {.emitter = emitter, .room = mote_count(instance, emitter).live};
    into.found.at = scratch_memory((into.room + 1) * sizeof(mote_particle));
    assert_ok(mote_each_particle(instance, gather, &into));
    assert_int_equal(into.found.count, into.room);
    return into.found;
}

Crowd crowd_at(mote_instance *instance, double time, size_t emitter) {
    assert_ok(mote_seek(instance, time));
    return crowd_now(instance, emitter);
}

mote_particle only_particle(mote_instance *instance, double time) {
    const Crowd all = crowd_at(instance, time, MOTE_ALL_EMITTERS);
    assert_int_equal(all.count, 1);
    return all.at[0];
}

size_t count_at(mote_instance *instance, double time, size_t emitter) {
    assert_ok(mote_seek(instance, time));
    return mote_count(instance, emitter).live;
}

void advance_by(mote_instance *instance, double seconds) {
    for (long step = lround(seconds * 60); step > 0; step--)
        assert_ok(mote_advance(instance, 1.0 / 60));
}

const mote_batch *batches_at(mote_instance *instance, double time) {
    const mote_batch *first;
    assert_ok(mote_seek(instance, time));
    assert_ok(mote_draw(instance, NULL, &first));
    return first;
}

float batch_value(const mote_batch *batch, mote_value value, size_t entry) {
    const int index = batch->material->value_index[value];
    assert_in_range(index, 0, batch->material->value_count - 1);
    return batch->values[(size_t)index * batch->value_stride + entry * batch->entry_stride];
}

double length_of(mote_vector v) {
    return distance_between(v, (mote_vector){0, 0, 0});
}

double distance_between(mote_vector a, mote_vector b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

void check_near(double found, double expected, double tolerance, const char *text, const char *file,
                int line) {
    const bool is_near = found == expected || fabs(found - expected) <= tolerance;
    if (!is_near)
        print_error("%s is %.9g, not within %g of %.9g\n", text, found, tolerance, expected);
    _assert_true(is_near, text, file, line);
}
