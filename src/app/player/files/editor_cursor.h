/* Finds the emitters that a line of an effect's text is about. */
#ifndef MOTE_APP_PLAYER_FILES_EDITOR_CURSOR_H
#define MOTE_APP_PLAYER_FILES_EDITOR_CURSOR_H

#include "effect/index/index.h"

/* Sets the marks of the emitter whose section has the line, which counts from 0; or of those that
 * extend its template, name its force, collider, mesh or texture, or come from its include. The
 * marks go by the emitters of `effect`, which may be older than the index. */
void editor_cursor_mark(const EffectIndex *index, const char *path, size_t line,
                        const mote_effect *effect, bool *marks);

#endif
