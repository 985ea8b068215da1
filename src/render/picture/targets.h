/* Chooses and keeps the framebuffers that a picture goes through, so that it pays only for those
 * that it needs: `deep`, then `blended`, then `final`. Pixel art then goes to `enlarged`. */
#ifndef MOTE_RENDER_PICTURE_TARGETS_H
#define MOTE_RENDER_PICTURE_TARGETS_H

#include "render/picture/depth_target.h"
#include "render/picture/look.h"

typedef struct PictureNeeds {
    const RenderLook *look;
    const mote_batch *batches;
    bool depth;     /* and smooth edges */
    bool finishing; /* the look asks for more than rounding to 8 bits */
} PictureNeeds;

/* Start it with `formats`, and the rest zeroed. */
typedef struct PictureTargets {
    GlFormats formats;
    DepthTarget deep;      /* empty unless the picture needs depth */
    RenderTarget blended;  /* what the finishing pass reads */
    RenderTarget final;    /* the caller's, or a copy of `grid` */
    RenderTarget grid;     /* empty unless the picture is pixel art with a grid */
    RenderTarget enlarged; /* the caller's */
    bool is_direct;        /* `blended` is passed over, as nothing needs finishing */
} PictureTargets;

/* Binds the first of them, with its depth cleared. False if the picture is too large. */
bool targets_prepare(PictureTargets *targets, const RenderTarget *callers,
                     const PictureNeeds *needs);
void targets_free(PictureTargets *targets);

/* The first with one sample to a pixel and no depth. It is as large as what is drawn. */
const RenderTarget *targets_flat(const PictureTargets *targets);

/* Copies `grid` into its area of `enlarged`, with no smoothing. */
void targets_enlarge(const PictureTargets *targets, const PixelArt *art);

#endif
