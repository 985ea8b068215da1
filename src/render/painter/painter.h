/* Draws any number of effects into someone else's picture: the bound draw framebuffer and the
 * viewport of the current context, which must be the same for every call. The framebuffer has one
 * draw buffer, which is also its read buffer.
 *
 *     Painter *painter = painter_create();
 *     textures_add_scene(painter_textures(painter), &scene, &stored);
 *     ...
 *     const EffectBatches effect = {batches, settings->exposure, settings->light};
 *     const char *cause = painter_begin(painter, &view, &effect, 1);
 *     if (!cause) cause = painter_continue(painter, INFINITY);
 *
 * It clears nothing. Each call needs the plain state of driver/host_state.h, and may change any of
 * that. A function that gives text gives NULL, or else the cause of failure. */
#ifndef MOTE_RENDER_PAINTER_PAINTER_H
#define MOTE_RENDER_PAINTER_PAINTER_H

#include "mote_gl.h"
#include "render/pass.h"
#include "render/textures/store.h"
#include "render/view/matrices.h"

typedef struct Painter Painter;

/* Null if memory runs out. Freeing null is allowed. */
Painter *painter_create(void);
void painter_free(Painter *painter);

/* The images of the scenes whose batches it can draw. */
TextureStore *painter_textures(Painter *painter);

typedef struct PaintView {
    Matrices matrices;    /* they may mirror the picture */
    bool linear;          /* the framebuffer takes linear light, rather than sRGB values */
    bool ignores_depth;   /* draw as if the framebuffer had no depth */
    bool overdraw;        /* add 1 for each fragment, instead of its colour */
    bool hard_edges;      /* for pixel art: see DrawPass */
    size_t most_in_batch; /* above 0: thin each larger batch evenly to about this many entries */
} PaintView;

/* Starts a picture in what is bound now, and drops any that is unfinished. The effects are sorted
 * together, as schedule/depth_order.h says, and are hidden by the framebuffer's depth, in which
 * less is nearer. They, their batches and their scenes must stay until the picture is whole. */
const char *painter_begin(Painter *painter, const PaintView *view, const EffectBatches *effects,
                          size_t count);

/* Issues no more than `work` and one entry. The picture is whole at a share of 1. */
const char *painter_continue(Painter *painter, double work);
mote_gl_progress painter_progress(const Painter *painter);

#endif
