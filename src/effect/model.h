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
typedef struct number_option {
    double until; /* the share of the weight up to and including this one; the last is exactly 1 */
    double low, high;
} number_option;

/* A constant, a range or a choice. Alternatives of weight 0 are left out. */
typedef struct random_number {
    uint32_t count;
    const number_option *options;
    double least, most;
} random_number;

typedef struct tuple_option {
    double until;
    bool together; /* `red .. blue`: one draw blends every component from its low to its high, so
                      here low may be above high; each component has one option */
    random_number component[4]; /* x, y, z (0 if left out), or red, green, blue, alpha */
} tuple_option;

/* A vector or a colour. Colour components may reach outside 0 to 1; draws are clamped. */
typedef struct random_tuple {
    uint32_t count;
    const tuple_option *options;
} random_tuple;

/* A key with its suffixes: mix(start, end, ease) * over_life * over_cycle. `change` (KEY_change)
 * stands instead of `end`, and means that end = start + change. Only `start` is always there. */
typedef struct track {
    random_number start, end, change;
    const curve *ease, *over_life, *over_cycle;
} track;

typedef struct color_track {
    random_tuple start, end;
    const curve *ease;                   /* one channel */
    const curve *over_life, *over_cycle; /* four channels */
} color_track;

typedef struct model_burst {
    double time;         /* into the cycle; bursts are sorted by it */
    random_number count; /* a range gives each whole number in it alike; a constant is rounded */
} model_burst;

typedef enum emitter_shape {
    SHAPE_POINT,
    SHAPE_LINE,
    SHAPE_BOX,
    SHAPE_DISC,
    SHAPE_SPHERE,
    SHAPE_HEMISPHERE,
    SHAPE_CYLINDER
} emitter_shape;

typedef enum emitter_direction {
    DIRECTION_AXIS,
    DIRECTION_VECTOR,
    DIRECTION_OUTWARD,
    DIRECTION_ANGLE /* the `angle` key was given */
} emitter_direction;

typedef enum emitter_facing {
    FACING_CAMERA,
    FACING_VELOCITY,
    FACING_UPRIGHT,
    FACING_NORMAL,
    FACING_LAUNCH
} emitter_facing;

/* With SORT_NONE, particles draw oldest first, which puts the newest on top. */
typedef enum emitter_sort {
    SORT_NONE,
    SORT_DEPTH,
    SORT_OLDEST_ON_TOP,
    SORT_NEWEST_ON_TOP
} emitter_sort;

typedef enum emitter_trigger {
    TRIGGER_DEATH,
    TRIGGER_BIRTH,
    TRIGGER_COLLISION,
    TRIGGER_ALIVE
} emitter_trigger;

/* The keys that `per_cycle` may name. Each brings its `_end` and `_change`; life brings decay. */
typedef enum per_cycle_key {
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
} per_cycle_key;

typedef struct index_list {
    uint32_t count;
    const uint32_t *items;
} index_list;

