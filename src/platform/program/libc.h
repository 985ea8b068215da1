/* Where C libraries differ from POSIX, or from one another. */
#ifndef MOTE_PLATFORM_PROGRAM_LIBC_H
#define MOTE_PLATFORM_PROGRAM_LIBC_H

#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#include <xlocale.h> /* newlocale and uselocale */
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A path that starts the running program again. On Linux it holds even if the file has since been
 * replaced. */
static inline const char *libc_own_program(char room[PATH_MAX]) {
#ifdef __APPLE__
    uint32_t size = PATH_MAX;
    return _NSGetExecutablePath(room, &size) == 0 ? room : "";
#else
    snprintf(room, PATH_MAX, "/proc/self/exe");
    return room;
#endif
}

/* A software driver allocates and frees tens of megabytes in every frame. Left alone, glibc hands
 * them back to the kernel each time, and faulting them in again takes a quarter of the frame. */
static inline void libc_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

#endif
