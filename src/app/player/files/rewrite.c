#include "app/player/files/rewrite.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/system/atomic_file.h"
#include "app/system/os.h"
#include "app/system/path.h"

static bool is_on_disk(const char *path, const Version *known) {
    return known->text && path_holds(path, known->text, known->text_size);
}

const char *rewrite_obstacle(const char *path, const Version *known) {
    return is_on_disk(path, known) ? NULL : "the file has changed since it was loaded";
}

static const char *cause_of(int error) {
    return error ? strerror(error) : NULL;
}

/* Some file systems cannot be asked to, which is no reason not to save. */
static int flush_to_disk(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/* Gives the copy the old file's owner, and has it on the disk before the old file is touched. */
static int settle(const AtomicFile *copy) {
    const int descriptor = open(copy->temporary, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    struct stat old;
    /* Only root can give a file away; anyone else keeps it as their own. */
    const bool has_owner = stat(copy->path, &old) != 0 ||
                           fchown(descriptor, old.st_uid, old.st_gid) == 0 || errno == EPERM ||
                           errno == EINVAL || errno == ENOTSUP;
    const int error = has_owner ? flush_to_disk(descriptor) : errno;
    close(descriptor);
    return error;
}

static bool has_hard_links(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && status.st_nlink > 1;
}

/* It shortens the file last, so that the old text's room is still there to go back to. */
static int overwrite(const char *path, const Version *source) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = os_write_all(descriptor, source->text, source->text_size);
    if (!error && ftruncate(descriptor, (off_t)source->text_size) != 0) error = errno;
    if (!error) error = flush_to_disk(descriptor);
    close(descriptor);
    return error;
}

/* Ends the output. */
static const char *rewrite_in_place(AtomicFile *copy, const Version *known, const Version *edited) {
    const int error = overwrite(copy->path, edited);
    const bool is_whole =
        !error || is_on_disk(copy->path, known) || overwrite(copy->path, known) == 0;
    if (!is_whole) {
        free(copy->temporary); /* forgotten, so that it is not removed */
        copy->temporary = NULL;
    }
    atomic_file_abandon(copy);
    return is_whole ? cause_of(error)
                    : "the file is damaged; its new text is in a hidden .part file beside it";
}

const char *rewrite_file(const char *path, const Version *known, const Version *edited) {
    AtomicFile copy;
    int error = atomic_file_begin(&copy, path);
    if (!error) error = atomic_file_write(&copy, edited->text, edited->text_size);
    if (!error) error = settle(&copy);
    const char *cause = error ? strerror(error) : rewrite_obstacle(path, known);
    if (cause) {
        atomic_file_abandon(&copy);
        return cause;
    }
    if (has_hard_links(copy.path)) return rewrite_in_place(&copy, known, edited);
    return cause_of(atomic_file_commit(&copy));
}
