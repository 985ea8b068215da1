/* The parts of a path, and what is on the disk there. */
#ifndef MOTE_APP_SYSTEM_FILES_PATH_H
#define MOTE_APP_SYSTEM_FILES_PATH_H

#include <stdbool.h>
#include <stddef.h>

/* What follows the last slash. */
const char *path_file_name(const char *path);

/* The length of a file's name without its extension. */
int path_stem_length(const char *name);

/* Whether anything has this path, even a broken symbolic link. */
bool path_is_taken(const char *path);
bool path_is_folder(const char *path);
bool path_is_same_file(const char *first_path, const char *second_path);

/* The absolute path that this leads to, with the symbolic links followed in as much of it as
 * exists. The caller frees it. NULL if memory runs out or the current folder is gone. */
char *path_resolve(const char *path);

/* Whether two paths resolve alike. No file need be there. */
bool path_is_same_place(const char *first_path, const char *second_path);

/* Whether a file can be read, and holds exactly these bytes. */
bool path_holds(const char *path, const void *bytes, size_t size);

#endif
