/* The files that effects name: their paths, the built-in ones, and why one could not be read. */
#ifndef MOTE_EFFECT_TEXT_FILES_H
#define MOTE_EFFECT_TEXT_FILES_H

#include "effect/text/source.h"

/* ---- file_path.c. Paths are worked out as text: a host's files need not be on any disk. ---- */

/* Where `written` leads from the folder of the file `from`, with `\` made `/` and without `.`, `..`
 * or doubled slashes where they can go. NULL if out of memory. */
char *file_path_resolve(Arena *memory, const char *from, Span written);

/* What follows the last slash of either kind. */
Span file_path_name(Span path);

bool file_path_has_extension(Span path);
bool file_path_is_builtin(const char *path);

/* The built-in of this kind with this name, in any letter case, or NULL. */
const mote_builtin *file_path_builtin(mote_builtin_kind kind, Span name);

/* The name of the built-in that is spelt most like `name`, or NULL if none is close. */
const char *file_path_nearest_builtin(mote_builtin_kind kind, Span name);

/* ---- file_search.c ---- */

/* How one load reaches its files. */
typedef struct FileSearch {
    Arena *memory;
    mote_reader reader;
    bool follows_links; /* the reader's paths are the file system's */
} FileSearch;

typedef struct FoundFile {
    const char *path; /* the first place that has it, else the first; NULL if out of memory */
    const char *const *missing; /* the other places that were tried in vain, and then NULL */
} FoundFile;

/* A file that needed no search. */
FoundFile file_found_at(const char *path);

/* The options must outlive the search. */
FileSearch file_search_start(Arena *memory, const mote_load_options *options);

/* Where `written` leads from the file `from`. If no file is there and `from` is reached through
 * links, the folder of each link's target is tried in turn. Without links, the reader is not used.
 */
FoundFile file_search(const FileSearch *search, const char *from, Span written);

/* ---- file_reader.c ---- */

/* Causes that mote_file_reader returns, so that they can be told apart. */
extern const char file_reader_missing[], file_reader_no_memory[], file_reader_too_large[];

#endif
