/* What each of mote.h's blends asks of the framebuffer. Shaders give colours that hold their alpha.
 * The target's alpha is coverage: how much of what lies behind the picture is hidden. */
#ifndef MOTE_RENDER_DRIVER_BLEND_H
#define MOTE_RENDER_DRIVER_BLEND_H

#include "mote.h"

/* Sets the factors. Subtracting, and an opaque surface's alpha, also need their own equation. */
void blend_set(mote_blend blend);

/* Light hides nothing. */
static inline bool blend_only_adds_light(mote_blend blend) {
    return blend == MOTE_BLEND_ADDITIVE || blend == MOTE_BLEND_SCREEN;
}

/* What a shader multiplies its light by. A multiplier is no light. */
static inline float blend_gain(mote_blend blend, float exposure) {
    return blend == MOTE_BLEND_MULTIPLY ? 1 : exposure;
}

/* The most light that a shader may give. Screening more than white would subtract. The other blends
 * only have to stay within half floats. */
static inline float blend_ceiling(mote_blend blend, bool is_linear) {
    return blend == MOTE_BLEND_SCREEN && is_linear ? 1 : 4096;
}

#endif
