/* The mote_reader of the file system. It reads regular files only, and reads them whole. */
#include "effect/text/files.h"

#include "platform/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { READ_BYTES = 1 << 20 };

const char file_reader_missing[] = "no such file";
const char file_reader_no_memory[] = "out of memory";
const char file_reader_too_large[] = "it is too large";

static const mote_allocator standard_allocator = {0};

/* Not strerror, whose words follow the locale and whose buffer threads may share. */
static const char *cause_of(int error) {
    switch (error) {
    case ENOENT:
    case ENOTDIR: return file_reader_missing;
    case EACCES:
    case EPERM: return "permission denied";
    case EISDIR: return "it is a folder";
    case ENXIO: return "it is a device or a socket, not a file";
    case ELOOP: return "its links lead in a circle";
    case ENAMETOOLONG: return "its name is too long";
    case EMFILE:
    case ENFILE: return "too many files are open";
    case ENOMEM: return file_reader_no_memory;
    default: return "the system could not read it";
    }
}

static const char *refusal(unsigned mode) {
    if (S_ISREG(mode)) return NULL;
    if (S_ISDIR(mode)) return cause_of(EISDIR);
    return S_ISFIFO(mode) ? "it is a pipe, not a file" : cause_of(ENXIO);
}

/* It looks before it opens, since merely opening a device can set it going. */
static const char *open_descriptor(const char *path, int *descriptor) {
    unsigned mode = 0;
    int error = platform_file_mode(path, &mode);
    if (error) return cause_of(error);
    if (refusal(mode)) return refusal(mode);
    error = platform_file_open(path, descriptor);
    return error ? cause_of(error) : NULL;
}

/* A file that shrinks meanwhile, as one being saved may, gives what was there. */
static const char *read_bytes(int descriptor, char *bytes, size_t *size) {
    size_t done = 0;
    while (done < *size) {
        const unsigned wanted = *size - done < READ_BYTES ? (unsigned)(*size - done) : READ_BYTES;
        const ssize_t count = read(descriptor, bytes + done, wanted);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) return cause_of(errno);
        if (count > 0) done += (size_t)count;
    }
    bytes[done] = '\0';
    *size = done;
    return NULL;
}

static const char *read_whole(const mote_allocator *allocator, int descriptor, size_t size_limit,
                              mote_file *file) {
    struct stat status;
    if (fstat(descriptor, &status) != 0) return cause_of(errno);
    if (refusal(status.st_mode)) return refusal(status.st_mode);
    if ((uint64_t)status.st_size > size_limit || (uint64_t)status.st_size >= SIZE_MAX) {
        return file_reader_too_large;
    }
    size_t size = (size_t)status.st_size;
    char *bytes = memory_allocate(allocator, size + 1, 1);
    if (!bytes) return file_reader_no_memory;
    const char *cause = read_bytes(descriptor, bytes, &size);
    if (cause) {
        memory_release(allocator, bytes);
        return cause;
    }
    *file = (mote_file){bytes, size, bytes};
    return NULL;
}

static const char *open_file(void *user, const char *path, size_t size_limit, mote_file *file) {
    int descriptor = -1;
    if (!path || !file) return cause_of(ENOENT);
    const char *cause = open_descriptor(path, &descriptor);
    if (cause) return cause;
    cause = read_whole(user ? user : &standard_allocator, descriptor, size_limit, file);
    close(descriptor);
    return cause;
}

static void close_file(void *user, mote_file *file) {
    if (!file) return;
    memory_release(user ? user : &standard_allocator, file->handle);
    *file = (mote_file){0};
}

mote_reader mote_file_reader(const mote_allocator *allocator) {
    return (mote_reader){open_file, close_file, (void *)allocator};
}
