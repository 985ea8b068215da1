/* The POSIX forms of the calls in os.h. */
#include "app/system/os.h"

#include <errno.h>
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

int os_write_all(int descriptor, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR) return errno;
        if (written > 0) done += (size_t)written;
    }
    return 0;
}
