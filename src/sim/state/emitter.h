/* One emitter of a running instance.
 *
 * Three spaces matter. An emitter's particles are stored in its *particle space*. For world-space
 * emitters that is *scope space*: the axes and units of the file that defines it, fixed where the
 * instance began. Local emitters store positions relative to themselves. *File space* is where the
 * file's numbers hold: scope space, moved and turned by the host. */
#ifndef MOTE_SIM_STATE_EMITTER_H
#define MOTE_SIM_STATE_EMITTER_H

#include "plan/plan.h"
#include "sim/state/cycle.h"
#include "sim/state/pool.h"
#include "sim/turbulence.h"

/* The arrays of mote_batch, in the order that a sprite buffer holds them. */
typedef enum SpriteArray {
    SPRITE_X,
    SPRITE_Y,
    SPRITE_Z,
    SPRITE_SIZE,
    SPRITE_RIGHT,
    SPRITE_UP = SPRITE_RIGHT + 3,
    SPRITE_COLOR = SPRITE_UP + 3,
    SPRITE_ALPHA,
    SPRITE_INTENSITY,
    SPRITE_FRAME,
    SPRITE_ARRAYS
} SpriteArray;

typedef struct SpriteBuffer {
    float *arrays[SPRITE_ARRAYS]; /* those in use lie `capacity` apart; the rest are null */
    size_t capacity;
    size_t count;     /* of a sorted buffer */
    uint32_t present; /* a bit for each array */
    void *memory;
} SpriteBuffer;

/* A particle that died in this tick, and how many ticks before its end. */
typedef struct Death {
    Seat place;
    float lead;
} Death;

typedef struct Emitter {
    const Plan *plan;
    const ModelEmitter *model;
    Pool particles;
    uint32_t key; /* of its random draws: from the seed and its name */
    float tick_rate;

    bool is_anchored; /* if not, stored motion starts from each particle's birth */
    bool is_steered;
    bool is_carried; /* the host has moved file space away from its particle space */
    bool is_hidden;
    int64_t anchor_tick;
    int64_t wake_tick; /* a seek skips its births before this: they could not matter */

    /* This tick. */
    Seat first_newborn;
    Seat first_unheard; /* the first whose events its listeners have not had */
    size_t deaths_heard;
    float last_lead;
    bool newborn_are_unsorted, vacancies_are_unsorted;
    size_t room;      /* under max_particles, for births at any time in the tick */
    size_t survivors; /* alive at the tick's end, so far */

    Cycle clock; /* of an emitter with no parent, at the start of the tick */
    Odometer travelled;
    uint64_t dropped, over_limit;
    Array cycles;    /* PrivateCycle, in the order they began */
    Array respawns;  /* those waiting to be born here */
    Array deaths;    /* death, in the order of the pool */
    Array vacancies; /* float: leads of this tick's deaths not yet refilled, the earliest last */

    SpriteBuffer sprites, sorted_sprites;
    Array ribbons, sorted_ribbons; /* four mote_vertex to an item */

    /* The host's inputs and the path, as latched for this tick. */
    const Turbulence *fields; /* by force index */
    float steer_velocity[3], steer_gravity[3];
    Pose file_before, file_after;      /* file space in scope space, at the tick's two ends */
    FloatPose to_file;                 /* from particle space */
    FloatPose turn_before, turn_after; /* file space's axes in particle space */
} Emitter;

/* Whether each tick has to write to its particles. */
static inline bool emitter_moves(const Emitter *source) {
    return layout_is_stepped(source->particles.layout) || source->plan->steps_spin;
}

/* What one of its particles counts towards the instance's limit. */
static inline uint64_t emitter_weight(const Emitter *source) {
    return 1 + (uint64_t)source->particles.layout->trail_points;
}

#endif
