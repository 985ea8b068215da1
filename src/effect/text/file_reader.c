/* The mote_reader of the file system. It reads regular files only, and reads them whole. */
#include "effect/text/files.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

enum { READ_BYTES = 1 << 20, WINDOWS_PATH_UNITS = 4096 };

const char file_reader_no_memory[] = "out of memory";
const char file_reader_too_large[] = "it is too large";

static const mote_allocator standard_allocator = {0};

/* Not strerror, whose words follow the locale and whose buffer threads may share. */
static const char *cause_of(int error) {
    switch (error) {
    case ENOENT:
    case ENOTDIR: return "no such file";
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

static const char *refusal(const struct stat *status) {
    if (S_ISREG(status->st_mode)) return NULL;
    if (S_ISDIR(status->st_mode)) return cause_of(EISDIR);
    return S_ISFIFO(status->st_mode) ? "it is a pipe, not a file" : cause_of(ENXIO);
}

#ifdef _WIN32
static const char *open_descriptor(const char *path, int *descriptor) {
    wchar_t wide[WINDOWS_PATH_UNITS];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, WINDOWS_PATH_UNITS)) {
        return cause_of(ENAMETOOLONG);
    }
    const DWORD attributes = GetFileAttributesW(wide);
    if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY)) {
        return cause_of(EISDIR);
    }
    *descriptor = _wopen(wide, _O_RDONLY | _O_BINARY | _O_NOINHERIT);
    return *descriptor < 0 ? cause_of(errno) : NULL;
}
#else
/* It looks before it opens, since merely opening a device can set it going. */
static const char *open_descriptor(const char *path, int *descriptor) {
    struct stat status;
    if (stat(path, &status) != 0) return cause_of(errno);
    if (refusal(&status)) return refusal(&status);
    *descriptor = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    return *descriptor < 0 ? cause_of(errno) : NULL;
}
#endif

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
    if (refusal(&status)) return refusal(&status);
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
