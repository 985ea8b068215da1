/* Atomic files, which appear whole or not at all: each is written beside its place and then
 * renamed. Functions that can fail return 0, or else an errno value. */
#ifndef MOTE_APP_SYSTEM_FILES_ATOMIC_FILE_H
#define MOTE_APP_SYSTEM_FILES_ATOMIC_FILE_H

#include <stddef.h>

typedef struct AtomicFile {
    char *path;      /* where it will be, with symbolic links followed */
    char *temporary; /* where it is meanwhile: a hidden file in the same folder */
} AtomicFile;

/* Creates missing folders and an empty temporary file. On failure there is nothing to abandon. */
int atomic_file_begin(AtomicFile *file, const char *path);

/* Makes these bytes the temporary file's whole content. */
int atomic_file_write(const AtomicFile *file, const void *bytes, size_t size);

/* Each ends the file. A commit replaces any existing file and keeps its permissions; if it fails
 * it abandons. Abandoning a zeroed or ended file does nothing. */
int atomic_file_commit(AtomicFile *file);
void atomic_file_abandon(AtomicFile *file);

/* Commits if `error` is 0, and otherwise abandons and returns it. */
int atomic_file_end(AtomicFile *file, int error);

/* Writes a whole new file. Gives EEXIST rather than replace anything. */
int atomic_file_create(const char *path, const void *bytes, size_t size);

#endif
