/* A plan is all that the simulation knows of an effect: its keys, and what can be worked out from
 * them before any particle is born.
 *
 * It is flat, immutable data that outlives the model it was made from. Only what has no fixed size
 * (curves, alternatives, bursts, lists and names) lies apart, in the plan's arena. The instances of
 * an effect share one plan until one of them sets a parameter. Fields that are named after keys
 * keep the language's units. */
#ifndef MOTE_PLAN_PLAN_H
#define MOTE_PLAN_PLAN_H

#include "plan/attributes/precision.h"
#include "plan/clock.h"
#include "plan/look_table.h"
#include "plan/material.h"
#include "plan/streams.h"

/* A scope is one file: the main one, or an include. Each is simulated in its own axes and units,
 * and placed only when it is shown. */
typedef struct ScopePlan {
    Pose frame;        /* to the main file's world */
    bool is_in_place;  /* `frame` is the identity */
    bool is_2d;        /* dimensions = 2 */
    double start;      /* when its time 0 is, on the clock that includes the main file's prewarm */
    double shown_from; /* later than `start` by its own prewarm */
    uint64_t seed;     /* of it and the includes above it; the main file's is not part of it */
    const char *name;  /* in full; null for the main file */
} ScopePlan;

/* A force and a collider each have a copy of their keys, and the commonest again as floats. */
typedef struct ForcePlan {
    float strength, position[3], axis[3]; /* the axis has length 1 */
    float inverse_radius;                 /* 0: unlimited */
    const ScopePlan *scope;
    ModelForce keys;
} ForcePlan;

typedef struct ColliderPlan {
    float position[3], normal[3], half_size[3], radius, bounce, friction, spin_friction;
    bool is_2d;
    FloatPose to_axes; /* turns a direction into a box's own axes; a file's boxes need no turn */
    uint64_t tag;      /* the host's, or 0 */
    ModelCollider keys;
} ColliderPlan;

/* When an emitter's particles are born. The random values are drawn once a cycle. */
typedef struct TimingPlan {
    bool loop;
    bool flows;            /* births can come at any time in a cycle, not only in its bursts */
    bool has_fixed_period; /* all of its cycles and gaps are equally long */
    uint32_t burst_count;
    const ModelBurst *bursts;
    const Curve *rate_over_cycle, *life_over_cycle;
    const Curve *path, *path_pace;       /* the second is the speed along the first */
    double min_particles, max_particles; /* the second may be INFINITY */
    double kept_share; /* of the births that its rates and bursts ask for; 1 unless thinned */
    RandomNumber rate, rate_per_distance, delay, duration, loop_gap;
} TimingPlan;

/* Where they are born, and which way they leave. The sizes are attributes. */
typedef struct ShapePlan {
    EmitterShape kind;
    EmitterDirection aim;
    bool on_edge, even;
    bool looks_outward; /* their direction or their facing does */
    bool tints;         /* they take the image's colour */
    bool marks_births;  /* their looks take something from their place:
                           sim/kernels/birth/birthplace.h */
    const Curve *radius_over_cycle, *length_over_cycle, *box_size_over_cycle;
    ShapeSource source;
} ShapePlan;

/* Each track has an `_ease` and an `_over_life`, and gravity and the forces have one curve each. */
enum { MOST_MOTION_CURVES = 2 * MOTION_TRACK_COUNT + 2 };

/* What their motion calls for. */
typedef struct MotionPlan {
    bool is_stepped;   /* it has no closed form */
    bool is_pushed;    /* there is an acceleration beside gravity and drag */
    bool thrusts;      /* the launch speed or angle changes over life */
    bool eases_thrust; /* by a curve, so that the change is no steady push */
    bool has_centre;   /* they move about the point where the emitter was at their birth */
    bool is_plain;     /* no attribute changes a step, other than through gravity, drag and push */
    bool has_curves;   /* a curve over life changes it */
    bool drifts, has_wind, can_be_killed;
    bool steps_spin;     /* their spin has no closed form either */
    bool steps_tumble;   /* nor has their tumble */
    bool brakes_turning; /* a collider takes from their spin or tumble */
    bool scatters, has_goal;
    bool is_displaced; /* by either of those, or by riding: see sim/kernels/place.h */
    const Curve *scatter_over_life, *goal_ease;
    IndexList forces, colliders; /* indices into the effect's lists */
    const ColliderPlan *all_colliders;
    const Curve *gravity_over_life, *forces_over_life; /* null if there is nothing to multiply */

    /* The curves on motion that jump or nearly do. A step is cut at their keys. */
    uint32_t sharp_curve_count;
    const Curve *sharp_curves[MOST_MOTION_CURVES];
} MotionPlan;

/* How they are drawn. */
typedef struct LookPlan {
    uint32_t streams;     /* a bit for each Stream that its sprites fill */
    bool has_edges;       /* its sprites are not upright squares that face the camera */
    bool needs_full_look; /* an attribute changes their size or colour beyond a look table */
    bool nearest, frame_blend, connect;
    bool is_undrawn;       /* it is not `visible`, or the host cannot draw it */
    bool has_pivot;        /* without it, a mesh's origin sits on its particle */
    bool has_flat_ribbons; /* they lie across `trail_facing`, and do not face the camera */
    Precision precision;
    mote_blend blend;
    EmitterFacing facing;
    NormalSource normal_source;
    EmitterSort sort;
    uint32_t layer, next_in_layer; /* emitters' indices or MODEL_NONE; `layer` is its first */
    uint32_t sheet_columns, sheet_rows;
    float mirror;
    const mote_texture *texture, *trail_texture;
    const MaterialPlan *material, *trail_material; /* null for plain sprites and ribbons */
    MeshChoice meshes;
    const Curve *trail_width_over_length, *trail_alpha_over_length, *trail_color_over_length;
} LookPlan;

