/* The letters in use, packed into one picture as they are first asked for. Needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_ATLAS_H
#define MOTE_APP_PLAYER_ATLAS_H

#include <stdbool.h>

#include "app/player/typeface.h"

enum { ATLAS_SIDE = 1024, ATLAS_SLOTS = 4096 };

/* A letter is kept at this many shifts within a pixel, so that small text is evenly spaced. */
enum { ATLAS_SHIFTS = 4 };

typedef struct atlas_entry {
    uint64_t key; /* 0: a free slot */
    letter_bounds bounds;
    int x, y; /* of its top left in the picture */
} atlas_entry;

/* Zeroed, it is empty. */
typedef struct atlas {
    uint8_t pixels[ATLAS_SIDE * ATLAS_SIDE];
    bool has_news; /* the pixels have changed; for the owner to reset */
    atlas_entry entries[ATLAS_SLOTS];
    int entry_count;
    int shelf_x, shelf_y, shelf_height;
} atlas;

/* NULL when the atlas is full: draw what refers to it, clear it and ask again. */
const atlas_entry *atlas_find(atlas *letters, typefaces *fonts, letter_request request);

void atlas_clear(atlas *letters);

#endif
