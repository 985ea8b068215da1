/* A palette as the texture that shaders/palette.glsl reads. */
#ifndef MOTE_RENDER_PICTURE_PALETTE_TABLE_H
#define MOTE_RENDER_PICTURE_PALETTE_TABLE_H

#include "assets/palette.h"
#include "render/driver/gl.h"

/* A zeroed one is empty. */
typedef struct PaletteTable {
    GLuint texture;
    Palette palette; /* what the texture holds */
} PaletteTable;

/* Uploads a palette, unless the table has it already. It may change the active unit's texture. */
void palette_table_set(PaletteTable *table, const Palette *palette);
void palette_table_free(PaletteTable *table);

#endif
