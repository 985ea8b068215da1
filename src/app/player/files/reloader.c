#include "app/player/files/reloader.h"

#include <stdlib.h>
#include <string.h>

/* Stands between the loader and the real reader, to learn what is read and when. */
typedef struct Recorder {
    mote_reader files;
    const char *main_path;
    Version *result;
    Watch *watcher;
    double now;
} Recorder;

static const char *open_and_record(void *user, const char *path, size_t size_limit,
                                   mote_file *file) {
    const Recorder *self = user;
    if (!watch_add(self->watcher, path, self->now)) return mote_status_text(MOTE_ERROR_MEMORY);
    const char *refusal = self->files.open(self->files.user, path, size_limit, file);
    Version *result = self->result;
    if (refusal || result->text || strcmp(path, self->main_path) != 0) return refusal;
    result->text = malloc(file->size + 1);
    result->text_size = file->size;
    if (!result->text) return NULL;
    if (file->size > 0) memcpy(result->text, file->bytes, file->size);
    result->text[file->size] = 0;
    return NULL;
}

static void close_recorded(void *user, mote_file *file) {
    const Recorder *self = user;
    if (self->files.close) self->files.close(self->files.user, file);
}

mote_status version_load(Version *result, const char *path, SceneLoader *load,
                         const mote_load_options *options, const Version *earlier, Watch *watcher,
                         double now) {
    *result = (Version){0};
    watch_clear(watcher);
    Recorder recording = {options->reader.open ? options->reader : mote_file_reader(NULL), path,
                          result, watcher, now};
    mote_load_options recorded = *options;
    recorded.reader = (mote_reader){open_and_record, close_recorded, &recording};
    const mote_status status = load(&result->loaded, path, &recorded, &earlier->loaded);

    const mote_builtin *builtin = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    if (builtin && strcmp(builtin->path, path) == 0) {
        result->origin = ORIGIN_BUILTIN;
    } else if (result->loaded.converted) {
        result->origin = ORIGIN_CONVERTED;
    }
    return status;
}

void version_free(Version *old) {
    scene_free(&old->loaded);
    free(old->text);
    *old = (Version){0};
}
