/* Where C libraries differ from POSIX, or from one another. */
#ifndef MOTE_PLATFORM_PROGRAM_LIBC_H
#define MOTE_PLATFORM_PROGRAM_LIBC_H

#include <locale.h>
#include <sys/stat.h>

#ifdef __APPLE__
#include <xlocale.h> /* newlocale and uselocale */
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* A software driver allocates and frees tens of megabytes in every frame. Left alone, glibc hands
 * them back to the kernel each time, and faulting them in again takes a quarter of the frame. */
static inline void libc_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 128 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

#endif
