/* The simulation's loops over particles. Each file of this folder is compiled once for each
 * instruction set, and an instance calls them through one table. None allocates, and calls on
 * different blocks may run at once, except to move an emitter that meets the level (level.h). */
#ifndef MOTE_SIM_KERNELS_KERNELS_H
#define MOTE_SIM_KERNELS_KERNELS_H

#include "base/wide/simd.h"
#include "sim/kernels/forces/force.h"

/* What is known of a particle before it draws its attributes. */
typedef enum BirthField {
    BIRTH_LEAD,
    BIRTH_ID_LOW, /* this and the next three hold integers' bits */
    BIRTH_ID_HIGH,
    BIRTH_STRAND,
    BIRTH_CYCLE_KEY,
    BIRTH_PHASE,                         /* in the cycle */
    BIRTH_POSITION,                      /* of the emitter, in particle space */
    BIRTH_VELOCITY = BIRTH_POSITION + 3, /* of the emitter */
    BIRTH_COLOR = BIRTH_VELOCITY + 3,    /* of the parent */
    BIRTH_EVEN = BIRTH_COLOR + 3, /* three shares that replace random ones: `placement = even` */
    BIRTH_EVEN_MARGIN = BIRTH_EVEN + 3, /* half the gap between the first shares of a burst */

    /* The rest are queued only where the plan's family has a use for them. */
    BIRTH_COMMON_FIELDS,
    BIRTH_AXES = BIRTH_COMMON_FIELDS, /* from here to the alpha they are an Inheritance */
    BIRTH_PARENT_SIZE = BIRTH_AXES + 6,
    BIRTH_PARENT_ALPHA,
    BIRTH_MOUNT, /* that it rides on */
    BIRTH_TAPED, /* its number on a loop's tape, from 1; otherwise 0 */
    BIRTH_FIELDS
} BirthField;

typedef struct Birth {
    float fields[BIRTH_FIELDS];
} Birth;

_Static_assert(sizeof(Inheritance) == (BIRTH_MOUNT - BIRTH_AXES) * sizeof(float),
               "it is copied whole");

static inline BirthField birth_field_count(const EmitterPlan *plan) {
    const bool has_more =
        plan->family.rides || plan->family.carries || plan_inherits_at_birth(plan);
    return has_more ? BIRTH_FIELDS : BIRTH_COMMON_FIELDS;
}

static inline void birth_shift_strand(Birth *birth, uint32_t by) {
    uint32_t strand;
    memcpy(&strand, &birth->fields[BIRTH_STRAND], sizeof strand);
    strand += by;
    memcpy(&birth->fields[BIRTH_STRAND], &strand, sizeof strand);
}

enum { BIRTH_QUEUE_LENGTH = 128 };

/* Births that wait to be spawned, with an array for each field. */
typedef struct BirthQueue {
    uint32_t count;
    bool is_plain; /* only their leads and ids are there */
    float fields[BIRTH_FIELDS][BIRTH_QUEUE_LENGTH + WIDE_PADDING];
} BirthQueue;

/* Appends `count` of a queue's births, from number `first` on, to a block with room for them. The
 * births that follow them fill the rest of the last vector. */
typedef void SpawnKernel(const Emitter *emitter, const BirthQueue *queue, uint32_t first,
                         uint32_t count, Block *block, int64_t tick);

/* Brings the particles from lane `first` on up to `tick`, where emitter_moves holds. */
typedef void MoveKernel(const Emitter *emitter, const Block *block, uint32_t first,
                        bool are_newborn, int64_t tick);

/* Restarts closed-form motion from `tick`, so that it can go on under other forces. */
typedef void AnchorKernel(const Emitter *emitter, const Block *block, int64_t tick);

/* Adds the positions at `tick` to the trails. */
typedef void TrailKernel(const Emitter *emitter, const Block *block, int64_t tick,
                         const FloatPose *to_scope);

/* Lists the lanes from `first` on that died during `tick`, and returns how many. Adds those still
 * alive at its end to `survivors`. */
typedef uint32_t DeathKernel(const Emitter *emitter, const Block *block, uint32_t first,
                             int64_t tick, uint16_t *dead, size_t *survivors);

/* Counts the living, and with `trails` also the dead whose trails remain. */
typedef uint32_t CountKernel(const Emitter *emitter, const Block *block, Moment when, bool trails);

/* Removes the particles of which nothing was left at `tick`, and keeps the rest in order. */
typedef void SweepKernel(const Emitter *emitter, Block *block, int64_t tick);

SpawnKernel WIDE_NAME(kernel_spawn);
MoveKernel WIDE_NAME(kernel_move);
AnchorKernel WIDE_NAME(kernel_anchor);
TrailKernel WIDE_NAME(kernel_lay_trail);
DeathKernel WIDE_NAME(kernel_find_deaths);
CountKernel WIDE_NAME(kernel_count);
SweepKernel WIDE_NAME(kernel_sweep);

typedef struct Kernels {
    uint32_t lanes;
    SpawnKernel *spawn;
    MoveKernel *move;
    AnchorKernel *anchor;
    TrailKernel *lay_trail;
    DeathKernel *find_deaths;
    CountKernel *count;
    SweepKernel *sweep;
    const ForceKind *const *forces; /* by ForceType */
} Kernels;

SIMD_TABLE_LOOKUP(Kernels, sim_kernels)

#endif
