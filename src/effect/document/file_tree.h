/* Reads an effect's file and those that it includes, each once. */
#ifndef MOTE_EFFECT_DOCUMENT_FILE_TREE_H
#define MOTE_EFFECT_DOCUMENT_FILE_TREE_H

#include "effect/document/document.h"

/* Appends to `documents` (document *) and `paths` (const char *: every file tried). The main file
 * comes first in both, but has no document if it could not be read. */
void file_tree_read(LoadState *load, const char *path, const mote_load_options *options,
                    Array *documents, Array *paths);

#endif
