/* The loops over particles. Each file of kernels/ is compiled once for each instruction set, and an
 * instance calls them through one of these tables. None allocates, and calls on different blocks
 * may run at once. */
#ifndef MOTE_SIM_KERNELS_KERNELS_H
#define MOTE_SIM_KERNELS_KERNELS_H

#include "base/wide.h"
#include "sim/state/emitter.h"

enum { BIRTH_BATCH = 128 };

/* What is known of a particle before its own draws. */
typedef enum BirthField {
    BIRTH_LEAD,
    BIRTH_ID_LOW, /* this and the next three hold integers' bits */
    BIRTH_ID_HIGH,
    BIRTH_PLAIN_FIELDS,
    BIRTH_STRAND = BIRTH_PLAIN_FIELDS,
    BIRTH_CYCLE_KEY,
    BIRTH_PHASE,                      /* in the cycle */
    BIRTH_PLACE,                      /* of the emitter, in particle space */
    BIRTH_VELOCITY = BIRTH_PLACE + 3, /* of the emitter */
    BIRTH_COLOR = BIRTH_VELOCITY + 3, /* of the parent */
    BIRTH_EVEN = BIRTH_COLOR + 3, /* three shares that stand for draws, with `placement = even` */
    BIRTH_EVEN_MARGIN = BIRTH_EVEN + 3, /* half the gap between the first shares of a burst */
    BIRTH_FIELDS
} BirthField;

typedef struct BirthBatch {
    uint32_t count;
    bool has_source; /* if not, only the plain fields are there */
    float fields[BIRTH_FIELDS][BIRTH_BATCH + WIDE_PADDING];
} BirthBatch;

/* How an emitter's particles are seen. */
typedef struct Sight {
    const Emitter *source;
    Moment when;
    FloatPose to_world;
    float carried_velocity[3]; /* of a local emitter, in the world */
    mote_view view;
} Sight;

typedef struct Bounds {
    float low[3], high[3];
} Bounds;

/* Appends `count` of a batch's births, from number `first` on, to a block with room for them. The
 * births that follow them fill the rest of the last vector. */
typedef void SpawnKernel(const Emitter *source, const BirthBatch *births, uint32_t first,
                         uint32_t count, Block *to, int64_t tick);

/* Brings the particles from lane `first` on up to `tick`. Only some emitters need it. */
typedef void MoveKernel(const Emitter *source, const Block *particles, uint32_t first,
                        bool are_newborn, int64_t tick);

/* Restarts closed-form motion from `tick`, so that it can go on under other forces. */
typedef void AnchorKernel(const Emitter *source, const Block *particles, int64_t tick);

/* Adds the positions at `tick` to the trails. */
typedef void TrailKernel(const Emitter *source, const Block *particles, int64_t tick,
                         const FloatPose *to_scope);

/* Lists the lanes from `first` on that died during `tick`, and returns how many. Adds those still
 * alive at its end to `survivors`. */
typedef uint32_t ReapKernel(const Emitter *source, const Block *particles, uint32_t first,
                            int64_t tick, uint16_t *lanes, size_t *survivors);

/* Counts the living, and with `trails` also the dead whose trails remain. */
typedef uint32_t CountKernel(const Emitter *source, const Block *particles, Moment when,
                             bool trails);

/* Removes, in order, those of which nothing was left at `tick`. */
typedef void SweepKernel(const Emitter *source, Block *particles, int64_t tick);

/* Writes the visible sprites of some blocks from place `at` on, a multiple of WIDE_PADDING, and
 * returns how many. It may write up to WIDE_PADDING places more. */
typedef size_t SpriteKernel(const Sight *seen, const Block *blocks, size_t block_count,
                            const SpriteBuffer *to, size_t at);

/* Grows a box around the live sprites. */
typedef void BoundsKernel(const Sight *seen, const Block *particles, Bounds *box);

typedef struct Kernels {
    const char *name;
    uint32_t lanes;
    SpawnKernel *spawn;
    MoveKernel *move;
    AnchorKernel *anchor;
    TrailKernel *lay_trail;
    ReapKernel *reap;
    CountKernel *count;
    SweepKernel *sweep;
    SpriteKernel *sprites;
    BoundsKernel *bound;
} Kernels;

/* The widest set that is both allowed and present. */
const Kernels *kernels_choose(mote_simd widest);

#define KERNELS_DECLARE(set)                                                                       \
    SpawnKernel WIDE_JOIN(spawn, set);                                                             \
    MoveKernel WIDE_JOIN(move, set);                                                               \
    AnchorKernel WIDE_JOIN(anchor, set);                                                           \
    TrailKernel WIDE_JOIN(lay_trail, set);                                                         \
    ReapKernel WIDE_JOIN(reap, set);                                                               \
    CountKernel WIDE_JOIN(count, set);                                                             \
    SweepKernel WIDE_JOIN(sweep, set);                                                             \
    SpriteKernel WIDE_JOIN(sprites, set);                                                          \
    BoundsKernel WIDE_JOIN(bound, set)

KERNELS_DECLARE(plain);
KERNELS_DECLARE(baseline);
KERNELS_DECLARE(avx2);
KERNELS_DECLARE(avx512);

#endif
