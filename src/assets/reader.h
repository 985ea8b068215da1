/* Opens files through a mote_reader, with a status.
 *
 * A reader gives its cause only in words. One that lacks memory says so in the words of
 * mote_status_text, as mote_file_reader does, and those pass through any reader that wraps it. */
#ifndef MOTE_ASSETS_READER_H
#define MOTE_ASSETS_READER_H

#include "assets/cause.h"

#include <string.h>

/* Gives MOTE_OK, or else MOTE_ERROR_MEMORY or MOTE_ERROR_INPUT and the reader's cause. */
static inline mote_status reader_open(const mote_reader *reader, const char *path,
                                      size_t size_limit, mote_file *file, const char **cause) {
    *cause = reader->open(reader->user, path, size_limit, file);
    if (!*cause) return MOTE_OK;
    return strcmp(*cause, mote_status_text(MOTE_ERROR_MEMORY)) == 0 ? MOTE_ERROR_MEMORY
                                                                    : MOTE_ERROR_INPUT;
}

/* The same, for a file that must fit in what `spent` bytes leave of a limit. The cause is a copy,
 * and names the limit if the reader says in mote_file_reader's words that the file passes it. */
static inline mote_status reader_open_within(const mote_reader *reader, const char *path,
                                             size_t limit, size_t spent, mote_file *file,
                                             char cause[CAUSE_BYTES]) {
    const char *refusal;
    const mote_status status =
        reader_open(reader, path, spent < limit ? limit - spent : 0, file, &refusal);
    if (refusal && strcmp(refusal, "it is too large") == 0)
        cause_refuse(cause, "%s: the limit is %zu MiB", refusal, limit >> 20);
    else if (refusal)
        cause_refuse(cause, "%s", refusal);
    return status;
}

static inline void reader_close(const mote_reader *reader, mote_file *file) {
    if (reader->close) reader->close(reader->user, file);
}

#endif
