/* Finds the emitter that shows most at a place in the picture.
 *
 * It draws the few pixels round that place with the real renderer. So sprites, meshes and ribbons
 * count alike, what is transparent does not count, and nor does what is hidden. */
#ifndef MOTE_APP_PLAYER_VIEWPORT_PICK_H
#define MOTE_APP_PLAYER_VIEWPORT_PICK_H

#include "app/system/graphics/shot.h"

#define PICK_NOTHING ((size_t)-1)

/* A place is measured in picture heights, right and down from the picture's middle. */
typedef struct PickSpot {
    float right, down;
    float reach; /* how far from there a particle may be */
} PickSpot;

/* `batches` were drawn for `camera`. This ends any picture that the renderer has begun. */
size_t pick_emitter(mote_gl *renderer, const mote_batch *batches, const Camera *camera,
                    const mote_gl_look *look, PickSpot spot);

#endif
