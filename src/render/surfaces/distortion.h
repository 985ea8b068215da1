/* Distorting surfaces add their shifts, in pixels, into a target of their own. Before anything else
 * is drawn, one pass moves the picture by the sum. So a hundred of them cost one copy of the
 * picture, and those that overlap all count. */
#ifndef MOTE_RENDER_SURFACES_DISTORTION_H
#define MOTE_RENDER_SURFACES_DISTORTION_H

#include "render/driver/program.h"
#include "render/driver/target.h"
#include "render/pass.h"

typedef struct Distortion {
    RenderTarget shifts, backdrop;
    ProgramVariants program;
    bool is_pending; /* some shifts have not been applied */
} Distortion;

void distortion_create(Distortion *distortion);
void distortion_free(Distortion *distortion);

/* Binds the framebuffer that takes shifts. False if the driver cannot make it. */
bool distortion_collect(Distortion *distortion, const DrawPass *pass);

/* Moves the picture by the pending shifts, with the bound vertex array. It leaves blending and the
 * depth test off. False if the driver refuses the shader. */
bool distortion_apply(Distortion *distortion, const DrawPass *pass);

#endif
