/* A checksum, to tell whether a file has changed. */
#ifndef MOTE_ASSETS_FINGERPRINT_H
#define MOTE_ASSETS_FINGERPRINT_H

#include <stddef.h>
#include <stdint.h>
#include <zlib.h>

static inline uint64_t fingerprint_of(const void *bytes, size_t size) {
    return (uint64_t)crc32_z(0, bytes, size) << 32 | adler32_z(1, bytes, size);
}

#endif
