/* Finds an octagon around what shows in each cell of a texture, so that a large sprite need not
 * fill its empty parts. */
#ifndef MOTE_RENDER_TEXTURES_OUTLINE_H
#define MOTE_RENDER_TEXTURES_OUTLINE_H

#include "render/driver/gl.h"

enum { OUTLINE_X, OUTLINE_Y, OUTLINE_SUM, OUTLINE_DIFFERENCE, OUTLINE_AXES };

/* The range of x, y, x + y and x - y, where a cell runs from 0 to 1 rightwards and downwards. */
typedef struct Outline {
    float least[OUTLINE_AXES], most[OUTLINE_AXES];
} Outline;

/* What shaders/outline.glsl reads, and what its user needs to know whether that pays. */
typedef struct Outlines {
    GLuint table;        /* a GL_TEXTURE_2D with a row of two texels for each cell */
    float box[4];        /* left, top, right and bottom of what shows in any cell */
    float box_share;     /* of a cell's area, on average: what its own box covers */
    float octagon_share; /* and what its octagon does */
} Outlines;

Outline outline_empty(void);
void outline_add_box(Outline *outline, float left, float top, float right, float bottom);

/* A flipbook blends each cell with the next, so this first grows each of `cells` to hold the next
 * too. It changes the bound 2D texture. */
Outlines outlines_create(Outline *cells, unsigned count);
void outlines_free(Outlines *outlines);

#endif
