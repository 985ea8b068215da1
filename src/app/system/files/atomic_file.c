/* Atomic files on POSIX, where a rename within one folder replaces a file in one step. */
#include "app/system/files/atomic_file.h"

#include "app/system/files/path.h"
#include "app/system/os.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TEMPORARY_NAME_BYTES = 64, NAME_ATTEMPTS = 1000 };

static int make_folders(char *path) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        struct stat status;
        int error = stat(path, &status) == 0 || mkdir(path, 0777) == 0 ? 0 : errno;
        *slash = '/';
        if (error && error != EEXIST) return error;
    }
    return 0;
}

/* Renaming over a folder fails late, and over a device or a pipe it destroys them. */
static int check_replaceable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return errno == ENOENT ? 0 : errno;
    if (S_ISDIR(status.st_mode)) return EISDIR;
    if (!S_ISREG(status.st_mode)) return ENOTSUP;
    return access(path, W_OK) == 0 ? 0 : errno;
}

static int create_temporary(AtomicFile *file) {
    static atomic_uint serial;
    const size_t folder_length = (size_t)(path_file_name(file->path) - file->path);
    char *name = malloc(folder_length + TEMPORARY_NAME_BYTES);
    if (!name) return ENOMEM;
    memcpy(name, file->path, folder_length);
    int error = EEXIST;
    for (int attempt = 0; attempt < NAME_ATTEMPTS && error == EEXIST; attempt++) {
        snprintf(name + folder_length, TEMPORARY_NAME_BYTES, ".mote-%ld-%u.part", (long)getpid(),
                 serial++);
        int descriptor = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) {
            close(descriptor);
            file->temporary = name;
            return 0;
        }
        error = errno;
    }
    free(name);
    return error ? error : EIO;
}

int atomic_file_begin(AtomicFile *file, const char *path) {
    *file = (AtomicFile){0};
    if (!*path) return ENOENT;
    if (path[strlen(path) - 1] == '/') return EISDIR;
    file->path = realpath(path, NULL);
    if (!file->path) file->path = strdup(path);
    if (!file->path) return ENOMEM;
    int error = check_replaceable(file->path);
    if (!error) error = make_folders(file->path);
    if (!error) error = create_temporary(file);
    if (error) atomic_file_abandon(file);
    return error;
}

int atomic_file_write(const AtomicFile *file, const void *bytes, size_t size) {
    int descriptor = open(file->temporary, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = os_write_all(descriptor, bytes, size);
    if (close(descriptor) != 0 && !error) error = errno;
    return error;
}

int atomic_file_commit(AtomicFile *file) {
    struct stat old;
    if (stat(file->path, &old) == 0) chmod(file->temporary, old.st_mode & 07777);
    int error = rename(file->temporary, file->path) == 0 ? 0 : errno;
    if (!error) {
        free(file->temporary);
        file->temporary = NULL;
    }
    atomic_file_abandon(file);
    return error;
}

void atomic_file_abandon(AtomicFile *file) {
    if (file->temporary) unlink(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (AtomicFile){0};
}

int atomic_file_end(AtomicFile *file, int error) {
    if (!error) return atomic_file_commit(file);
    atomic_file_abandon(file);
    return error;
}

int atomic_file_create(const char *path, const void *bytes, size_t size) {
    if (path_is_taken(path)) return EEXIST;
    AtomicFile file;
    int error = atomic_file_begin(&file, path);
    if (error) return error;
    error = atomic_file_write(&file, bytes, size);
    /* A link, unlike a rename, refuses a file that has appeared since. Not all disks have links. */
    if (!error && link(file.temporary, file.path) != 0)
        error = errno == EEXIST ? EEXIST : atomic_file_commit(&file);
    atomic_file_abandon(&file);
    return error;
}
