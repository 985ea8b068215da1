/* Whether bytes can hold the colours of an emitter's sprites.
 *
 * A byte is up to half a level off. That does not show in one sprite, but it adds up where many
 * faint ones are all rounded the same way, so those get floats as well. */
#ifndef MOTE_PLAN_ATTRIBUTES_PRECISION_H
#define MOTE_PLAN_ATTRIBUTES_PRECISION_H

#include "effect/model.h"

typedef struct Precision {
    bool has_fine_alpha;  /* a byte is too coarse for their alpha */
    bool has_fine_color;  /* or for their red, green and blue */
    float faintest_alpha; /* a sprite with less is left out */
} Precision;

/* `is_amplified` says that HDR or an intensity may brighten what is faint. */
Precision precision_choose(const ModelEmitter *model, bool is_amplified);

/* The part of that which concerns the colour's red, green and blue. */
bool precision_needs_fine_color(const ModelEmitter *model);

/* True only if two values of one emitter's colour leave the rest of its precision alike. */
bool precision_sees_same_alpha(const ColorTrack *a, const ColorTrack *b);

#endif
