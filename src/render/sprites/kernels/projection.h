/* Where vectors of points fall on the screen, and how many pixels a rectangle fills there. */
#ifndef MOTE_RENDER_SPRITES_KERNELS_PROJECTION_H
#define MOTE_RENDER_SPRITES_KERNELS_PROJECTION_H

#include "base/wide/maths.h"
#include "render/screen.h"

typedef struct WideClip {
    Wide x, y, w;
} WideClip;

WIDE_INLINE WideClip project(const Screen *screen, Wide x, Wide y, Wide z) {
    const Clip *c = screen->columns;
    return (WideClip){c[0].x * x + c[1].x * y + c[2].x * z, c[0].y * x + c[1].y * y + c[2].y * z,
                      c[0].w * x + c[1].w * y + c[2].w * z};
}

/* The pixels of a rectangle at any angle, once the shader has widened it and the screen has cut it.
 * A side that is not a number counts as the longest there can be. */
WIDE_INLINE Wide coverage_of(const Screen *screen, Wide width, Wide height) {
    const Wide longest = wide_splat(2 * (screen->half_width + screen->half_height));
    const Wide area = wide_min(width + SCREEN_MARGIN_PIXELS, longest) *
                      wide_min(height + SCREEN_MARGIN_PIXELS, longest);
    return wide_min(area, wide_splat(4 * screen->half_width * screen->half_height));
}

#endif
