/* How far an image can shrink before it needs mipmaps. Needs no OpenGL. */
#ifndef MOTE_RENDER_SMOOTHNESS_H
#define MOTE_RENDER_SMOOTHNESS_H

#include "assets/image.h"

/* The image has no detail finer than this many pixels; at least 1. Its alpha must be straight. */
float smoothness_of(const Image *picture);

#endif
