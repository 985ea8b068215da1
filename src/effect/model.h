/* An effect with every expression worked out: what the simulation runs.
 *
 * A model is plain, immutable and valid: names are indices, templates and includes are expanded,
 * defaults are filled in, and every value is in its key's range. Fields are named after their keys
 * and keep the language's units. Most are declared by their keys' rows, in the .def files of
 * effect/keys. A key whose row has no DEFAULT may be absent: a null curve, or a count of 0. */
#ifndef MOTE_EFFECT_MODEL_H
#define MOTE_EFFECT_MODEL_H

#include "effect/curve.h"
#include "effect/keys/rows.h"
#include "effect/surface.h"
#include "generate/meshes/mesh.h"

#define MODEL_NONE UINT32_MAX /* an index that names nothing */

/* One alternative of a choice: uniform from low to high. `forever` is INFINITY in both. */
typedef struct NumberOption {
    double until; /* the share of the weight up to and including this one; the last is exactly 1 */
    double low, high;
} NumberOption;

/* A constant, a range or a choice. Alternatives of weight 0 are left out. */
typedef struct RandomNumber {
    uint32_t count;
    const NumberOption *options;
    double least, most;
} RandomNumber;

typedef struct TupleOption {
    double until;
    bool together; /* `red .. blue`: one draw blends every component from its low to its high, so
                      here low may be above high; each component has one option */
    bool is_ball;  /* a vector was written as one number, and its x is the radius */
    RandomNumber component[4]; /* x, y, z (0 if left out), or red, green, blue, alpha */
} TupleOption;

/* A vector or a colour. Colour components may reach outside 0 to 1; draws are clamped. */
typedef struct RandomTuple {
    uint32_t count;
    const TupleOption *options;
} RandomTuple;

/* The middle of the first alternative, to stand for all of them. */
static inline Vector tuple_typical(const RandomTuple *tuple) {
    if (tuple->count == 0) return VECTOR_ZERO;
    const RandomNumber *parts = tuple->options[0].component;
    return vector_mix((Vector){parts[0].least, parts[1].least, parts[2].least},
                      (Vector){parts[0].most, parts[1].most, parts[2].most}, 0.5);
}

/* A key with its suffixes: mix(start, end, ease) * over_life * over_cycle. `change` (KEY_change)
 * stands instead of `end`, and means that end = start + change. Only `start` is always there. */
typedef struct Track {
    RandomNumber start, end, change;
    const Curve *ease, *over_life, *over_cycle;
} Track;

typedef struct ColorTrack {
    RandomTuple start, end;
    const Curve *ease;                   /* one channel */
    const Curve *over_life, *over_cycle; /* four channels */
} ColorTrack;

typedef struct ModelBurst {
    double time;        /* into the cycle; bursts are sorted by it */
    RandomNumber count; /* a range gives each whole number in it alike; a constant is rounded */
} ModelBurst;

typedef enum EmitterShape {
    SHAPE_POINT,
    SHAPE_LINE,
    SHAPE_BOX,
    SHAPE_DISC,
    SHAPE_SPHERE,
    SHAPE_HEMISPHERE,
    SHAPE_CYLINDER,
    SHAPE_IMAGE,
    SHAPE_MESH
} EmitterShape;

static inline bool shape_is_round(EmitterShape shape) {
    return shape >= SHAPE_DISC && shape <= SHAPE_CYLINDER;
}

static inline bool shape_has_table(EmitterShape shape) {
    return shape == SHAPE_IMAGE || shape == SHAPE_MESH;
}

/* An enum that a keyword fills starts with its key's words, in their order. */
typedef enum EmitterDirection {
    DIRECTION_AXIS,
    DIRECTION_OUTWARD,
    DIRECTION_VECTOR,
    DIRECTION_ANGLE /* the `angle` key was given */
} EmitterDirection;

typedef enum EmitterFacing {
    FACING_CAMERA,
    FACING_VELOCITY,
    FACING_UPRIGHT,
    FACING_LAUNCH,
    FACING_NORMAL = FACING_LAUNCH + 3 /* a vector was given, or one of the next two words */
} EmitterFacing;

/* Where the normal of FACING_NORMAL comes from. */
typedef enum NormalSource {
    NORMAL_GIVEN,
    NORMAL_OUTWARD = FACING_LAUNCH + 1,
    NORMAL_RANDOM
} NormalSource;

