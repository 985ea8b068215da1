/* Chooses and keeps the framebuffers that a picture goes through, so that it pays only for those
 * that it needs: `deep`, then `blended`, then `final`. Pixel art then goes to `enlarged`. */
#ifndef MOTE_RENDER_PICTURE_TARGETS_H
#define MOTE_RENDER_PICTURE_TARGETS_H

#include "render/pass.h"
#include "render/picture/depth_target.h"
#include "render/picture/pixel_art.h"

typedef struct PictureNeeds {
    const mote_gl_look *look;
    const EffectBatches *effects;
    size_t effect_count;
    bool host_depth;       /* the host's is to be copied in */
    bool multisamples;     /* the edges of solids may be made smooth */
    bool finishing;        /* the look asks for more than rounding to 8 bits */
    bool has_plain_pixels; /* the caller's target has one sample to a pixel */
} PictureNeeds;

/* Start it with `formats`, and the rest zeroed. */
typedef struct PictureTargets {
    GlFormats formats;
    DepthTarget deep;      /* empty unless the picture needs depth */
    RenderTarget blended;  /* what the finishing pass reads */
    RenderTarget under;    /* the host's picture as `blended` first had it, for bloom */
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

/* The one that the particles are drawn into. */
const RenderTarget *targets_first(const PictureTargets *targets);

/* Light far past white would fill a pixel of which it covers a little, and so make an edge jagged
 * again, unless each sample's tone is mapped before they are averaged. */
static inline bool targets_map_samples(const PictureTargets *targets, const mote_gl_look *look) {
    return look->hdr && targets->deep.color.texture;
}

#endif