/* Which emitters cause its births, and which it causes. Any index may be MODEL_NONE. */
typedef struct FamilyPlan {
    uint32_t parent, respawn, first_child, next_sibling;
    EmitterTrigger trigger;
    uint32_t follower_count; /* of its children with `trigger = alive` */
    uint32_t follower_index; /* its own place among its parent's followers */
    bool inherit_color, inherit_rotation, inherit_size, inherit_alpha;
    bool rides;         /* `space = local` with `trigger = alive` */
    bool carries;       /* some child rides */
    bool passes_turn;   /* some child has `inherit_rotation` */
    bool has_listeners; /* it has a child or a respawn */
    bool needs_deaths;  /* each tick must find which of its particles died in it */
} FamilyPlan;

/* In any w seconds there are at most base + rate * w births, and at most `total`. */
typedef struct BirthBound {
    double base, rate, total;
} BirthBound;

/* The most that an emitter can do; see forecast.h. Times are in seconds, on the clock that includes
 * the prewarm, and any may be INFINITY. */
typedef struct Forecast {
    double life; /* the longest */
    double life_with_trail;
    double span;                    /* from the start of its clock to its last scheduled birth */
    double first_birth, last_birth; /* however caused */
    BirthBound births;
    BirthBound respawned; /* the chains of respawns that lead into it */
    bool is_respawned;    /* some emitter's `respawn` names it */
    bool recycles;        /* respawns can go round through it for ever */
    double cycles;        /* how many private cycles run at once */
    double population;
    double quiet_from; /* after this, a tick has nothing to do for it */
    double horizon;    /* a birth longer ago than this has no effect on the present */
} Forecast;

typedef struct EmitterPlan {
    const char *name; /* in full: "include.emitter" */
    uint64_t name_hash;
    const ScopePlan *scope;
    uint64_t revised_in; /* the latest revision to change more than its forecast and scope */
    double tick_rate;
    double stands_for;  /* how many particles of the whole effect each one is; 1 unless thinned */
    double life_limit;  /* above 0: a loop ends any life at this age, which none was seen to near */
    float loop_seconds; /* 0 unless the instance loops */
    uint32_t per_cycle; /* PerCycleKey bits */
    uint32_t sweep_ticks;       /* how long the dead may take up room */
    uint32_t first_sweep_ticks; /* a new block holds no dead for at least its shortest life */
    bool is_2d;
    bool is_local; /* a rider takes this from the first of its ancestors that does not ride */
    bool has_plain_births;      /* they need nothing from their cycle but an id and a time */
    bool uses[ATTRIBUTE_COUNT]; /* whether each attribute can be other than 0 */
    FamilyPlan family;
    MotionPlan motion;
    LookPlan look;
    ShapePlan shape;
    TimingPlan timing;
    Attributes attributes;
    Forecast forecast;
    ColumnLayout layout; /* the least that it needs, until a host moves or steers it */
    LookTable look_table;
} EmitterPlan;

typedef struct EffectPlan {
    Arena memory;
    struct Stock *stock; /* its meshes and tables; null in a copy */
    mote_settings settings;
    double tick_rate;
    int64_t loop_ticks; /* 0: no loop */
    double prewarm;
    int64_t first_tick; /* nothing is born in it or before it */
    uint32_t emitter_count, force_count;
    bool writes_depth; /* some material does */
    bool has_riders;
    EmitterPlan *emitters; /* in drawing order */
    ForcePlan *forces;
    uint32_t *by_depth; /* the emitters' indices, each parent before its children */

    /* For reviser.h. */
    const Model *model;          /* that it was made from; null unless it can start a lineage */
    struct PlanLineage *lineage; /* null unless it is a revision */
    uint64_t revision;           /* its number in that */
    size_t borrowers;            /* the lineages that it has started, and that still last */
} EffectPlan;

static inline bool plan_has_parent(const EmitterPlan *plan) {
    return plan->family.parent != MODEL_NONE;
}

/* Whether it takes its parent's turn, size or alpha once, at birth. */
static inline bool plan_inherits_at_birth(const EmitterPlan *plan) {
    const FamilyPlan *family = &plan->family;
    return !family->rides &&
           (family->inherit_rotation || family->inherit_size || family->inherit_alpha);
}

/* Whether its stored directions are in its parent's axes, which go on turning. */
static inline bool plan_turns_with_parent(const EmitterPlan *plan) {
    return plan->family.rides && plan->family.inherit_rotation;
}

/* Whether each particle keeps the x and y axes that it had at birth. */
static inline bool plan_keeps_axes(const EmitterPlan *plan) {
    return plan->look.meshes.count > 0 || plan->family.inherit_rotation || plan->family.passes_turn;
}

/* Whether the place where a particle died can go on moving. */
static inline bool plan_moves_its_dead(const EmitterPlan *plan) {
    return plan->is_local || plan->family.rides || plan->motion.has_goal;
}

static inline bool plan_steps_turning(const EmitterPlan *plan) {
    return plan->motion.steps_spin || plan->motion.steps_tumble;
}

/* Whether it keeps count of how many repeats of a texture each trail has laid. */
static inline bool plan_measures_trails(const EmitterPlan *plan) {
    return !plan->look.connect && material_has_value(plan->look.trail_material, MOTE_VALUE_REPEATS);
}

#endif
