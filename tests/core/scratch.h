/* Temporary folders, files and strings for tests. Nothing here needs freeing: all of it lasts until
 * the program ends, and the folders are then removed. Any failure fails the test. */
#ifndef MOTE_TESTS_SCRATCH_H
#define MOTE_TESTS_SCRATCH_H

#include <stdbool.h>
#include <stddef.h>

/* Zeroed memory. */
void *scratch_memory(size_t size);

/* A formatted string, as for a path: scratch_text("%s/fire.ini", folder). */
char *scratch_text(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* A copy of the text with each `from` in it replaced. */
char *replaced(const char *text, const char *from, const char *to);

/* The absolute path of a new, empty folder. */
const char *scratch_folder(void);

/* Creates or replaces folder/name, making any folders in `name`, and returns its path. */
const char *scratch_write(const char *folder, const char *name, const char *text);
const char *scratch_write_bytes(const char *folder, const char *name, const void *bytes,
                                size_t size);

/* A whole file, with a 0 byte after it. `size` may be null. */
char *scratch_read(const char *path, size_t *size);

bool scratch_exists(const char *path);

/* The names in a folder, hidden ones too, sorted and joined by spaces: "a.png b.png". */
const char *scratch_list(const char *folder);

/* The paths that match some patterns, such as "*.ini *.png", with NULL after the last. Each
 * pattern must match something. */
const char *const *scratch_glob(const char *patterns);

#endif
