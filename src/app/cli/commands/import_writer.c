#include "app/cli/commands/import_writer.h"

#include "app/import/common/text.h"
#include "app/system/atomic_file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PATH_BYTES = PATH_MAX + NAME_MAX + 32, LONGEST_STEM = 200 };

struct PlannedFile {
    PlannedFile *next;
    const void *bytes; /* valid while it is pending */
    size_t size;
    bool in_place; /* the same bytes are there already */
    bool replaces, committed;
    AtomicFile file;
    char path[];
};

static void free_files(PlannedFile **list) {
    while (*list) {
        PlannedFile *first = *list;
        *list = first->next;
        free(first);
    }
}

static const PlannedFile *find_file(const PlannedFile *list, const char *path) {
    while (list && strcmp(list->path, path) != 0) list = list->next;
    return list;
}

static PlannedFile *add_file(ImportPlan *plan, const char *path, const void *bytes, size_t size) {
    PlannedFile *added = calloc(1, sizeof *added + strlen(path) + 1);
    if (!added) {
        plan->error = ENOMEM;
        return NULL;
    }
    *added = (PlannedFile){.next = plan->pending, .bytes = bytes, .size = size};
    memcpy(added->path, path, strlen(path) + 1);
    return plan->pending = added;
}

static bool exists(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0;
}

static bool holds(const char *path, const ImportImage *picture) {
    const mote_reader files = mote_file_reader(NULL);
    mote_file file;
    if (files.open(files.user, path, picture->size, &file)) return false;
    const bool same = file.size == picture->size && !memcmp(file.bytes, picture->bytes, file.size);
    files.close(files.user, &file);
    return same;
}

/* "fire.png", then "fire-2.png", and so on. */
static void numbered_path(const ImportPlan *plan, const char *name, unsigned number,
                          char path[PATH_BYTES]) {
    const int length = (int)text_stem_length(name);
    if (number == 1) {
        snprintf(path, PATH_BYTES, "%s%s", plan->folder, name);
    } else {
        snprintf(path, PATH_BYTES, "%s%.*s-%u%s", plan->folder, length, name, number,
                 name + length);
    }
}

/* Two sources may share a stem, so the later one takes a number. */
static void name_after_source(ImportPlan *plan) {
    char name[NAME_MAX + 1], path[PATH_BYTES];
    const char *file = text_base_name(plan->source);
    const size_t length = text_stem_length(file);
    snprintf(name, sizeof name, "%.*s.ini", (int)(length < LONGEST_STEM ? length : LONGEST_STEM),
             file);
    unsigned number = 1;
    do numbered_path(plan, name, number++, path);
    while (find_file(plan->written, path));
    snprintf(plan->name, sizeof plan->name, "%.255s", path + strlen(plan->folder));
}

ExitStatus import_plan_begin(ImportPlan *plan, const char *source) {
    free_files(&plan->pending);
    plan->source = source;
    plan->error = 0;
    const char *slash = strrchr(plan->out, '/'), *last = slash ? slash + 1 : plan->out;
    if (strlen(plan->out) + 2 > sizeof plan->folder || strlen(last) > NAME_MAX) {
        return say_error(EXIT_BAD_USAGE, "the path given to -o is too long");
    }
    if (plan->into_folder) {
        snprintf(plan->folder, sizeof plan->folder, "%s%s", plan->out, *last ? "/" : "");
        name_after_source(plan);
    } else {
        snprintf(plan->folder, sizeof plan->folder, "%.*s", (int)(last - plan->out), plan->out);
        snprintf(plan->name, sizeof plan->name, "%s", last);
    }
    snprintf(plan->stem, sizeof plan->stem, "%.*s", (int)text_stem_length(plan->name), plan->name);
    return EXIT_DONE;
}

/* A made image is named after the effect and is replaced along with it. A copied one, such as
 * particle.png, may be another effect's, so it takes a new name instead. */
const char *import_plan_place_image(void *user, const ImportImage *picture) {
    ImportPlan *plan = user;
    for (unsigned number = 1;; number++) {
        char path[PATH_BYTES];
        numbered_path(plan, picture->name, number, path);
        const size_t folder_length = strlen(plan->folder);
        if (find_file(plan->pending, path) || !strcmp(path + folder_length, plan->name)) continue;
        const bool in_place = holds(path, picture);
        const bool taken =
            picture->found_at ? exists(path) : find_file(plan->written, path) != NULL;
        if (taken && !in_place) continue;
        PlannedFile *added = add_file(plan, path, picture->bytes, picture->size);
        if (!added) return picture->name;
        added->in_place = in_place;
        return added->path + folder_length;
    }
}

static ExitStatus check_room(const ImportPlan *plan, PlannedFile *planned) {
    struct stat about, source;
    planned->replaces = !planned->in_place && lstat(planned->path, &about) == 0;
    if (!planned->replaces) return EXIT_DONE;
    if (stat(plan->source, &source) == 0 && source.st_dev == about.st_dev &&
        source.st_ino == about.st_ino) {
        return say_error(EXIT_BAD_USAGE, "%s is the file being imported; choose another output",
                         planned->path);
    }
    /* Writing through a link could reach any folder. */
    if (!S_ISREG(about.st_mode)) {
        return say_error(EXIT_BAD_INPUT,
                         "%s already exists, and is not a plain file; choose another output",
                         planned->path);
    }
    if (plan->force) return EXIT_DONE;
    return say_error(EXIT_BAD_INPUT, "%s already exists; add --force to replace it", planned->path);
}

static int stage(PlannedFile *planned) {
    if (planned->in_place) return 0;
    const int error = atomic_file_begin(&planned->file, planned->path);
    return error ? error : atomic_file_write(&planned->file, planned->bytes, planned->size);
}

static int commit(PlannedFile *planned) {
    if (planned->in_place) return 0;
    const int error = atomic_file_commit(&planned->file);
    planned->committed = !error;
    return error;
}

/* Applies a step to each file before `end`, until one fails. */
static ExitStatus each_file(PlannedFile *list, const PlannedFile *end,
                            int (*step)(PlannedFile *planned)) {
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
static ExitStatus put_in_place(const ImportPlan *plan, PlannedFile *effect) {
    ExitStatus status = EXIT_DONE;
    for (PlannedFile *file = effect; file && status == EXIT_DONE; file = file->next) {
        status = check_room(plan, file);
    }
    if (status == EXIT_DONE) status = each_file(effect, NULL, stage);
    if (status == EXIT_DONE) status = each_file(effect->next, NULL, commit);
    return status == EXIT_DONE ? each_file(effect, effect->next, commit) : status;
}

ExitStatus import_plan_write(ImportPlan *plan, const char *text, size_t size) {
    char path[PATH_BYTES];
    numbered_path(plan, plan->name, 1, path);
    PlannedFile *effect = add_file(plan, path, text, size);
    if (!effect || plan->error) return say_failure(plan->source, MOTE_ERROR_MEMORY);
    const ExitStatus status = put_in_place(plan, effect);
    PlannedFile *last = effect;
    for (PlannedFile *file = effect; file; file = file->next) {
        atomic_file_abandon(&file->file);
        if (file->committed && status == EXIT_DONE) say("wrote %s", file->path);
        if (file->committed && status != EXIT_DONE && !file->replaces) unlink(file->path);
        last = file;
    }
    if (status != EXIT_DONE) return status;
    last->next = plan->written;
    plan->written = effect;
    plan->pending = NULL;
    return EXIT_DONE;
}

void import_plan_free(ImportPlan *plan) {
    free_files(&plan->pending);
    free_files(&plan->written);
}
