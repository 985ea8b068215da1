/* All that decides the code of a material's program. Numbers are uniforms and no part of it, so
 * changing one compiles nothing, unless it turns a step on or off. */
#ifndef MOTE_RENDER_SURFACES_PROGRAMS_VARIANT_H
#define MOTE_RENDER_SURFACES_PROGRAMS_VARIANT_H

#include "render/sprites/entries.h"

#include <stdio.h>

/* Each is a constant of the same name in the shaders. */
#define EACH_SURFACE_FEATURE(X)                                                                    \
    X(DISSOLVES)                                                                                   \
    X(IS_LIT)                                                                                      \
    X(IS_SOFT)                                                                                     \
    X(MORPHS)                                                                                      \
    X(IS_FLIPBOOK)                                                                                 \
    X(IS_WHOLE_SHEET) /* the flipbook's cells share one layer */                                   \
    X(IS_TRIMMED)     /* a sprite is cut down to what shows of its texture */                      \
    X(BLENDS_FRAMES)                                                                               \
    X(IS_EMISSIVE) /* the blend only adds or takes light */                                        \
    X(IS_LINEAR)                                                                                   \
    X(MUST_CLAMP)                                                                                  \
    X(IS_MULTISAMPLED)                                                                             \
    X(HAS_SCENE_DEPTH)                                                                             \
    X(IS_FLAT) /* every pixel is one colour, as for the overdraw view */

#define AS_SURFACE_FEATURE(name) SURFACE_##name,
typedef enum SurfaceFeature {
    EACH_SURFACE_FEATURE(AS_SURFACE_FEATURE) SURFACE_FEATURE_COUNT
} SurfaceFeature;

/* A material's own curves, and then the levels of its maps. */
enum { SURFACE_CURVE_COUNT = (int)MOTE_CURVE_COUNT + (int)MOTE_MAP_COUNT };

typedef struct SurfaceVariant {
    const mote_material *material;
    RecordKind kind;
    mote_blend blend;
    bool has[SURFACE_FEATURE_COUNT];
    bool is_dot[MOTE_MAP_COUNT]; /* the map is the built-in dot, which is computed */
} SurfaceVariant;

const mote_curve *variant_curve(const mote_material *material, int index);

/* Variants with the same id have the same program. */
uint64_t variant_id(const SurfaceVariant *variant);

/* Writes the GLSL that goes before both of its stages. */
void variant_write(const SurfaceVariant *variant, FILE *glsl);

#endif
