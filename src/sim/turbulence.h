/* Curl noise, as a sum of plane waves that each push across their own direction of travel.
 *
 * Such a wave is the curl of another, so the sum has no sources or sinks, and particles swirl
 * without bunching. It needs no lattice and no table look-up, and it evolves by sliding each wave,
 * which a loop can make periodic exactly. */
#ifndef MOTE_SIM_TURBULENCE_H
#define MOTE_SIM_TURBULENCE_H

#include "effect/model.h"

enum { TURBULENCE_WAVES = 12 };

typedef struct Wave {
    float number[3]; /* turns of phase for each unit along x, y and z */
    float push[3];   /* for a profile that peaks at 1/16 */
    float phase;     /* turns, in the middle of the present tick */
} Wave;

typedef struct Turbulence {
    Wave waves[TURBULENCE_WAVES];
    float reach; /* beyond this a float cannot hold a phase, so the field stops changing */
    double first_phase[TURBULENCE_WAVES];
    double phase_rate[TURBULENCE_WAVES]; /* turns a tick */
    int64_t loop_ticks;
} Turbulence;

struct Program;

/* The field of one force. Its root-mean-square length is 1. */
void turbulence_create(Turbulence *field, const struct Program *design, uint32_t force,
                       uint64_t seed);

void turbulence_set_tick(Turbulence *field, int64_t tick);

#endif
