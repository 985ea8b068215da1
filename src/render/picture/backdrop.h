/* Draws what lies behind a picture: a colour, a checker or nothing. */
#ifndef MOTE_RENDER_PICTURE_BACKDROP_H
#define MOTE_RENDER_PICTURE_BACKDROP_H

#include "mote_gl.h"
#include "render/driver/program.h"
#include "render/driver/target.h"

/* The checker's program, which program_free_variants frees. */
ProgramVariants backdrop_programs(void);

/* Its colour, in linear light or else as sRGB values. A checker gives its lighter shade. */
void backdrop_color(const mote_gl_look *look, bool linear, float color[4]);

/* These fill the target, which must be bound, as must a vertex array. The first draws a checker as
 * its plain colour. The second gives NULL, or else the cause of failure. */
void backdrop_clear(const RenderTarget *target, const mote_gl_look *look, bool linear);
const char *backdrop_draw(ProgramVariants *programs, const RenderTarget *target,
                          const mote_gl_look *look, bool linear);

#endif
