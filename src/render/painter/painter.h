/* Draws any number of effects into someone else's picture: the bound draw framebuffer and the
 * viewport of the current context, which must be the same for every call. The framebuffer has one
 * draw buffer, which is also its read buffer.
 *
 *     Painter *painter = painter_create();
 *     painter_add_scene(painter, &scene, &stored);
 *     ...
 *     mote_draw(instance, &mote_view, &batches);
 *     const EffectBatches effect = {batches, settings->exposure, settings->light};
 *     const char *cause = painter_draw(painter, &view, &effect, 1);
 *
 * It clears nothing, and every call leaves OpenGL's state as it found it, but for taking any errors
 * that were left unread. A function that gives text gives NULL, or else the cause of failure. */
#ifndef MOTE_RENDER_PAINTER_PAINTER_H
#define MOTE_RENDER_PAINTER_PAINTER_H

#include "render/painter/drawer.h"

typedef struct Painter Painter;

/* Null if memory runs out. Freeing null is allowed. */
Painter *painter_create(void);
void painter_free(Painter *painter);

/* Takes a copy of a loaded scene's images, so that its effect's batches can be drawn. To reload,
 * add the new scene before removing the old, and what they share is not uploaded again. */
const char *painter_add_scene(Painter *painter, const Scene *scene, StoredScene **added);

/* Lets go of the images that no other scene shares. `scene` may be null. */
void painter_remove_scene(Painter *painter, StoredScene *scene);

typedef struct PaintView {
    mat4 view, projection; /* with OpenGL's conventions; they may mirror the picture */
    bool linear;           /* the framebuffer takes linear light, rather than sRGB values */
    bool ignores_depth;    /* draw as if the framebuffer had no depth */
    bool overdraw;         /* add 1 for each fragment, instead of its colour */
    bool hard_edges;       /* for pixel art: see DrawPass */
    size_t most_in_batch;  /* above 0: thin each larger batch evenly to about this many entries */
} PaintView;

/* Draws the batches that write depth, and then the rest of each effect in turn, so give the
 * furthest effect first. All are hidden by the framebuffer's depth, in which less is nearer. */
const char *painter_draw(Painter *painter, const PaintView *view, const EffectBatches *effects,
                         size_t count);

/* The same in slices, of about `work` each, until the progress has a share of 1. They go where
 * painter_begin found bound. Until the last, `effects`, its batches and their scenes must stay. */
const char *painter_begin(Painter *painter, const PaintView *view, const EffectBatches *effects,
                          size_t count);
const char *painter_continue(Painter *painter, double work);
DrawProgress painter_progress(const Painter *painter);

#endif
