/* Times a crowd's frames.
 *
 * Frames are timed in rounds, and each figure is the median of the rounds' means: a mean keeps work
 * that only some frames do, and a median drops the rounds that the machine disturbed. A round is
 * half a second of an endless effect, or the whole of a finite one. */
#ifndef MOTE_APP_CLI_COMMANDS_BENCH_ROUNDS_H
#define MOTE_APP_CLI_COMMANDS_BENCH_ROUNDS_H

#include "app/cli/commands/bench/crowd.h"
#include "app/system/graphics/shot.h"

enum { BENCH_FRAME_RATE = 60, BENCH_ENDLESS_FRAMES = 30 };

typedef struct Bench {
    Crowd crowd;
    Camera camera;
    double seconds;    /* about how long to measure for */
    mote_gl *renderer; /* null: frames end with their batches */
    RenderTarget target;
} Bench;

typedef enum Figure {
    PARTICLES, /* alive in a frame */
    NS_PER_PARTICLE,
    STEP_NS_PER_PARTICLE,
    BATCH_NS_PER_PARTICLE,
    MS_PER_FRAME, /* all of it, drawing included */
    FIGURE_COUNT
} Figure;

typedef struct Measurement {
    double figures[FIGURE_COUNT];
    size_t frames;
    size_t draw_calls, finishing_calls; /* the most in any frame */
} Measurement;

mote_status rounds_measure(const Bench *bench, Measurement *measurement);

#endif
