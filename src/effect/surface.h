/* The part of a model that says what an emitter's surfaces are: its meshes and its materials, and
 * the image or mesh that it is born on. */
#ifndef MOTE_EFFECT_SURFACE_H
#define MOTE_EFFECT_SURFACE_H

#include "effect/curve.h"
#include "generate/shapes/stipple.h"

/* One alternative of `mesh`. */
typedef struct MeshOption {
    double until; /* as for a NumberOption */
    const mote_mesh *mesh;
    const Curve *profile_ease; /* or null for a straight line */
} MeshOption;

typedef struct MeshChoice {
    uint32_t count; /* 0: the emitter draws no mesh */
    const MeshOption *options;
} MeshChoice;

/* How a map moves: by offset * offset_over_life + scroll * age. Either tuple may be null. */
typedef struct MapMotion {
    const struct RandomTuple *offset, *scroll;
    const Curve *offset_over_life;
    const char *name; /* of its section, which keeps its random draws apart from other maps' */
    const struct Section *section; /* null for a bare image */
} MapMotion;

typedef struct ModelMaterial {
    mote_material described; /* but for `value_count` and `value_index`, which are the plan's */
    MapMotion motions[MOTE_MAP_COUNT];
} ModelMaterial;

enum { MOST_STIPPLES = 4 };

/* For `shape = image` and `mesh`. With even placement, the first few sizes of burst that are fixed
 * and small enough have a stipple each. */
typedef struct ShapeSource {
    const ShapeTable *table;
    uint32_t stipple_count;
    const Stipple *stipples[MOST_STIPPLES];
} ShapeSource;

#endif
