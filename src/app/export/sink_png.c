/* The sink that writes one PNG, or a numbered sequence.
 *
 * A frame under a new name appears as soon as it is whole. One that would replace a file waits
 * until all are done, so an export that fails leaves every old file as it was. */
#include "app/export/sink.h"
#include "app/system/files/png.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Replacement {
    AtomicFile file;
    int64_t number;
    struct Replacement *next;
} Replacement;

typedef struct PngSink {
    Sink base;
    Replacement *_Atomic replacements; /* several threads add to it, and none reads it meanwhile */
} PngSink;

static bool replace_later(PngSink *png, AtomicFile *file, int64_t number, Failure *failure) {
    Replacement *entry = malloc(sizeof *entry);
    if (!entry) {
        atomic_file_abandon(file);
        return failure_of_memory(failure);
    }
    *entry = (Replacement){*file, number, atomic_exchange(&png->replacements, entry)};
    return true;
}

static bool take(Sink *sink, Image *frame, int64_t index, Failure *failure) {
    if (!sink_bleed(sink, frame, failure)) return false;
    const int64_t number = sink->settings->frames.first + index;
    char path[FILE_PATH_BYTES];
    file_name_path(&sink->settings->name, number, path);
    AtomicFile file;
    int error = atomic_file_begin(&file, path);
    if (!error) error = png_write(&file, frame);
    if (!error && access(path, F_OK) == 0)
        return replace_later((PngSink *)sink, &file, number, failure);
    return failure_check_write(failure, path, atomic_file_end(&file, error));
}

static bool finish(Sink *sink, Failure *failure) {
    for (Replacement *entry = ((PngSink *)sink)->replacements; entry; entry = entry->next) {
        char path[FILE_PATH_BYTES];
        file_name_path(&sink->settings->name, entry->number, path);
        if (!failure_check_write(failure, path, atomic_file_commit(&entry->file))) return false;
    }
    return true;
}

static void close_sink(Sink *sink) {
    PngSink *png = (PngSink *)sink;
    for (Replacement *entry = png->replacements, *next; entry; entry = next) {
        next = entry->next;
        atomic_file_abandon(&entry->file);
        free(entry);
    }
}

const SinkKind png_sink = {sizeof(PngSink), NULL, take, finish, close_sink, .any_order = true};
