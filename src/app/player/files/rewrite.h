/* Puts new text in an effect's file, which may be its author's only copy. */
#ifndef MOTE_APP_PLAYER_FILES_REWRITE_H
#define MOTE_APP_PLAYER_FILES_REWRITE_H

#include "app/player/files/reloader.h"

/* NULL if the file still holds this version's very bytes; else why it must be left alone. */
const char *rewrite_obstacle(const char *path, const Version *known);

/* Changes the file's text from `known` to `edited`, and keeps its links and permissions. Gives
 * NULL, or else the cause of failure, and then the file is as it was unless the cause says not.
 *
 * The file is replaced in one step. That would part it from its other names if it has hard links,
 * so such a file is overwritten instead, while a whole copy stands beside it. */
const char *rewrite_file(const char *path, const Version *known, const Version *edited);

#endif
