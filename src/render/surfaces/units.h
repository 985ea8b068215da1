/* The texture units of a material's program, after those of a plain sprite's. */
#ifndef MOTE_RENDER_SURFACES_UNITS_H
#define MOTE_RENDER_SURFACES_UNITS_H

#include "render/sprites/run.h"

enum {
    UNIT_CURVES = UNIT_OUTLINES + 1,
    UNIT_SCENE_DEPTH,
    UNIT_MAPS, /* one for each mote_map_role */
    UNIT_COUNT = UNIT_MAPS + MOTE_MAP_COUNT
};

#endif
