/* The texture units of a material's program, after those of sprites/records.h. */
#ifndef MOTE_RENDER_SURFACES_UNITS_H
#define MOTE_RENDER_SURFACES_UNITS_H

#include "render/sprites/records.h"

enum {
    UNIT_CURVES = UNIT_RECORDS + 1,
    UNIT_SCENE_DEPTH,
    UNIT_MAPS, /* one for each mote_map_role */
    UNIT_COUNT = UNIT_MAPS + MOTE_MAP_COUNT
};

#endif
