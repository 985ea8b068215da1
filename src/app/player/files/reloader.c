#include "app/player/files/reloader.h"

#include <stdlib.h>
#include <string.h>

/* Stands between the loader and the real reader, to learn what is read and when. */
typedef struct Recorder {
    mote_reader reader;
    Reloader *reloader;
    Version *version;
    double now;
} Recorder;

static const char *open_and_record(void *user, const char *path, size_t size_limit,
                                   mote_file *file) {
    const Recorder *recorder = user;
    if (!watch_add(&recorder->reloader->watch, path, recorder->now)) {
        return mote_status_text(MOTE_ERROR_MEMORY);
    }
    const char *refusal = recorder->reader.open(recorder->reader.user, path, size_limit, file);
    Version *version = recorder->version;
    if (refusal || version->text || strcmp(path, recorder->reloader->path) != 0) return refusal;
    version->text = malloc(file->size + 1);
    version->text_size = file->size;
    if (!version->text) return NULL;
    if (file->size > 0) memcpy(version->text, file->bytes, file->size);
    version->text[file->size] = 0;
    return NULL;
}

static void close_recorded(void *user, mote_file *file) {
    const Recorder *recorder = user;
    if (recorder->reader.close) recorder->reader.close(recorder->reader.user, file);
}

static const char *read_only_cause(const char *path, const Scene *scene) {
    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    if (builtin && strcmp(builtin->path, path) == 0) {
        return "a built-in has no file; copy it with 'mote new'";
    }
    return scene->converted ? "this is another tool's file; convert it with 'mote import'" : NULL;
}

void version_free(Version *version) {
    scene_free(&version->scene);
    free(version->text);
    *version = (Version){0};
}

mote_status reloader_load(Reloader *reloader, double now) {
    Version version = {0};
    mote_load_options options = reloader->options;
    Recorder recorder = {options.reader.open ? options.reader : mote_file_reader(NULL), reloader,
                         &version, now};
    options.reader = (mote_reader){open_and_record, close_recorded, &recorder};
    watch_clear(&reloader->watch);
    const mote_status status =
        reloader->load_scene(&version.scene, reloader->path, &options, &reloader->playing.scene);
    version.read_only_cause = read_only_cause(reloader->path, &version.scene);
    scene_print_diagnostics(&version.scene, stderr);
    reloader->polled_at = now;
    reloader->failure.message = NULL;
    version_free(&reloader->broken);
    if (status == MOTE_OK) version_free(&reloader->incoming);
    *(status == MOTE_OK ? &reloader->incoming : &reloader->broken) = version;
    return status;
}

bool reloader_poll(Reloader *reloader, double now) {
    if (now < reloader->polled_at + WATCH_POLL_SECONDS) return false;
    reloader->polled_at = now;
    const bool has_changed = watch_poll(&reloader->watch, now);
    reloader->is_reload |= has_changed;
    return has_changed;
}

void reloader_accept(Reloader *reloader) {
    version_free(&reloader->playing);
    reloader->playing = reloader->incoming;
    reloader->incoming = (Version){0};
    reloader->has_played = true;
}

void reloader_set_failure(Reloader *reloader, const char *cause) {
    snprintf(reloader->failure_text, sizeof reloader->failure_text, "cannot play this: %s", cause);
    reloader->failure = (mote_diagnostic){
        MOTE_SEVERITY_ERROR, {.file = reloader->path, .text = ""}, reloader->failure_text, ""};
}

void reloader_close(Reloader *reloader) {
    version_free(&reloader->playing);
    version_free(&reloader->incoming);
    version_free(&reloader->broken);
    watch_clear(&reloader->watch);
    reloader->is_reload = false;
}

const mote_diagnostic *reloader_diagnostic(const Reloader *reloader, size_t index) {
    if (reloader->failure.message) return index == 0 ? &reloader->failure : NULL;
    const Scene *latest = reloader->broken.scene.diagnostic_count ? &reloader->broken.scene
                          : reloader->incoming.scene.effect       ? &reloader->incoming.scene
                                                                  : &reloader->playing.scene;
    return index < latest->diagnostic_count ? &latest->diagnostics[index] : NULL;
}
