/* Reads integers from a binary file that may be cut off, or whose offsets may be wrong. */
#ifndef MOTE_ASSETS_BYTES_H
#define MOTE_ASSETS_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Bytes {
    const uint8_t *start; /* borrowed */
    size_t size;
    bool big_endian;
    bool overrun; /* some read fell outside the file */
} Bytes;

/* The unsigned integer of `length` bytes, at most 4, at `offset`. An overrun gives 0. */
static inline uint32_t bytes_read(Bytes *file, uint64_t offset, unsigned length) {
    if (offset + length > file->size) {
        file->overrun = true;
        return 0;
    }
    uint32_t value = 0;
    for (unsigned i = 0; i < length; i++)
        value = value << 8 | file->start[offset + (file->big_endian ? i : length - 1 - i)];
    return value;
}

#endif
