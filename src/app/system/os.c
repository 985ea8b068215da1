/* The POSIX forms of the calls in os.h. */
#include "app/system/os.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double os_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

uint64_t os_entropy(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t moment = (uint64_t)now.tv_sec << 30 | (uint64_t)now.tv_nsec;
    return (moment ^ (uint64_t)getpid() << 40) * UINT64_C(0x9e3779b97f4a7c15) >> 24;
}

unsigned os_processor_count(void) {
    const long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count < 1 ? 1 : (unsigned)count;
}

bool os_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool os_path_is_taken(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool os_is_same_file(const char *first_path, const char *second_path) {
    struct stat first, second;
    return stat(first_path, &first) == 0 && stat(second_path, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

int os_write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) done += (size_t)written;
    }
    return 0;
}
