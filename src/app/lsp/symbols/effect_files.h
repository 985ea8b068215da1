/* Finds the effects that may use a file, though nothing that is open leads to them. */
#ifndef MOTE_APP_LSP_SYMBOLS_EFFECT_FILES_H
#define MOTE_APP_LSP_SYMBOLS_EFFECT_FILES_H

#include "app/lsp/workspace/workspace.h"

enum { EFFECT_FILES_MOST_ENTRIES = 50000 };

typedef struct EffectFiles {
    json_t *paths;   /* an object with a key for each; the caller releases it */
    bool is_partial; /* the folders had more entries than the limit above */
} EffectFiles;

/* Lists the open buffers, and the .ini files whose text may hold `word` and an include or a shader.
 * It looks in and below the folder of `neighbour`, the workspace's folders, and the folder that
 * `neighbour` is really in if it is a link, but not in hidden ones or through links to folders. */
EffectFiles effect_files_holding(const Workspace *workspace, const char *neighbour,
                                 const char *word);

#endif
