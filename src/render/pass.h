/* What all the batches of one picture share. Needs no OpenGL. */
#ifndef MOTE_RENDER_PASS_H
#define MOTE_RENDER_PASS_H

#include "render/screen.h"

typedef struct DrawPass {
    mat4 view, projection; /* with OpenGL's conventions */
    mat4 world_to_clip;    /* their product */
    mote_view eye;         /* where they look from */
    float origin[2];       /* the viewport's lower left corner in the target */
    float pixels[2];       /* the viewport's width and height */
    Screen screen;

    unsigned framebuffer;                /* the target's name in OpenGL; 0 is the window */
    unsigned color_format, depth_format; /* sized, as a copy needs them; the second may be 0 */
    int samples;                         /* above 1: the target is multisampled */
    bool has_depth;                      /* test the target's depth, in which less is nearer */
    bool linear;     /* the target holds linear light, rather than sRGB values */
    bool must_clamp; /* it holds sRGB values, but in floats, which do not stop at white */
    float faintest;  /* the target rounds anything below this to nothing */
    bool overdraw;   /* add 1 for each fragment, instead of its colour */
    bool hard_edges; /* widen nothing past one pixel, and antialias no dissolve or band */
} DrawPass;

/* What mote_draw gave for one instance, with the settings of its own that its pixels depend on. */
typedef struct EffectBatches {
    const mote_batch *first; /* may be null */
    float exposure;          /* multiplies all light */
    mote_light light;
} EffectBatches;

#endif