static inline bool facing_follows_eye(EmitterFacing facing) {
    return facing == FACING_CAMERA || facing == FACING_UPRIGHT;
}

/* With SORT_NONE, particles draw oldest first, which puts the newest on top. */
typedef enum EmitterSort {
    SORT_NONE,
    SORT_DEPTH,
    SORT_OLDEST_ON_TOP,
    SORT_NEWEST_ON_TOP
} EmitterSort;

typedef enum EmitterTrigger {
    TRIGGER_DEATH,
    TRIGGER_BIRTH,
    TRIGGER_COLLISION,
    TRIGGER_ALIVE
} EmitterTrigger;

/* The keys that `per_cycle` may name. Each brings its `_end` and `_change`; life brings decay. */
typedef enum PerCycleKey {
    PER_CYCLE_LIFE = 1 << 0,
    PER_CYCLE_POSITION = 1 << 1,
    PER_CYCLE_AXIS = 1 << 2,
    PER_CYCLE_RADIUS = 1 << 3,
    PER_CYCLE_LENGTH = 1 << 4,
    PER_CYCLE_BOX_SIZE = 1 << 5,
    PER_CYCLE_SHAPE_SCALE = 1 << 6,
    PER_CYCLE_DIRECTION = 1 << 7,
    PER_CYCLE_ANGLE = 1 << 8,
    PER_CYCLE_SPEED = 1 << 9,
    PER_CYCLE_SIZE = 1 << 10,
    PER_CYCLE_COLOR = 1 << 11
} PerCycleKey;

typedef struct IndexList {
    uint32_t count;
    const uint32_t *items;
} IndexList;

typedef struct ColorList {
    uint32_t count;
    const mote_color *items;
} ColorList;

typedef double FixedPair[2], FixedVector[3], FixedColor[4], FixedRectangle[4];

static inline mote_color fixed_color_public(const FixedColor color) {
    return (mote_color){(float)color[0], (float)color[1], (float)color[2], (float)color[3]};
}

/* Below, each row of an included list declares its key's field. */
#define KEY_ROW(...)
#define KEY_FIELD(type, field) type field;
#define FIELD_TYPE_NUMBER(unit) double
#define FIELD_TYPE_RANGE(unit) RandomNumber
#define FIELD_TYPE_POINT(unit) FixedVector
#define FIELD_TYPE_VECTOR(unit) RandomTuple
#define FIELD_TYPE_COLOR RandomTuple
#define FIELD_TYPE_FIXED_COLOR FixedColor
#define FIELD_TYPE_CURVE const Curve *
#define FIELD_TYPE_GRADIENT const Curve *
#define FIELD_TYPE_PAIR(unit) FixedPair
#define FIELD_TYPE_RECTANGLE(unit) FixedRectangle
#define FIELD_TYPE_PROFILE Profile
#define FIELD_TYPE_SWITCH bool
#define FIELD_TYPE_SEED uint64_t
#define TYPE_ID(id, word) id,

/* The keys of a material's steps, as they are read. */
typedef struct StepFields {
#define STEP_KEY(id, field, word, kind, ...) FIELD_TYPE_##kind field;
#define STEP_NAME_KEY(...)
#include "effect/keys/steps.def"
#undef STEP_NAME_KEY
#undef STEP_KEY
} StepFields;

