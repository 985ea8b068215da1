/* An effect with every expression worked out: what the simulation runs.
 *
 * A model is plain, immutable and valid: names are indices, templates and includes are expanded,
 * defaults are filled in, and every value is in its key's range. Fields are named after their keys
 * and keep the language's units. "Absent" means a null curve, or a value with a count of 0. */
#ifndef MOTE_EFFECT_MODEL_H
#define MOTE_EFFECT_MODEL_H

#include "effect/curve.h"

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
    RandomNumber component[4]; /* x, y, z (0 if left out), or red, green, blue, alpha */
} TupleOption;

/* A vector or a colour. Colour components may reach outside 0 to 1; draws are clamped. */
typedef struct RandomTuple {
    uint32_t count;
    const TupleOption *options;
} RandomTuple;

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
    SHAPE_CYLINDER
} EmitterShape;

typedef enum EmitterDirection {
    DIRECTION_AXIS,
    DIRECTION_VECTOR,
    DIRECTION_OUTWARD,
    DIRECTION_ANGLE /* the `angle` key was given */
} EmitterDirection;

typedef enum EmitterFacing {
    FACING_CAMERA,
    FACING_VELOCITY,
    FACING_UPRIGHT,
    FACING_NORMAL,
    FACING_LAUNCH
} EmitterFacing;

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

typedef struct ModelEmitter {
    const char *name; /* in full: "include.emitter" */
    uint32_t scope;

    /* Timing: drawn once a cycle. A looping cycle's duration.least + loop_gap.least is at least
     * LIMIT_SHORTEST_CYCLE. */
    RandomNumber rate, rate_per_distance, delay, duration, loop_gap;
    const Curve *rate_over_cycle; /* never negative */
    uint32_t burst_count;
    const ModelBurst *bursts;
    bool loop;
    uint32_t respawn;     /* an emitter of the same scope that has no parent, or MODEL_NONE */
    double max_particles; /* a whole number, or INFINITY */
    double min_particles; /* a whole number; 0 on a child */
    RandomNumber life;    /* ignored if `decay` is there */
    RandomNumber decay;   /* may be absent */
    const Curve *life_over_cycle;
    uint32_t per_cycle; /* PerCycleKey bits: drawn once for all the births of a cycle */

    /* Place. */
    RandomTuple position;
    const Curve *path, *path_pace; /* three channels, added to `position`; its curve_build_pace */
    bool local;                    /* space = local */
    EmitterShape shape;
    bool on_edge; /* fill = edge */
    bool even;    /* placement = even */
    RandomTuple axis, box_size, shape_scale;
    RandomNumber radius, inner_radius, arc, arc_start, length;
    RandomNumber radius_end;                                                  /* may be absent */
    const Curve *radius_over_cycle, *length_over_cycle, *box_size_over_cycle; /* one channel each */

    /* Motion. */
    EmitterDirection aim;
    RandomTuple direction; /* for DIRECTION_VECTOR */
    Track angle;           /* for DIRECTION_ANGLE */
    RandomNumber spread;
    Track speed, drag, orbit;
    Track drift[3]; /* drift_x, drift_y, drift_z */
    RandomTuple velocity, gravity, wind;
    RandomNumber radial_accel, tangential_accel;
    IndexList forces, colliders;

    /* Look. */
    Track size, aspect, rotation, spin, alpha, intensity;
    Track height; /* stands instead of `aspect`; its `start` may be absent */
    ColorTrack color;
    RandomTuple pivot; /* from the centre, in sprite widths and heights: 0, -0.5 is the bottom */
    RandomNumber tumble, stretch;
    double mirror;               /* the share of sprites that are flipped left to right */
    const mote_texture *texture; /* null for `none` */
    bool nearest;
    uint32_t sheet_columns, sheet_rows; /* 1, 1 without a sheet */
    RandomNumber frame, frame_rate;     /* either may be absent; `frame` is drawn as a burst is */
    bool frame_blend;
    mote_blend blend;
    EmitterFacing facing;
    RandomTuple normal; /* for FACING_NORMAL */
    EmitterSort sort;
    uint32_t layer; /* the first emitter whose layer has this name, in any scope, or MODEL_NONE */

    /* Ribbons. With `connect` there is no trail or sprite, and trail_texture is the texture. */
    RandomNumber trail;
    RandomNumber trail_width; /* absent: the particle's size */
    RandomTuple trail_color;  /* absent: the particle's colour */
    const Curve *trail_width_over_length, *trail_alpha_over_length; /* 0 is the head */
    const Curve *trail_color_over_length;                           /* four channels */
    const mote_texture *trail_texture;
    bool connect;

    /* Family. */
    uint32_t parent; /* an emitter of the same scope, or MODEL_NONE */
    EmitterTrigger trigger;
    RandomNumber inherit_velocity;
    bool inherit_color;
} ModelEmitter;

typedef enum ForceType { FORCE_ATTRACTOR, FORCE_VORTEX, FORCE_TURBULENCE } ForceType;

typedef struct ModelForce {
    const char *name; /* within its scope */
    uint32_t scope;
    ForceType type;
    double strength, position[3], axis[3]; /* axis is not zero, and of any length */
    double radius;                         /* above 0, or INFINITY */
    double frequency, evolve;
} ModelForce;

typedef enum ColliderType { COLLIDER_PLANE, COLLIDER_SPHERE, COLLIDER_BOX } ColliderType;

typedef struct ModelCollider {
    uint32_t scope;
    ColliderType type;
    double position[3], normal[3]; /* normal is not zero, and of any length */
    double radius, box_size[3], bounce, friction;
    bool kill;
} ModelCollider;

/* One file's worth of sections. Scope 0 is the main file; each expanded include is another, after
 * its parent. */
typedef struct ModelScope {
    const char *name;                              /* in full: "outer.inner"; null for scope 0 */
    uint32_t parent;                               /* MODEL_NONE for scope 0 */
    double position[3], rotation[3], scale, delay; /* from [include]; 0, 0, 1, 0 for scope 0 */
    uint64_t seed;                                 /* the rest from the file's own [effect] */
    double effect_scale, prewarm;
    bool flat; /* dimensions = 2 */
} ModelScope;

typedef struct Model {
    mote_settings settings; /* duration is 0 unless the file gives it; `endless` and `settled` are
                               left for the simulation to work out */
    uint32_t emitter_count, force_count, collider_count, scope_count;
    const ModelEmitter *emitters; /* in drawing order: an include's stand where it does */
    const ModelForce *forces;
    const ModelCollider *colliders;
    const ModelScope *scopes;
} Model;

#endif
