/* Files that appear whole or not at all: each is written beside its place and then renamed.
 * Functions that can fail return 0, or else an errno value. */
#ifndef MOTE_APP_SYSTEM_ATOMIC_FILE_H
#define MOTE_APP_SYSTEM_ATOMIC_FILE_H

#include <stddef.h>

typedef struct Output {
    char *path;      /* where it will be, with symbolic links followed */
    char *temporary; /* where it is meanwhile: a hidden file in the same folder */
} Output;

/* Creates missing folders and an empty temporary file. On failure there is nothing to abandon. */
int output_begin(Output *file, const char *path);

/* Makes these bytes the temporary file's whole content. */
int output_write(const Output *file, const void *bytes, size_t size);

/* Each ends the output. A commit replaces any existing file and keeps its permissions; if it fails
 * it abandons. Abandoning a zeroed or ended output does nothing. */
int output_commit(Output *file);
void output_abandon(Output *file);

/* Commits if `error` is 0, and otherwise abandons and returns it. */
int output_end(Output *file, int error);

/* Writes every byte to an open file or pipe, however many calls that takes. */
int output_write_all(int descriptor, const void *bytes, size_t size);

#endif
