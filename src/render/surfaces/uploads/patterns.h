/* Paints each generated texture once, and keeps it as an array texture of one layer and channel. */
#ifndef MOTE_RENDER_SURFACES_UPLOADS_PATTERNS_H
#define MOTE_RENDER_SURFACES_UPLOADS_PATTERNS_H

#include "mote.h"
#include "render/driver/gl.h"
#include "render/surfaces/uploads/cache.h"

Cache patterns_create(void);

/* The pattern's texture, or 0 if memory runs out. It may change the bound array texture. */
GLuint patterns_find(Cache *patterns, const mote_pattern *pattern);

#endif
