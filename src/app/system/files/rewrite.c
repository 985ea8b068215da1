#include "app/system/files/rewrite.h"

#include "app/system/files/atomic_file.h"
#include "app/system/files/path.h"
#include "app/system/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char rewrite_changed_on_disk[] = "the file has changed since it was loaded";

/* Some file systems cannot be asked to flush, which is no reason not to save. */
static int flush_to_disk(int descriptor) {
    return fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
}

/* Gives the copy the old file's owner, and has it on the disk before the old file is touched. */
static int flush_with_owner(const AtomicFile *copy) {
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

/* It shortens the file last, so that the old text's room is still there to go back to. */
static int overwrite(const char *path, FileContent source) {
    const int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = os_write_all(descriptor, source.bytes, source.size);
    if (!error && ftruncate(descriptor, (off_t)source.size) != 0) error = errno;
    if (!error) error = flush_to_disk(descriptor);
    close(descriptor);
    return error;
}

/* The copy outlives this only if the file is left damaged. */
static const char *rewrite_in_place(AtomicFile *copy, FileContent known, FileContent edited) {
    const int error = overwrite(copy->path, edited);
    if (!error) return NULL;
    if (path_holds(copy->path, known.bytes, known.size) || overwrite(copy->path, known) == 0)
        return strerror(error);
    free(copy->temporary); /* forgotten, so that it is not removed */
    copy->temporary = NULL;
    return "the file is damaged; its new text is in a hidden .part file beside it";
}

/* The file is replaced in one step. That would part it from its other names if it has hard links,
 * so such a file is overwritten instead, while a whole copy stands beside it. */
const char *rewrite_file(const char *path, FileContent known, FileContent edited) {
    AtomicFile copy;
    int error = atomic_file_begin(&copy, path);
    if (!error) error = atomic_file_write(&copy, edited.bytes, edited.size);
    if (!error) error = flush_with_owner(&copy);
    const char *cause = NULL;
    struct stat status;
    if (error) {
        cause = strerror(error);
    } else if (!path_holds(path, known.bytes, known.size)) {
        cause = rewrite_changed_on_disk;
    } else if (stat(copy.path, &status) == 0 && status.st_nlink > 1) {
        cause = rewrite_in_place(&copy, known, edited);
    } else {
        error = atomic_file_commit(&copy);
        if (error) cause = strerror(error);
    }
    atomic_file_abandon(&copy);
    return cause;
}
