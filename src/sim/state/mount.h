/* What children take from their parent particles.
 *
 * A child that stays behind takes an Inheritance, once. One that rides keeps the number of a Mount,
 * which stands for its parent wherever that has moved in its pool, and outlives it. */
#ifndef MOTE_SIM_STATE_MOUNT_H
#define MOTE_SIM_STATE_MOUNT_H

#include "sim/state/pool.h"

/* A particle as it is shown at one moment, in its particle space. The rates are for a second. */
typedef struct Stance {
    float position[3], velocity[3];
    float axes[3][3]; /* its turn: where its x, y and z point */
    float turning[3]; /* in radians, about this vector */
    float size, growth;
    float alpha;
} Stance;

/* Both particles are there only in the tick in which a loop replaces an immortal with its copy. */
typedef struct Mount {
    Stance now;  /* at the moment that was last asked for: see sim/motion/riding.h */
    Stance last; /* at the end of the latest tick, or at the death */
    ParticleIndex elder, newborn; /* born before this tick, and in it */
    bool has_elder, has_newborn;
    bool is_used;       /* while the unused are being collected */
    uint32_t next_free; /* or MODEL_NONE */
} Mount;

/* A particle holds a mount's number as a float, which is exact up to here. */
enum { MOST_MOUNTS = 1 << 24, NO_MOUNT = -1 };

/* The mounts of one emitter's particles. Their numbers depend on history, so no result may. */
typedef struct MountTable {
    Array mounts;        /* Mount */
    uint32_t first_free; /* or MODEL_NONE */
} MountTable;

static inline Mount *mount_at(const MountTable *table, size_t number) {
    return (Mount *)table->mounts.items + number;
}

static inline void mount_table_clear(MountTable *table) {
    table->mounts.count = 0;
    table->first_free = MODEL_NONE;
}

#endif
