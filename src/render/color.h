/* The sRGB curve. shaders/color.glsl has the same for the shaders. */
#ifndef MOTE_RENDER_COLOR_H
#define MOTE_RENDER_COLOR_H

#include <math.h>

static inline float color_to_linear(float value) {
    return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

#endif
