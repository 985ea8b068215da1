/* An overlay lays unsaved text over files, so that a load sees what an editor holds.
 *
 *     Overlay overlay = {0};
 *     overlay_set(&overlay, "fire.ini", text, size);
 *     options.reader = overlay_reader(&overlay);
 *     options.follows_links = true;
 *     ... load ...
 *     overlay_free(&overlay);
 *
 * Two paths name the same text if they lead to the same place, through any symbolic links. No file
 * need be there, nor any folder. */
#ifndef MOTE_APP_SYSTEM_FILES_OVERLAY_H
#define MOTE_APP_SYSTEM_FILES_OVERLAY_H

#include "base/memory.h"

#include <string.h>

typedef struct OverlayFile {
    char *path;  /* as it was first given */
    char *place; /* where that leads: see path_resolve */
    char *text;  /* any bytes, and a 0 after them */
    size_t size;
} OverlayFile;

static inline bool overlay_files_match(const OverlayFile *one, const OverlayFile *other) {
    return one->size == other->size && memcmp(one->text, other->text, one->size) == 0;
}

/* Starts zeroed, and owns copies of all that it is given. */
typedef struct Overlay {
    Array files; /* of OverlayFile */
} Overlay;

/* Gives a path this text, in place of any that it had. False if memory runs out, and then nothing
 * has changed. */
bool overlay_set(Overlay *overlay, const char *path, const void *text, size_t size);

/* Uncovers the file on the disk again. Returns whether the path had a text. */
bool overlay_drop(Overlay *overlay, const char *path);

/* These give NULL if there is no such text. The result lasts until the overlay next changes. */
const OverlayFile *overlay_find(const Overlay *overlay, const char *path);
const OverlayFile *overlay_at(const Overlay *overlay, size_t index);

/* Reads a path's text if it has one, and else the file system. The overlay must stay where it is
 * while the reader is used, and must not change while a file is open. */
mote_reader overlay_reader(const Overlay *overlay);

/* Leaves the overlay empty. */
void overlay_free(Overlay *overlay);

#endif
