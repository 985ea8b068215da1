/* Chooses the format that a picture's particles are blended in.
 *
 * A target rounds after every sprite, so layers that are only a few of its steps strong add up to
 * the wrong value, or to nothing. Each picture gets the cheapest format that can hold its layers.
 */
#ifndef MOTE_RENDER_TARGET_FORMAT_H
#define MOTE_RENDER_TARGET_FORMAT_H

#include "render/driver/gl.h"
#include "render/pass.h"

/* Gives GL_RGBA8 or GL_RGBA16 for sRGB values and GL_RGBA16F for linear light, or GL_RGBA32F for
 * either. `is_deep` rules out the first. It looks at a few entries of each batch. */
GLenum target_format_choose(const EffectBatches *effects, size_t count, bool linear, bool is_deep);

/* That format if the driver has it, or else the best that it has for the same values. */
GLenum target_format_available(GLenum format, bool linear, GlFormats formats);

#endif
