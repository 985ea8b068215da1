/* Where things in the world fall on the screen, for culling and measuring. Needs no OpenGL. */
#ifndef MOTE_RENDER_SCREEN_H
#define MOTE_RENDER_SCREEN_H

#include "mote.h"

#include <cglm/cglm.h>

/* The shaders widen what is thinner than three pixels, so what is just off screen may show. */
#define SCREEN_MARGIN_PIXELS 2.0F

/* A point or a direction in clip space, without its z. */
typedef struct Clip {
    float x, y, w;
} Clip;

typedef struct Screen {
    Clip columns[4];               /* of the matrix from the world to clip space */
    float half_width, half_height; /* in pixels */
    float limit_x, limit_y;        /* its edges plus the margin, as multiples of w */
} Screen;

static inline Screen screen_make(mat4 world_to_clip, const float pixels[2]) {
    Screen screen = {.half_width = pixels[0] / 2, .half_height = pixels[1] / 2};
    for (int i = 0; i < 4; i++)
        screen.columns[i] = (Clip){world_to_clip[i][0], world_to_clip[i][1], world_to_clip[i][3]};
    screen.limit_x = 1 + SCREEN_MARGIN_PIXELS / screen.half_width;
    screen.limit_y = 1 + SCREEN_MARGIN_PIXELS / screen.half_height;
    return screen;
}

static inline Clip screen_direction(const Screen *screen, mote_vector way) {
    const Clip *c = screen->columns;
    return (Clip){c[0].x * way.x + c[1].x * way.y + c[2].x * way.z,
                  c[0].y * way.x + c[1].y * way.y + c[2].y * way.z,
                  c[0].w * way.x + c[1].w * way.y + c[2].w * way.z};
}

static inline Clip screen_point(const Screen *screen, mote_vector point) {
    const Clip offset = screen_direction(screen, point), origin = screen->columns[3];
    return (Clip){offset.x + origin.x, offset.y + origin.y, offset.w + origin.w};
}

/* A box in clip space, which reaches so far each way from its centre. */
typedef struct ClipBox {
    Clip centre, reach;
} ClipBox;

/* Grows a box by a direction in the world, which it then holds `share` of each way. */
static inline void screen_extend(const Screen *screen, ClipBox *box, mote_vector way, float share) {
    const Clip axis = screen_direction(screen, way);
    box->reach.x += fabsf(axis.x) * share;
    box->reach.y += fabsf(axis.y) * share;
    box->reach.w += fabsf(axis.w) * share;
}

static inline bool screen_touches(const Screen *screen, ClipBox box) {
    const float furthest = box.centre.w + box.reach.w;
    return furthest > 0 && fabsf(box.centre.x) - box.reach.x <= furthest * screen->limit_x &&
           fabsf(box.centre.y) - box.reach.y <= furthest * screen->limit_y;
}

#endif
