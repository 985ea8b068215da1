/* Finds the system's fonts through fontconfig, and rasterizes glyphs into an atlas on demand. Where
 * the system has no font, a small ASCII one stands in. It needs no OpenGL. */
#ifndef MOTE_APP_PLAYER_CANVAS_GLYPHS_H
#define MOTE_APP_PLAYER_CANVAS_GLYPHS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum Typeface { FACE_PLAIN, FACE_BOLD, FACE_CODE, FACE_COUNT } Typeface;

typedef struct Fonts Fonts;

/* Null if memory runs out. Freeing null is allowed. */
Fonts *fonts_create(void);
void fonts_free(Fonts *fonts);

/* One character at one size. Fonts are sized by the height of a small x, in whole pixels, which
 * keeps the tops of unhinted glyphs sharp. */
typedef struct Glyph {
    Typeface face;
    uint32_t code; /* in Unicode */
    int x_height;
    float shift; /* the pen's place within its pixel, 0 to 1 */
} Glyph;

/* In pixels, right and down from the pen on the baseline. */
typedef struct GlyphBounds {
    int left, top, width, height;
} GlyphBounds;

/* How many pixels the pen moves on. A character that the face lacks comes from another font. */
float glyph_advance(Fonts *fonts, Glyph glyph);
GlyphBounds glyph_measure(Fonts *fonts, Glyph glyph);

/* A glyph is kept at GLYPH_SHIFTS places within a pixel, so that small text is evenly spaced. */
enum { GLYPH_ATLAS_SIDE = 1024, GLYPH_BUCKETS = 4096, GLYPH_SHIFTS = 4 };

typedef struct GlyphEntry {
    uint64_t key; /* 0 marks a free bucket */
    GlyphBounds bounds;
    int x, y; /* the glyph's top left in the atlas */
} GlyphEntry;

/* Coverage, packed in shelves, and a hash table of what is where. A zeroed atlas is empty. */
typedef struct GlyphAtlas {
    uint8_t pixels[GLYPH_ATLAS_SIDE * GLYPH_ATLAS_SIDE];
    bool has_changed; /* the owner clears this when it has uploaded the pixels */
    GlyphEntry entries[GLYPH_BUCKETS];
    int entry_count;
    int shelf_x, shelf_y, shelf_height;
} GlyphAtlas;

/* Returns NULL when the atlas is full: draw what refers to it, zero it and ask again. */
const GlyphEntry *glyph_atlas_find(GlyphAtlas *atlas, Fonts *fonts, Glyph glyph);

#endif
