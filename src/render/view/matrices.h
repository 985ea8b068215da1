/* What follows from a view matrix and a projection that someone else made. Needs no OpenGL. */
#ifndef MOTE_RENDER_VIEW_MATRICES_H
#define MOTE_RENDER_VIEW_MATRICES_H

#include "mote.h"

#include <cglm/cglm.h>

/* With OpenGL's conventions, but that they may mirror the picture. */
typedef struct Matrices {
    mat4 view, projection;
} Matrices;

bool matrices_are_parallel(const Matrices *matrices);

/* Whether they are finite and show a picture, as those that were never filled in do not. */
bool matrices_are_usable(const Matrices *matrices);

/* Takes a view that scales or that looks along +z, and gives the same picture from one whose eye
 * space has the world's units and looks along -z. All else in the renderer expects that. */
void matrices_normalize(Matrices *matrices);

/* The view to pass to mote_draw. */
mote_view matrices_eye(const Matrices *matrices);

/* Makes the matrices of a world whose y runs down into those of its mirror image. */
void matrices_mirror_y(Matrices *matrices);

/* For a picture whose depths need match nobody's. A parallel projection then clips nothing, or if
 * the picture `has_depth`, nothing within 1024 times its height. */
void matrices_free_depth(Matrices *matrices, bool has_depth);

/* Makes the picture `across` and `up` times as large, about its lower left corner. */
void matrices_scale_picture(Matrices *matrices, float across, float up);

#endif
