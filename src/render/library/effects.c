/* Loading effects, watching their files, and loading them again. */
#include "assets/reader.h"
#include "assets/watch.h"
#include "render/library/versions.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

struct mote_gl_effect {
    mote_gl_effect *next;
    mote_gl *gl;
    Version *current;
    Arena memory; /* holds the path, and all that the options point to */
    const char *path;
    mote_load_options options;
    bool is_on_disk;
    Watch watch;
    bool lacks_watch; /* memory ran out for it during the load */
    double polled_at;
    bool has_changed;
};

static double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* ---- Watching -------------------------------------------------------------------------------- */

/* Each file is watched from before it is read, so that no save falls between the two. */
static const char *open_watched(void *user, const char *path, size_t size_limit, mote_file *file) {
    mote_gl_effect *effect = user;
    const mote_reader *reader = &effect->options.reader;
    if (effect->is_on_disk && !watch_add(&effect->watch, path, seconds_now()))
        effect->lacks_watch = true;
    return reader->open(reader->user, path, size_limit, file);
}

static void close_watched(void *user, mote_file *file) {
    const mote_gl_effect *effect = user;
    reader_close(&effect->options.reader, file);
}

bool mote_gl_changed(mote_gl_effect *effect) {
    if (!effect) return false;
    const double now = seconds_now();
    if (!effect->has_changed && now - effect->polled_at >= WATCH_POLL_SECONDS) {
        effect->polled_at = now;
        effect->has_changed = watch_poll(&effect->watch, now);
    }
    return effect->has_changed;
}

/* ---- Loading --------------------------------------------------------------------------------- */

/* On success the effect has a new current version. */
static mote_status load_version(mote_gl_effect *effect) {
    mote_gl *gl = effect->gl;
    mote_load_options options = effect->options;
    options.reader = (mote_reader){open_watched, close_watched, effect};
    options.follows_links = effect->is_on_disk;
    watch_clear(&effect->watch);
    effect->has_changed = effect->lacks_watch = false;
    const mote_status status = versions_load(gl, effect->path, &options, effect->current);
    if (effect->lacks_watch) return library_report(gl, gl_no_memory);
    if (status != MOTE_OK) return status;
    if (effect->current) effect->current->is_current = false;
    effect->current = gl->latest;
    effect->current->is_current = true;
    effect->current->owner = effect;
    return MOTE_OK;
}

static bool has_every_override(const mote_load_options *options) {
    for (size_t i = 0; i < options->override_count; i++)
        if (!options->overrides || !options->overrides[i]) return false;
    return true;
}

/* False if memory runs out. */
static bool keep_request(mote_gl_effect *effect, const char *path, const mote_load_options *given) {
    Arena *memory = &effect->memory;
    mote_load_options *options = &effect->options;
    *options = *given;
    effect->path = arena_copy_text(memory, path, strlen(path));
    if (given->text) options->text = arena_copy_text(memory, given->text, given->text_size);
    const char **overrides =
        (const char **)arena_allocate(memory, given->override_count, sizeof *overrides);
    for (size_t i = 0; overrides && i < given->override_count; i++)
        overrides[i] = arena_copy_text(memory, given->overrides[i], strlen(given->overrides[i]));
    options->overrides = overrides;
    effect->is_on_disk = !given->reader.open || given->follows_links;
    if (!given->reader.open) options->reader = mote_file_reader(&options->allocator);
    return !memory->failed;
}

mote_status mote_gl_load(mote_gl *gl, const char *path, const mote_load_options *options,
                         mote_gl_effect **effect) {
    const mote_load_options given = options ? *options : mote_load_defaults();
    if (effect) *effect = NULL;
    if (!gl || !path || !effect || !has_every_override(&given))
        return library_refuse(gl, "a path, an override or the place for the effect is null");
    mote_gl_effect *made = calloc(1, sizeof *made);
    if (!made) return library_report(gl, gl_no_memory);
    *made = (mote_gl_effect){.next = gl->effects, .gl = gl};
    gl->effects = made;
    const mote_status status =
        keep_request(made, path, &given) ? load_version(made) : library_report(gl, gl_no_memory);
    if (status == MOTE_OK)
        *effect = made;
    else
        mote_gl_unload(made);
    versions_sweep(gl);
    return status;
}

void mote_gl_unload(mote_gl_effect *effect) {
    if (!effect) return;
    mote_gl *gl = effect->gl;
    mote_gl_effect **link = &gl->effects;
    while (*link != effect) link = &(*link)->next;
    *link = effect->next;
    for (Version *version = gl->versions; version; version = version->next)
        if (version->owner == effect) version->owner = NULL;
    if (effect->current) effect->current->is_current = false;
    gl->is_drawing = false;
    versions_sweep(gl);
    watch_clear(&effect->watch);
    arena_release(&effect->memory);
    free(effect);
}

const mote_effect *mote_gl_current(const mote_gl_effect *effect) {
    return effect ? effect->current->scene.effect : NULL;
}

/* One instance that cannot be swapped does not hold up the others. */
static mote_status swap_older(const mote_gl_effect *effect, mote_instance *const *instances,
                              size_t count) {
    mote_status first_failure = MOTE_OK;
    for (size_t i = 0; i < count; i++) {
        const Version *played = versions_find(effect->gl, instances[i]);
        if (!played || played->owner != effect || played->is_current) continue;
        const mote_status status = mote_swap(instances[i], mote_gl_current(effect));
        if (first_failure == MOTE_OK) first_failure = status;
    }
    if (first_failure != MOTE_OK) library_report(effect->gl, mote_status_text(first_failure));
    return first_failure;
}

mote_status mote_gl_reload(mote_gl_effect *effect, mote_instance *const *instances, size_t count) {
    if (!effect) return MOTE_ERROR_ARGUMENT;
    if (count > 0 && !instances) return library_refuse(effect->gl, "the instances are null");
    mote_status status = load_version(effect);
    if (status == MOTE_OK) status = swap_older(effect, instances, count);
    versions_sweep(effect->gl);
    return status;
}
