/* Finds the tiles of a picture that are quiet: they hold only the backdrop's colour, and a glow too
 * faint for the tone curve. Most of a picture usually is, and finishing it takes half the work. */
#ifndef MOTE_RENDER_PICTURE_TILES_H
#define MOTE_RENDER_PICTURE_TILES_H

#include "render/picture/bloom.h"

enum { TILE_PIXELS = 32 }; /* each way */

typedef struct Tiles {
    ProgramVariants programs;
    RenderTarget map;   /* has a texel for each tile, whose red is 1 if that is quiet and else 0 */
    bool can_be_points; /* the driver draws a point as large as a tile */
} Tiles;

Tiles tiles_create(void);
void tiles_free(Tiles *tiles);

/* Whether a picture of this size can be drawn with a point for each tile. */
bool tiles_fit(const Tiles *tiles, const RenderTarget *picture);

/* Fills the map, and leaves it bound. In a quiet tile the glow stays below `most_glow`. A vertex
 * array must be bound. Gives NULL, or else the cause of failure. */
const char *tiles_find(Tiles *tiles, const RenderTarget *picture, const BloomGlow *glow,
                       float most_glow);

#endif
