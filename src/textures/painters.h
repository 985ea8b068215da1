/* Every texture's painter, by the file that holds it. */
#ifndef MOTE_TEXTURES_PAINTERS_H
#define MOTE_TEXTURES_PAINTERS_H

#include "textures/paint.h"

/* lights.c: white shapes for additive blending. */
painter paint_dot, paint_ribbon;

#endif
