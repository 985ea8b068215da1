/* One PNG, or a numbered sequence.
 *
 * A frame under a new name appears as soon as it is whole. One that would replace a file waits
 * until all are done, so a run that fails leaves every old file as it was. */
#include "app/export/png.h"
#include "app/export/sink.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct waiting {
    output file;
    int64_t number;
    struct waiting *next;
} waiting;

typedef struct picture_sink {
    sink base;
    const export_plan *plan;
    pthread_mutex_t lock; /* of the list */
    waiting *replacements;
} picture_sink;

static bool keep_waiting(picture_sink *pictures, output *file, int64_t number, failure *why) {
    waiting *entry = malloc(sizeof *entry);
    if (!entry) {
        output_abandon(file);
        return failure_of_memory(why);
    }
    pthread_mutex_lock(&pictures->lock);
    *entry = (waiting){*file, number, pictures->replacements};
    pictures->replacements = entry;
    pthread_mutex_unlock(&pictures->lock);
    return true;
}

static bool take(sink *self, image *frame, int64_t index, failure *why) {
    picture_sink *pictures = (picture_sink *)self;
    if (!sink_bleed(pictures->plan, frame, why)) return false;
    int64_t number = pictures->plan->frames.first + index;
    char path[NAME_PATH_BYTES];
    name_path(&pictures->plan->name, number, path);
    output file;
    int error = output_begin(&file, path);
    if (!error) error = png_write(&file, frame);
    if (!error && access(path, F_OK) == 0) return keep_waiting(pictures, &file, number, why);
    return failure_check_write(why, path, output_end(&file, error));
}

static bool finish(sink *self, failure *why) {
    picture_sink *pictures = (picture_sink *)self;
    for (waiting *entry = pictures->replacements; entry; entry = entry->next) {
        char path[NAME_PATH_BYTES];
        name_path(&pictures->plan->name, entry->number, path);
        if (!failure_check_write(why, path, output_commit(&entry->file))) return false;
    }
    return true;
}

static void close_sink(sink *self) {
    picture_sink *pictures = (picture_sink *)self;
    for (waiting *entry = pictures->replacements, *next; entry; entry = next) {
        next = entry->next;
        output_abandon(&entry->file);
        free(entry);
    }
    pthread_mutex_destroy(&pictures->lock);
    free(pictures);
}

sink *sink_open_pictures(const export_plan *plan, failure *why) {
    picture_sink *pictures = sink_allocate(sizeof *pictures, why);
    if (!pictures) return NULL;
    *pictures = (picture_sink){.base = {take, finish, close_sink, .any_order = true}, .plan = plan};
    pthread_mutex_init(&pictures->lock, NULL);
    return &pictures->base;
}
