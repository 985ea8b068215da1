/* Colours. shaders/color.glsl has the same sRGB curve for the shaders. */
#ifndef MOTE_RENDER_COLOR_H
#define MOTE_RENDER_COLOR_H

#include "mote.h"

#include <math.h>

static inline float color_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

/* Alpha does not count. */
static inline bool color_equals(mote_color one, mote_color other) {
    return one.red == other.red && one.green == other.green && one.blue == other.blue;
}

#endif
