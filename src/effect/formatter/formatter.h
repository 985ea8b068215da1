/* The formatter aligns an effect's text. It is internal, and no part of mote.h.
 *
 *     Arena memory = {0};
 *     const Formatted formatted = formatter_run(bytes, size, &memory);
 *     if (formatted.status == FORMAT_CHANGED) ... formatted.bytes, formatted.size ...
 *     arena_release(&memory);
 *
 * Only the spaces before, between and after a line's key, value and comment change. So every line
 * keeps its number and its end, and the file its encoding and byte order mark. A line is left alone
 * if it cannot be read, or would then read differently. Formatting the result changes nothing. */
#ifndef MOTE_EFFECT_FORMATTER_FORMATTER_H
#define MOTE_EFFECT_FORMATTER_FORMATTER_H

#include "base/memory.h"

typedef enum FormatStatus {
    FORMAT_UNCHANGED,
    FORMAT_CHANGED,
    FORMAT_NO_EFFECT, /* it has no section of a kind that effects have */
    FORMAT_TOO_LARGE, /* it passes LIMIT_TEXT_BYTES, before or after, or has over 2^19 lines */
    FORMAT_NO_MEMORY
} FormatStatus;

/* Unless the status is FORMAT_CHANGED, these are the bytes that were given. */
typedef struct Formatted {
    FormatStatus status;
    const char *bytes;
    size_t size;
} Formatted;

/* The bytes are a file's, in any encoding of base/text.h. New ones last as long as `memory`. */
Formatted formatter_run(const void *bytes, size_t size, Arena *memory);

#endif
