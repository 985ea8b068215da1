/* Edits a WebP file in place. After its own header, the file is a row of chunks: four letters, a
 * little-endian size, and that many bytes, padded to an even number. Each frame of an animation is
 * an "ANMF" chunk. */
#include "app/export/webp.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

/* A frame's flags follow its place, its size and its duration. */
enum { FLAGS_AT = CHUNK_HEADER_BYTES + 15, DO_NOT_BLEND = 2 };

static off_t chunk_bytes(const uint8_t header[CHUNK_HEADER_BYTES]) {
    off_t size = 0;
    for (int i = CHUNK_HEADER_BYTES - 1; i >= 4; i--) size = size << 8 | header[i];
    return CHUNK_HEADER_BYTES + size + size % 2;
}

static int mark_frames(int descriptor) {
    uint8_t start[FLAGS_AT + 1];
    for (off_t at = FILE_HEADER_BYTES;; at += chunk_bytes(start)) {
        ssize_t count = pread(descriptor, start, sizeof start, at);
        if (count < (ssize_t)sizeof start) return count < 0 ? errno : 0;
        if (memcmp(start, "ANMF", 4) != 0) continue;
        start[FLAGS_AT] |= DO_NOT_BLEND;
        if (pwrite(descriptor, &start[FLAGS_AT], 1, at + FLAGS_AT) < 0) return errno;
    }
}

int webp_unblend_frames(const char *path) {
    int descriptor = open(path, O_RDWR | O_CLOEXEC);
    if (descriptor < 0) return errno;
    int error = mark_frames(descriptor);
    if (close(descriptor) != 0 && !error) error = errno;
    return error;
}
