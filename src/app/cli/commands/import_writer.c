#include "app/cli/commands/import_writer.h"

#include "app/import/common/text.h"
#include "app/system/files/atomic_file.h"
#include "app/system/files/path.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_BYTES = PATH_MAX + NAME_MAX + 32, LONGEST_STEM = 200 };

struct ImportFile {
    ImportFile *next;
    const char *path;
    const void *bytes; /* valid until its effect is written */
    size_t size;
    bool in_place; /* the same bytes are there already */
    bool replaces, committed;
    AtomicFile output;
};

static const ImportFile *find_file(const ImportFile *list, const char *path) {
    while (list && strcmp(list->path, path) != 0) list = list->next;
    return list;
}

static ImportFile *add_file(ImportWriter *writer, const char *path, const void *bytes,
                            size_t size) {
    const char *copy = arena_copy_text(&writer->arena, path, strlen(path));
    ImportFile *added = copy ? arena_allocate(&writer->arena, 1, sizeof *added) : NULL;
    if (!added) return NULL;
    *added = (ImportFile){writer->files, copy, bytes, .size = size};
    return writer->files = added;
}

/* "fire.png", then "fire-2.png", and so on. */
static void numbered_path(const ImportWriter *writer, const char *name, unsigned number,
                          char path[PATH_BYTES]) {
    const int length = path_stem_length(name);
    if (number == 1) {
        snprintf(path, PATH_BYTES, "%s%s", writer->folder, name);
    } else {
        snprintf(path, PATH_BYTES, "%s%.*s-%u%s", writer->folder, length, name, number,
                 name + length);
    }
}

/* Two sources may share a stem, so the later one takes a number. */
static void name_after_source(ImportWriter *writer) {
    char name[NAME_MAX + 1], path[PATH_BYTES];
    const char *file = text_base_name(writer->source);
    const int length = path_stem_length(file);
    snprintf(name, sizeof name, "%.*s.ini", length < LONGEST_STEM ? length : LONGEST_STEM, file);
    unsigned number = 1;
    do numbered_path(writer, name, number++, path);
    while (find_file(writer->written, path));
    snprintf(writer->name, sizeof writer->name, "%.255s", path + strlen(writer->folder));
}

ExitStatus import_writer_begin(ImportWriter *writer, const char *source) {
    writer->files = writer->written;
    writer->source = source;
    const char *last = path_file_name(writer->out);
    if (strlen(writer->out) + 2 > sizeof writer->folder || strlen(last) > NAME_MAX) {
        return say_error(EXIT_BAD_USAGE, "the path given to -o is too long");
    }
    if (writer->into_folder) {
        snprintf(writer->folder, sizeof writer->folder, "%s%s", writer->out, *last ? "/" : "");
        name_after_source(writer);
    } else {
        snprintf(writer->folder, sizeof writer->folder, "%.*s", (int)(last - writer->out),
                 writer->out);
        snprintf(writer->name, sizeof writer->name, "%s", last);
    }
    snprintf(writer->stem, sizeof writer->stem, "%.*s", path_stem_length(writer->name),
             writer->name);
    return EXIT_DONE;
}

/* A made image is named after the effect and is replaced along with it. A copied one, such as
 * particle.png, may be another effect's, so it takes a new name instead. */
const char *import_writer_place_image(void *user, const ImportImage *image) {
    ImportWriter *writer = user;
    for (unsigned number = 1;; number++) {
        char path[PATH_BYTES];
        numbered_path(writer, image->name, number, path);
        const size_t folder_length = strlen(writer->folder);
        const ImportFile *earlier = find_file(writer->written, path);
        const bool is_own = find_file(writer->files, path) != earlier;
        if (is_own || strcmp(path + folder_length, writer->name) == 0) continue;
        const bool in_place = path_holds(path, image->bytes, image->size);
        const bool taken = image->found_at ? path_is_taken(path) : earlier != NULL;
        if (taken && !in_place) continue;
        ImportFile *added = add_file(writer, path, image->bytes, image->size);
        if (!added) return image->name;
        added->in_place = in_place;
        return added->path + folder_length;
    }
}

static ExitStatus check_replaceable(const ImportWriter *writer, ImportFile *file) {
    struct stat file_status;
    file->replaces = !file->in_place && lstat(file->path, &file_status) == 0;
    if (!file->replaces) return EXIT_DONE;
    /* Writing through a link could reach any folder. */
    if (!S_ISREG(file_status.st_mode)) {
        return say_error(EXIT_BAD_INPUT,
                         "%s already exists, and is not a plain file; choose another output",
                         file->path);
    }
    if (path_is_same_file(writer->source, file->path)) {
        return say_error(EXIT_BAD_USAGE, "%s is the file being imported; choose another output",
                         file->path);
    }
    if (writer->force) return EXIT_DONE;
    return say_error(EXIT_BAD_INPUT, "%s already exists; add --force to replace it", file->path);
}

static int stage(ImportFile *file) {
    if (file->in_place) return 0;
    const int error = atomic_file_begin(&file->output, file->path);
    return error ? error : atomic_file_write(&file->output, file->bytes, file->size);
}

static int commit(ImportFile *file) {
    if (file->in_place) return 0;
    const int error = atomic_file_commit(&file->output);
    file->committed = !error;
    return error;
}

/* Applies a step to each file before `end`, until one fails. */
static ExitStatus each_file(ImportFile *list, const ImportFile *end,
                            int (*step)(ImportFile *file)) {
    for (; list != end; list = list->next) {
        const int error = step(list);
        if (error) {
            return say_error(EXIT_ENVIRONMENT, "cannot write %s: %s", list->path, strerror(error));
        }
    }
    return EXIT_DONE;
}

/* The effect's file heads the list. Its images go first, so that a player that watches the effect
 * finds them. */
static ExitStatus put_in_place(const ImportWriter *writer, ImportFile *effect) {
    ExitStatus status = EXIT_DONE;
    for (ImportFile *file = effect; file != writer->written && status == EXIT_DONE;
         file = file->next) {
        status = check_replaceable(writer, file);
    }
    if (status == EXIT_DONE) status = each_file(effect, writer->written, stage);
    if (status == EXIT_DONE) status = each_file(effect->next, writer->written, commit);
    return status == EXIT_DONE ? each_file(effect, effect->next, commit) : status;
}

ExitStatus import_writer_commit(ImportWriter *writer, const char *text, size_t size) {
    char path[PATH_BYTES];
    numbered_path(writer, writer->name, 1, path);
    ImportFile *effect = add_file(writer, path, text, size);
    if (!effect || writer->arena.failed) return say_failure(writer->source, MOTE_ERROR_MEMORY);
    const ExitStatus status = put_in_place(writer, effect);
    for (ImportFile *file = effect; file != writer->written; file = file->next) {
        atomic_file_abandon(&file->output);
        if (file->committed && status == EXIT_DONE) say("wrote %s", file->path);
        if (file->committed && status != EXIT_DONE && !file->replaces) unlink(file->path);
    }
    if (status == EXIT_DONE) writer->written = effect;
    return status;
}
