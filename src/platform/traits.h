/* What is true of the system that mote is compiled for. Each is 1 or 0. */
#ifndef MOTE_PLATFORM_TRAITS_H
#define MOTE_PLATFORM_TRAITS_H

#ifdef _WIN32
#define PLATFORM_BACKSLASH_DIVIDES_FOLDERS 1
#define PLATFORM_ALIGNS_WIDE_VECTORS 0 /* MinGW aligns the stack to 16 bytes and no more */
#else
#define PLATFORM_BACKSLASH_DIVIDES_FOLDERS 0
#define PLATFORM_ALIGNS_WIDE_VECTORS 1
#endif

#endif
