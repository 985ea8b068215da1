/* Gives the current program a material's maps and curves, as shaders/maps.glsl reads them. */
#ifndef MOTE_RENDER_SURFACES_MAPS_H
#define MOTE_RENDER_SURFACES_MAPS_H

#include "render/surfaces/uploads/cache.h"
#include "render/surfaces/uploads/curve_table.h"
#include "render/textures/store.h"

enum { WRAP_COUNT = MOTE_WRAP_MIRROR + 1 };

typedef struct MapBinder {
    Cache patterns;
    CurveTable curves;
    GLuint samplers[2][WRAP_COUNT][WRAP_COUNT]; /* by `nearest` and the wraps; 0 until needed */
} MapBinder;

MapBinder maps_create(void);
void maps_free(MapBinder *binder);

/* Whether a map of the batch is one whole built-in dot, which the shader computes. */
bool maps_is_dot(const mote_batch *batch, int role);

/* The texture that a batch's flipbook cuts, or NULL if it has no flipbook or cannot be made. */
const Texture *maps_flipbook(TextureStore *textures, const mote_batch *batch);

/* It changes the active texture unit. Gives NULL, or else the cause of failure. */
const char *maps_bind(MapBinder *binder, TextureStore *textures, const mote_batch *batch,
                      GLuint program);

/* The texture of a map whose source is an image, or null on failure. */
const Texture *maps_image(TextureStore *textures, const mote_batch *batch, int role);

#endif
