/* Opens files through a mote_reader, with a status.
 *
 * A reader gives its cause only in words. One that lacks memory says so in the words of
 * mote_status_text, as mote_file_reader does, and those pass through any reader that wraps it. */
#ifndef MOTE_ASSETS_READER_H
#define MOTE_ASSETS_READER_H

#include "mote.h"

#include <string.h>

/* Gives MOTE_OK, or else MOTE_ERROR_MEMORY or MOTE_ERROR_INPUT and the reader's cause. */
static inline mote_status reader_open(const mote_reader *reader, const char *path,
                                      size_t size_limit, mote_file *file, const char **cause) {
    *cause = reader->open(reader->user, path, size_limit, file);
    if (!*cause) return MOTE_OK;
    return strcmp(*cause, mote_status_text(MOTE_ERROR_MEMORY)) == 0 ? MOTE_ERROR_MEMORY
                                                                    : MOTE_ERROR_INPUT;
}

static inline void reader_close(const mote_reader *reader, mote_file *file) {
    if (reader->close) reader->close(reader->user, file);
}

#endif
