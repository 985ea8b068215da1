/* The letters in use, packed into one picture as they are first asked for. Needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_CANVAS_ATLAS_H
#define MOTE_APP_PLAYER_CANVAS_ATLAS_H

#include <stdbool.h>

#include "app/player/canvas/glyphs.h"

enum { ATLAS_SIDE = 1024, ATLAS_SLOTS = 4096 };

/* A letter is kept at this many shifts within a pixel, so that small text is evenly spaced. */
enum { ATLAS_SHIFTS = 4 };

typedef struct AtlasEntry {
    uint64_t key; /* 0: a free slot */
    LetterBounds bounds;
    int x, y; /* of its top left in the picture */
} AtlasEntry;

/* Zeroed, it is empty. */
typedef struct Atlas {
    uint8_t pixels[ATLAS_SIDE * ATLAS_SIDE];
    bool has_news; /* the pixels have changed; for the owner to reset */
    AtlasEntry entries[ATLAS_SLOTS];
    int entry_count;
    int shelf_x, shelf_y, shelf_height;
} Atlas;

/* NULL when the atlas is full: draw what refers to it, clear it and ask again. */
const AtlasEntry *atlas_find(Atlas *letters, Typefaces *fonts, LetterRequest request);

void atlas_clear(Atlas *letters);

#endif
