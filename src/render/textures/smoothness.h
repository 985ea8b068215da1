/* Finds how far an image can shrink before it needs mipmaps. */
#ifndef MOTE_RENDER_TEXTURES_SMOOTHNESS_H
#define MOTE_RENDER_TEXTURES_SMOOTHNESS_H

#include "assets/image.h"

/* An image with straight alpha has no detail finer than this many pixels. It is at least 1. */
float smoothness_of(const Image *image);

#endif
