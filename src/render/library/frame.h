/* Reads a host's mote_gl_frame. Needs no OpenGL. */
#ifndef MOTE_RENDER_LIBRARY_FRAME_H
#define MOTE_RENDER_LIBRARY_FRAME_H

#include "mote_gl.h"
#include "render/pass.h"
#include "render/view/matrices.h"

/* Gives the matrices that effects are drawn with, and returns NULL or else what is wrong with the
 * frame, which may be null. */
const char *frame_read(const mote_gl_frame *frame, Matrices *matrices);

/* An effect's batches, with its own exposure and light as the frame changes them. */
EffectBatches frame_effect(const mote_gl_frame *frame, const mote_batch *first, float exposure,
                           const mote_light *light);

#endif
