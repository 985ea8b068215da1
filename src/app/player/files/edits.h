/* Edits are values that have been changed in the window and not yet saved.
 *
 * Each names its value, and keeps the bytes that the file had there and the bytes to put in their
 * place. So it outlives any save of the file that leaves that one value alone. */
#ifndef MOTE_APP_PLAYER_FILES_EDITS_H
#define MOTE_APP_PLAYER_FILES_EDITS_H

#include "app/player/files/snapshot.h"

typedef struct Edit {
    ValueId id;
    const char *name; /* of the key or the parameter */
    Bytes was, now;
    char *memory; /* holds those three */
} Edit;

/* Starts zeroed. */
typedef struct Edits {
    Array list; /* of Edit */
} Edits;

static inline const Edit *edits_at(const Edits *edits, size_t index) {
    return index < edits->list.count ? (const Edit *)edits->list.items + index : NULL;
}

const Edit *edits_find(const Edits *edits, ValueId id);

/* Gives a value of `saved` these bytes. Its own bytes end the edit. False if `saved` lacks the
 * value or memory is out, and then nothing has changed. */
bool edits_set(Edits *edits, const Snapshot *saved, ValueId id, Bytes now);

/* Ends the edits whose values `saved` no longer has as they were. All but the ones that have been
 * saved move to `lost`. */
void edits_follow(Edits *edits, const Snapshot *saved, Edits *lost);

void edits_clear(Edits *edits);

/* Gives an empty overlay every file of `saved`, with the edits made. An edit whose value is no
 * longer as it was is left out. False if memory is out. */
bool edits_make_files(const Edits *edits, const Snapshot *saved, Overlay *files);

#endif
