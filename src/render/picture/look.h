/* How a whole picture should look. */
#ifndef MOTE_RENDER_PICTURE_LOOK_H
#define MOTE_RENDER_PICTURE_LOOK_H

#include "render/picture/pixel_art.h"

typedef enum RenderBackdrop {
    RENDER_BACKDROP_COLOR,   /* `background`, opaque */
    RENDER_BACKDROP_CHECKER, /* grey squares */
    RENDER_BACKDROP_NONE     /* transparent; light takes its alpha from its brightness */
} RenderBackdrop;

typedef struct RenderLook {
    RenderBackdrop backdrop;
    mote_color background;
    bool hdr;
    float bloom, exposure;
    mote_light light;
    bool has_meshes; /* the picture gets depth and smooth edges, as does one with anything opaque */
    bool overdraw;   /* show how many times each pixel is drawn, from blue (1) to white (256) */
    PixelArt art;

    /* For export. */
    bool precise;       /* always blend in a deeper format than the screen's */
    bool premultiplied; /* of a transparent picture: leave its colours multiplied by its alpha */
    bool cut_out; /* of a transparent picture: make each pixel opaque or else empty, as in a GIF */
    bool contain_bloom; /* fade bloom out towards the edges, where a sheet would cut it */
    int supersample;    /* above 1: draw this many times larger each way, and average */

    /* For a draft, which is drawn in haste. */
    float stretch;        /* above 1: it will be shown this many times larger each way */
    float aspect;         /* above 0: its width over its height as it will be shown */
    size_t most_in_batch; /* above 0: thin each larger batch evenly to about this many entries */
} RenderLook;

#endif