typedef struct ModelEmitter {
    const char *name; /* in full: "include.emitter" */
    const struct Section *section;
    uint32_t scope;

    /* Numbers, ranges, vectors, colours, curves, switches and tracks, by their keys' names. */
#include "effect/keys/emitter.def"
#include "effect/keys/surface.def"

    /* Timing. */
    uint32_t burst_count;
    const ModelBurst *bursts;
    uint32_t respawn;   /* an emitter of the same scope that has no parent, or MODEL_NONE */
    uint32_t per_cycle; /* PerCycleKey bits: drawn once for all the births of a cycle */

    /* Place. */
    const Curve *path, *path_pace; /* three channels, added to `position`; its curve_build_pace */
    bool local;                    /* space = local */
    EmitterShape shape;
    bool on_edge; /* fill = edge */
    bool even;    /* placement = even */
    ShapeSource source;

    /* Motion. */
    EmitterDirection aim;
    RandomTuple direction; /* for DIRECTION_VECTOR */
    IndexList forces, colliders;

    /* Look. With `connect` there is no trail or sprite, and trail_texture is the texture. */
    RandomTuple pivot; /* from the centre, in sprite widths and heights: 0, -0.5 is the bottom */
    bool has_pivot;    /* it was given; without it, a mesh's origin sits on the particle */
    const mote_texture *texture, *trail_texture; /* null for `none` */
    bool nearest;
    uint32_t sheet_columns, sheet_rows; /* 1, 1 without a sheet */
    mote_blend blend;
    EmitterFacing facing;
    NormalSource normal_source;
    RandomTuple normal;         /* for FACING_NORMAL */
    EmitterFacing trail_facing; /* FACING_CAMERA or FACING_NORMAL */
    RandomTuple trail_normal;
    RandomTuple tumble_axis; /* empty for `random` */
    EmitterSort sort;
    uint32_t layer; /* the first emitter whose layer has this name, in any scope, or MODEL_NONE */

    /* Surfaces. A material is null where a plain sprite or ribbon will do; with `connect`, the
     * ribbon's is trail_material, and trail_dissolve is `dissolve`. A trail's material takes over
     * its alpha and colour over length, which are then null here. All that these point to outlives
     * the model. */
    MeshChoice meshes;
    const ModelMaterial *material, *trail_material;
    bool is_undrawn; /* the host cannot draw it */

    /* The keys that those are made from, as they are read. */
    RandomNumber mesh_choice; /* it draws the position of a name in `mesh` */
    mote_faces faces;
    StepFields steps, trail_steps;

    /* Family. */
    uint32_t parent; /* an emitter of the same scope, or MODEL_NONE */
    EmitterTrigger trigger;
} ModelEmitter;

typedef enum ForceType { FORCE_TYPES(TYPE_ID) } ForceType;

typedef struct ModelForce {
    const char *name; /* within its scope */
    uint32_t scope;
    ForceType type;
#include "effect/keys/force.def" /* `axis` is of any length but 0; `radius` may be INFINITY */
} ModelForce;

typedef enum ColliderType { COLLIDER_TYPES(TYPE_ID) } ColliderType;

typedef struct ModelCollider {
    uint32_t scope;
    ColliderType type;
#include "effect/keys/collider.def" /* `normal` is of any length but 0 */
} ModelCollider;

/* One file's worth of sections. Scope 0 is the main file; each expanded include is another, after
 * its parent. */
typedef struct ModelScope {
    const char *name; /* in full: "outer.inner"; null for scope 0 */
    uint32_t parent;  /* MODEL_NONE for scope 0 */
    const struct Document *document;

    /* From [include]. Scope 0 has a scale of 1, and zeros. */
#include "effect/keys/include.def"

    /* From the file's own [effect]. */
    uint64_t seed;
    double effect_scale, prewarm;
    bool flat; /* dimensions = 2 */
} ModelScope;

/* [effect], [camera] and [light] as they are read. A model has them in its settings and scopes. */
typedef struct EffectFields {
    uint32_t pixel_width, pixel_height;
    ColorList palette;
#include "effect/keys/effect.def"
} EffectFields;

typedef struct CameraFields {
#include "effect/keys/camera.def"
} CameraFields;

typedef struct LightFields {
#include "effect/keys/light.def"
} LightFields;

/* [mesh] and [texture] as they are read. A model has them in its emitters' meshes and materials. */
typedef struct MeshFields {
#include "effect/keys/mesh.def"
} MeshFields;

typedef enum TextureType { TEXTURE_TYPES(TYPE_ID) } TextureType;

typedef struct TextureFields {
    TextureType type;
    bool is_along_v;
    mote_wrap wrap[2];
#include "effect/keys/texture.def"
} TextureFields;

#undef KEY_ROW
#undef KEY_FIELD
#undef TYPE_ID

typedef struct Model {
    mote_settings settings; /* duration is 0 unless the file gives it; `endless` and `settled` are
                               left for the simulation to work out */
    uint32_t emitter_count, force_count, collider_count, scope_count;
    const ModelEmitter *emitters; /* in drawing order: an include's stand where it does */
    const ModelForce *forces;
    const ModelCollider *colliders;
    const ModelScope *scopes;
    const struct DocumentValues *values; /* that it was laid out from, by document */
} Model;

#endif
