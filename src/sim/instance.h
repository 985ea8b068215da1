/* What mote.h calls an instance: a simulation, the effect and parameters that it runs, and the
 * memory that batch/ fills to draw it. */
#ifndef MOTE_SIM_INSTANCE_H
#define MOTE_SIM_INSTANCE_H

#include "sim/time/simulation.h"

/* The streams of one emitter's sprites. */
typedef struct SpriteBuffer {
    float *streams[STREAM_COUNT]; /* those in use lie `capacity` apart; the rest are null */
    size_t capacity;
    uint32_t present;     /* a bit for each stream in use */
    uint32_t value_count; /* the rows of STREAM_MATERIAL */
    void *memory;
} SpriteBuffer;

/* The quads of one emitter's ribbons. */
typedef struct QuadBuffer {
    Array corners; /* four mote_vertex to an item; it counts those of a sorted buffer */
    Array values;  /* float: the material's, for each corner in turn */
} QuadBuffer;

/* The arrays of one emitter's strips, in the order in which they lie in memory. */
typedef enum StripArray {
    STRIP_POSITION,
    STRIP_RIGHT = STRIP_POSITION + 3,
    STRIP_ALONG = STRIP_RIGHT + 3,
    STRIP_COLOR,
    STRIP_ALPHA,
    STRIP_INTENSITY,
    STRIP_RGB,
    STRIP_ARRAY_COUNT = STRIP_RGB + 3
} StripArray;

typedef struct EmitterBuffers {
    bool is_hidden;
    float scale; /* the world's size of its file's unit, when it was last drawn */
    SpriteBuffer sprites;
    QuadBuffer quads, sorted_quads;
    Array quad_depths; /* float, where the quads are sorted by them */
    Array strips;      /* an item is a float of each StripArray, and they lie `capacity` apart */
    uint32_t trail_point_room; /* what TrailScratch has needed so far */
} EmitterBuffers;

/* The instance only owns these, and frees them. */
typedef struct DrawBuffers {
    EmitterBuffers *emitters;
    Array batches; /* mote_batch */

    /* Scratch. An array counts its room in items, so each holds only one type. */
    Array parts, items;
    Array sort_space;   /* uint32_t */
    Array strand_space; /* SortEntry */
    Array tracer_space; /* float */
    bool allows_strips;
} DrawBuffers;

struct mote_instance {
    DrawBuffers buffers;
    Simulation simulation;
    mote_effect *effect;
    Array overrides;                 /* ParameterOverride */
    mote_allocator handle_allocator; /* of this struct itself, which a swap does not replace */
};

/* Starts again with any effect and ParameterOverride list, at the same time and with the same
 * inputs. On failure nothing changes. It takes over `plan`, which is null or the plan for those. */
mote_status instance_rebuild(mote_instance *instance, const mote_effect *effect,
                             const Array *overrides, EffectPlan *plan);

/* This is mote_restart, by way of a new instance. On failure nothing changes. */
mote_status instance_remake(mote_instance *instance, uint64_t seed,
                            const mote_placement *placement);

#endif
