/* Saves new text over a file that may be its author's only copy. */
#ifndef MOTE_APP_SYSTEM_FILES_REWRITE_H
#define MOTE_APP_SYSTEM_FILES_REWRITE_H

#include <stddef.h>

typedef struct FileContent {
    const void *bytes;
    size_t size;
} FileContent;

/* The cause that is given when a file no longer holds what it was known to. */
extern const char rewrite_changed_on_disk[];

/* Replaces the `known` content of a file with the `edited`, and keeps its links, owner and
 * permissions. Gives NULL, or else the cause of failure, and then the file is as it was unless the
 * cause says not. */
const char *rewrite_file(const char *path, FileContent known, FileContent edited);

#endif
