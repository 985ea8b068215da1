/* Finds out what a framebuffer that someone else made is like. */
#ifndef MOTE_RENDER_PAINTER_HOST_TARGET_H
#define MOTE_RENDER_PAINTER_HOST_TARGET_H

#include "render/pass.h"

/* Fills in all that follows from the bound draw framebuffer and the viewport, in a pass that has
 * its `linear` and `overdraw`. Gives NULL, or else why nothing can be drawn there. */
const char *host_target_describe(DrawPass *pass);

#endif
