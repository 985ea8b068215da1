/* One array texture that holds the materials' curves and gradients, a layer each. A layer is one
 * row of samples, and each of its mipmaps averages the curve over twice the stretch. */
#ifndef MOTE_RENDER_SURFACES_UPLOADS_CURVE_TABLE_H
#define MOTE_RENDER_SURFACES_UPLOADS_CURVE_TABLE_H

#include "mote.h"
#include "render/driver/gl.h"

/* Every driver allows 256 layers. */
enum { CURVE_TABLE_SAMPLES = 1024, CURVE_TABLE_LAYERS = 256 };

/* It starts zeroed. */
typedef struct CurveTable {
    GLuint texture;
    uint64_t ids[CURVE_TABLE_LAYERS], used_at[CURVE_TABLE_LAYERS]; /* 0: the layer is free */
    uint64_t uses;
} CurveTable;

/* Binds the texture to the active unit. */
void curve_table_bind(CurveTable *table);

/* The layer of a curve, which takes the place of the least recently used if it is new. The table
 * must be bound. A gradient's colours are multiplied by its alpha. */
int curve_table_find(CurveTable *table, const mote_curve *curve, bool is_gradient);

void curve_table_free(CurveTable *table);

#endif
