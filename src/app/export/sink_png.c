/* One PNG, or a numbered sequence.
 *
 * A frame under a new name appears as soon as it is whole. One that would replace a file waits
 * until all are done, so a run that fails leaves every old file as it was. */
#include "app/export/sink.h"
#include "app/system/png.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Waiting {
    AtomicFile file;
    int64_t number;
    struct Waiting *next;
} Waiting;

typedef struct PictureSink {
    Sink base;
    const ExportPlan *plan;
    pthread_mutex_t lock; /* of the list */
    Waiting *replacements;
} PictureSink;

static bool keep_waiting(PictureSink *pictures, AtomicFile *file, int64_t number, Failure *why) {
    Waiting *entry = malloc(sizeof *entry);
    if (!entry) {
        atomic_file_abandon(file);
        return failure_of_memory(why);
    }
    pthread_mutex_lock(&pictures->lock);
    *entry = (Waiting){*file, number, pictures->replacements};
    pictures->replacements = entry;
    pthread_mutex_unlock(&pictures->lock);
    return true;
}

static bool take(Sink *self, Image *frame, int64_t index, Failure *why) {
    PictureSink *pictures = (PictureSink *)self;
    if (!sink_bleed(pictures->plan, frame, why)) return false;
    int64_t number = pictures->plan->frames.first + index;
    char path[NAME_PATH_BYTES];
    name_path(&pictures->plan->name, number, path);
    AtomicFile file;
    int error = atomic_file_begin(&file, path);
    if (!error) error = png_write(&file, frame);
    if (!error && access(path, F_OK) == 0) return keep_waiting(pictures, &file, number, why);
    return failure_check_write(why, path, atomic_file_end(&file, error));
}

static bool finish(Sink *self, Failure *why) {
    PictureSink *pictures = (PictureSink *)self;
    for (Waiting *entry = pictures->replacements; entry; entry = entry->next) {
        char path[NAME_PATH_BYTES];
        name_path(&pictures->plan->name, entry->number, path);
        if (!failure_check_write(why, path, atomic_file_commit(&entry->file))) return false;
    }
    return true;
}

static void close_sink(Sink *self) {
    PictureSink *pictures = (PictureSink *)self;
    for (Waiting *entry = pictures->replacements, *next; entry; entry = next) {
        next = entry->next;
        atomic_file_abandon(&entry->file);
        free(entry);
    }
    pthread_mutex_destroy(&pictures->lock);
    free(pictures);
}

Sink *sink_open_pictures(const ExportPlan *plan, Failure *why) {
    PictureSink *pictures = sink_allocate(sizeof *pictures, why);
    if (!pictures) return NULL;
    *pictures = (PictureSink){.base = {take, finish, close_sink, .any_order = true}, .plan = plan};
    pthread_mutex_init(&pictures->lock, NULL);
    return &pictures->base;
}