typedef struct model_emitter {
    const char *name; /* in full: "include.emitter" */
    uint32_t scope;

    /* Timing: drawn once a cycle. A looping cycle's duration.least + loop_gap.least is at least
     * LIMIT_SHORTEST_CYCLE. */
    random_number rate, rate_per_distance, delay, duration, loop_gap;
    const curve *rate_over_cycle; /* never negative */
    uint32_t burst_count;
    const model_burst *bursts;
    bool loop;
    uint32_t respawn;     /* an emitter of the same scope that has no parent, or MODEL_NONE */
    double max_particles; /* a whole number, or INFINITY */
    double min_particles; /* a whole number; 0 on a child */
    random_number life;   /* ignored if `decay` is there */
    random_number decay;  /* may be absent */
    const curve *life_over_cycle;
    uint32_t per_cycle; /* per_cycle_key bits: drawn once for all the births of a cycle */

    /* Place. */
    random_tuple position;
    const curve *path, *path_pace; /* three channels, added to `position`; its curve_build_pace */
    bool local;                    /* space = local */
    emitter_shape shape;
    bool on_edge; /* fill = edge */
    bool even;    /* placement = even */
    random_tuple axis, box_size, shape_scale;
    random_number radius, inner_radius, arc, arc_start, length;
    random_number radius_end;                                                 /* may be absent */
    const curve *radius_over_cycle, *length_over_cycle, *box_size_over_cycle; /* one channel each */

    /* Motion. */
    emitter_direction aim;
    random_tuple direction; /* for DIRECTION_VECTOR */
    track angle;            /* for DIRECTION_ANGLE */
    random_number spread;
    track speed, drag, orbit;
    track drift[3]; /* drift_x, drift_y, drift_z */
    random_tuple velocity, gravity, wind;
    random_number radial_accel, tangential_accel;
    index_list forces, colliders;

    /* Look. */
    track size, aspect, rotation, spin, alpha, intensity;
    track height; /* stands instead of `aspect`; its `start` may be absent */
    color_track color;
    random_tuple pivot; /* from the centre, in sprite widths and heights: 0, -0.5 is the bottom */
    random_number tumble, stretch;
    double mirror;               /* the share of sprites that are flipped left to right */
    const mote_texture *texture; /* null for `none` */
    bool nearest;
    uint32_t sheet_columns, sheet_rows; /* 1, 1 without a sheet */
    random_number frame, frame_rate;    /* either may be absent; `frame` is drawn as a burst is */
    bool frame_blend;
    mote_blend blend;
    emitter_facing facing;
    random_tuple normal; /* for FACING_NORMAL */
    emitter_sort sort;
    uint32_t layer; /* the first emitter whose layer has this name, in any scope, or MODEL_NONE */

    /* Ribbons. With `connect` there is no trail or sprite, and trail_texture is the texture. */
    random_number trail;
    random_number trail_width; /* absent: the particle's size */
    random_tuple trail_color;  /* absent: the particle's colour */
    const curve *trail_width_over_length, *trail_alpha_over_length; /* 0 is the head */
    const curve *trail_color_over_length;                           /* four channels */
    const mote_texture *trail_texture;
    bool connect;

    /* Family. */
    uint32_t parent; /* an emitter of the same scope, or MODEL_NONE */
    emitter_trigger trigger;
    random_number inherit_velocity;
    bool inherit_color;
} model_emitter;

typedef enum force_type { FORCE_ATTRACTOR, FORCE_VORTEX, FORCE_TURBULENCE } force_type;

typedef struct model_force {
    const char *name; /* within its scope */
    uint32_t scope;
    force_type type;
    double strength, position[3], axis[3]; /* axis is not zero, and of any length */
    double radius;                         /* above 0, or INFINITY */
    double frequency, evolve;
} model_force;

typedef enum collider_type { COLLIDER_PLANE, COLLIDER_SPHERE, COLLIDER_BOX } collider_type;

typedef struct model_collider {
    uint32_t scope;
    collider_type type;
    double position[3], normal[3]; /* normal is not zero, and of any length */
    double radius, box_size[3], bounce, friction;
    bool kill;
} model_collider;

/* One file's worth of sections. Scope 0 is the main file; each expanded include is another, after
 * its parent. */
typedef struct model_scope {
    const char *name;                              /* in full: "outer.inner"; null for scope 0 */
    uint32_t parent;                               /* MODEL_NONE for scope 0 */
    double position[3], rotation[3], scale, delay; /* from [include]; 0, 0, 1, 0 for scope 0 */
    uint64_t seed;                                 /* the rest from the file's own [effect] */
    double effect_scale, prewarm;
    bool flat; /* dimensions = 2 */
} model_scope;

typedef struct model {
    mote_settings settings; /* duration is 0 unless the file gives it; `endless` and `settled` are
                               left for the simulation to work out */
    uint32_t emitter_count, force_count, collider_count, scope_count;
    const model_emitter *emitters; /* in drawing order: an include's stand where it does */
    const model_force *forces;
    const model_collider *colliders;
    const model_scope *scopes;
} model;

#endif
