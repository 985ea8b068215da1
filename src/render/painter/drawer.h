/* Draws batches a slice at a time. It relies on the plain state of host_state.h, with the
 * pass's framebuffer bound and its viewport scissored. */
#ifndef MOTE_RENDER_PAINTER_DRAWER_H
#define MOTE_RENDER_PAINTER_DRAWER_H

#include "render/painter/queue.h"
#include "render/sprites/pack.h"
#include "render/textures/store.h"

typedef struct Drawer Drawer;

/* How far a picture has come. An entry is a sprite or a ribbon segment. Work is estimated before it
 * is issued, in units of what one pixel of a plain sprite costs. */
typedef struct DrawProgress {
    size_t entries;       /* in all the batches */
    size_t kept;          /* those of them that thinning leaves */
    size_t largest_batch; /* before thinning */
    double share;         /* of the kept entries that are drawn; exactly 1 once all are */
    double work;          /* issued so far */
    double fill;          /* the part of that work which fills the sprites' pixels */
    double passes;        /* the part that goes over the whole target; only the renderer has any */
} DrawProgress;

/* Null if memory runs out. */
Drawer *drawer_create(void);
void drawer_free(Drawer *drawer);

/* Starts a picture, and drops any that is unfinished. A batch with more entries than
 * `most_in_batch` is thinned evenly to about that many, unless it is 0. */
void drawer_begin(Drawer *drawer, const DrawPass *pass, const EffectBatches *effects, size_t count,
                  size_t most_in_batch);

/* Issues no more than `work` and one entry. False if it cannot make a texture or a shader. */
bool drawer_continue(Drawer *drawer, TextureStore *textures, double work);

/* Why drawer_continue last gave false. */
const char *drawer_failure(const Drawer *drawer);

DrawProgress drawer_progress(const Drawer *drawer);

#endif
