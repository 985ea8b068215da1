/* The passes that end a picture. The finishing pass adds bloom, maps tones, and rounds to 8 bits or
 * to a palette. Pixel art is then enlarged. */
#ifndef MOTE_RENDER_PICTURE_FINISH_H
#define MOTE_RENDER_PICTURE_FINISH_H

#include "render/picture/bloom.h"
#include "render/picture/host_picture.h"
#include "render/picture/palette_table.h"
#include "render/picture/targets.h"
#include "render/picture/tiles.h"

typedef struct Finisher {
    ProgramVariants checker, finish, enlarge;
    Bloom bloom;
    Tiles tiles;
    GLuint nearest;       /* a sampler */
    PaletteTable palette; /* its owner sets this for a look that has one */
    size_t draw_calls;    /* it counts on, for its owner to read and clear */
} Finisher;

void finisher_create(Finisher *finisher, GlFormats formats);
void finisher_free(Finisher *finisher);

/* Whether a look asks for more than rounding to 8 bits. */
bool finish_is_needed(const mote_gl_look *look);

/* What the particles are blended over. For a palette or an outline that is nothing, so that the
 * backdrop has no part in their colours or their coverage. */
mote_gl_look finish_blending_look(const mote_gl_look *look);

/* The rest need a vertex array bound, and give NULL or else the cause of failure. */

/* Fills a target with a backdrop that is not the host's. */
const char *finish_draw_backdrop(Finisher *finisher, const RenderTarget *target,
                                 const mote_gl_look *look, bool linear);

/* Takes the picture from where it was blended to `final`. */
const char *finish_picture(Finisher *finisher, const PictureTargets *targets,
                           const mote_gl_look *look, const HostPicture *host);

/* Lays `grid` over an area of `enlarged`. */
const char *finish_enlarge(Finisher *finisher, const PictureTargets *targets, PixelArea area);

#endif
