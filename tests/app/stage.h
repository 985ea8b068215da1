/* Draws hand-made batches with the real renderer, for tests of it alone. The camera is orthographic
 * with one world unit to a pixel: x runs right from the picture's left, and y down from its top.
 * Pictures and batches last until the program ends. */
#ifndef MOTE_TESTS_STAGE_H
#define MOTE_TESTS_STAGE_H

#include "app/run.h"
#include "app/system/graphics/shot.h"

/* Group set-up and tear-down for cmocka. */
int stage_open(void **state);
int stage_close(void **state);

/* A new renderer in the stage's context. The caller frees it. */
mote_gl *stage_renderer(void);

typedef struct StageSprite {
    float x, y, size;
    uint32_t color; /* 0xRRGGBB */
    float alpha;
    float intensity; /* 0 means 1 */
    float frame;
} StageSprite;

/* A batch of plain squares, to be changed at will. */
mote_batch *stage_batch(mote_blend blend, const StageSprite *sprites, size_t count);
#define STAGE_ONE(blend, ...) stage_batch(blend, &(StageSprite){__VA_ARGS__}, 1)

/* Gives each sprite edges of its own, turned counter-clockwise and `aspect` times as high. */
mote_batch *stage_orient(mote_batch *batch, float degrees, float aspect);

/* A new effect that names one image, for a scene made by hand. The caller frees it. */
mote_effect *stage_effect(void);

/* Gives the renderer a scene, in place of the last. */
void stage_scene(const Scene *scene);

/* Makes this the only image, for a batch's `texture`. */
const mote_texture *stage_texture(const Image *picture);
const mote_texture *stage_dot(void);

Image stage_image(int width, int height);
void stage_paint(Image *picture, int left, int top, int width, int height, uint32_t rgba);

mote_gl_look stage_look(uint32_t background);
Image stage_draw(int width, int height, const mote_batch *batches, mote_gl_look look);
Image stage_draw_from(const Camera *camera, int width, int height, const mote_batch *batches,
                      mote_gl_look look);

#endif
