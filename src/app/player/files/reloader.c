#include "app/player/files/reloader.h"

/* Stands between the loader and the real reader, to learn what is read and when. */
typedef struct Recorder {
    mote_reader reader;
    Reloader *reloader;
    double now;
} Recorder;

static const char *open_and_record(void *user, const char *path, size_t size_limit,
                                   mote_file *file) {
    const Recorder *recorder = user;
    if (!watch_add(&recorder->reloader->watch, path, recorder->now)) {
        return mote_status_text(MOTE_ERROR_MEMORY);
    }
    return recorder->reader.open(recorder->reader.user, path, size_limit, file);
}

static void close_recorded(void *user, mote_file *file) {
    const Recorder *recorder = user;
    if (recorder->reader.close) recorder->reader.close(recorder->reader.user, file);
}

static const char *read_only_cause(const char *path, const Scene *scene) {
    if (builtin_at(path)) return "a built-in has no file; copy it with 'mote new'";
    return scene->converted ? "this is another tool's file; convert it with 'mote import'" : NULL;
}

void version_free(Version *version) {
    scene_free(&version->scene);
    *version = (Version){0};
}

/* The owner's options, with a reader. It reads `files` first, if that is not null. */
static mote_load_options options_over(const Reloader *reloader, const Overlay *files) {
    mote_load_options options = reloader->options;
    if (reloader->editor) options.reader = overlay_reader(&reloader->editor->buffers);
    if (!options.reader.open) options.reader = mote_file_reader(NULL);
    if (!files) return options;
    options.reader = overlay_reader(files);
    /* The path of a built-in never reaches a reader. */
    const OverlayFile *builtin = builtin_at(reloader->path) ? overlay_at(files, 0) : NULL;
    if (!builtin) return options;
    options.text = builtin->text;
    options.text_size = builtin->size;
    return options;
}

/* The options then hold the recorder. */
static void record_reading(Reloader *reloader, mote_load_options *options, Recorder *recorder) {
    *recorder = (Recorder){options->reader, reloader, reloader->polled_at};
    options->reader = (mote_reader){open_and_record, close_recorded, recorder};
}

/* A good load also replaces the text that is shown. */
static mote_status load_files(Reloader *reloader, const Overlay *files, Version *version) {
    mote_load_options options = options_over(reloader, files);
    Recorder recorder;
    record_reading(reloader, &options, &recorder);
    const mote_status status =
        reloader->load_scene(&version->scene, reloader->path, &options, &reloader->playing.scene);
    version->read_only_cause = read_only_cause(reloader->path, &version->scene);
    if (status != MOTE_OK) return status;
    Snapshot *shown = files || options.override_count > 0
                          ? snapshot_create(reloader->path, &options)
                          : snapshot_hold(reloader->saved);
    if (!shown) return MOTE_ERROR_MEMORY;
    snapshot_release(reloader->shown);
    reloader->shown = shown;
    return MOTE_OK;
}

static mote_status load_version(Reloader *reloader, Version *version) {
    if (!reloader->saved) return MOTE_ERROR_MEMORY;
    if (reloader->edits.list.count == 0 && !version->is_edit)
        return load_files(reloader, NULL, version);
    Overlay files = {0};
    const mote_status status = edits_make_files(&reloader->edits, reloader->saved, &files)
                                   ? load_files(reloader, &files, version)
                                   : MOTE_ERROR_MEMORY;
    overlay_free(&files);
    return status;
}

static void keep_version(Reloader *reloader, const Version *version, mote_status status) {
    if (!reloader->editor && (!version->is_edit || status != MOTE_OK))
        scene_print_diagnostics(&version->scene, stderr);
    reloader->failure.message = NULL;
    version_free(&reloader->broken);
    if (status == MOTE_OK) version_free(&reloader->incoming);
    *(status == MOTE_OK ? &reloader->incoming : &reloader->broken) = *version;
}

static void read_files(Reloader *reloader) {
    mote_load_options options = options_over(reloader, NULL);
    Recorder recorder;
    record_reading(reloader, &options, &recorder);
    options.override_count = 0;
    watch_clear(&reloader->watch);
    snapshot_release(reloader->saved);
    reloader->saved = snapshot_create(reloader->path, &options);
    reloader->load_count++;
}

/* A half-typed file may lack a value for a moment, so only a good one ends any edit. */
mote_status reloader_load(Reloader *reloader, double now) {
    reloader->polled_at = now;
    read_files(reloader);
    Version version = {0};
    const mote_status status = load_version(reloader, &version);
    keep_version(reloader, &version, status);
    edits_clear(&reloader->lost_edits);
    if (status == MOTE_OK) edits_follow(&reloader->edits, reloader->saved, &reloader->lost_edits);
    return status;
}

mote_status reloader_load_edits(Reloader *reloader) {
    Version version = {.is_edit = true};
    const mote_status status = load_version(reloader, &version);
    keep_version(reloader, &version, status);
    return status;
}

static const char *first_error(const Scene *scene, mote_status status) {
    for (size_t i = 0; i < scene->diagnostic_count; i++) {
        if (scene->diagnostics[i].severity == MOTE_SEVERITY_ERROR)
            return scene->diagnostics[i].message;
    }
    return mote_status_text(status);
}

bool reloader_try_edit(Reloader *reloader, ValueId id, Bytes text, char refusal[REFUSAL_BYTES]) {
    Version version = {.is_edit = true};
    const bool is_set = reloader->saved && edits_set(&reloader->edits, reloader->saved, id, text);
    const mote_status status = is_set ? load_version(reloader, &version) : MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) {
        keep_version(reloader, &version, status);
        return true;
    }
    snprintf(refusal, REFUSAL_BYTES, "%s", first_error(&version.scene, status));
    version_free(&version);
    if (is_set)
        edits_set(&reloader->edits, reloader->saved, id, snapshot_bytes(reloader->shown, id));
    return false;
}

bool reloader_would_load(const Reloader *reloader, const Overlay *files) {
    mote_load_options options = options_over(reloader, files);
    options.override_count = 0;
    Scene scene;
    const mote_status status =
        scene_load(&scene, reloader->path, &options, &reloader->playing.scene);
    scene_free(&scene);
    return status == MOTE_OK;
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
    edits_clear(&reloader->edits);
    edits_clear(&reloader->lost_edits);
    snapshot_release(reloader->saved);
    snapshot_release(reloader->shown);
    reloader->saved = reloader->shown = NULL;
    reloader->is_reload = false;
}

const mote_diagnostic *reloader_diagnostic(const Reloader *reloader, size_t index) {
    if (reloader->failure.message) return index == 0 ? &reloader->failure : NULL;
    const Scene *latest = reloader->broken.scene.diagnostic_count ? &reloader->broken.scene
                          : reloader->incoming.scene.effect       ? &reloader->incoming.scene
                                                                  : &reloader->playing.scene;
    return index < latest->diagnostic_count ? &latest->diagnostics[index] : NULL;
}
