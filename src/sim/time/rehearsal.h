/* Finds out what the forecast can only bound, by playing a thinned copy of the effect for a few
 * million particle-steps. Keys cannot tell how soon a collider kills, how often particles bounce or
 * how many births a cap lets through. Each function can fail only with MOTE_ERROR_MEMORY. */
#ifndef MOTE_SIM_TIME_REHEARSAL_H
#define MOTE_SIM_TIME_REHEARSAL_H

#include "sim/time/simulation.h"

typedef struct ReplayRequest {
    const EffectPlan *plan;
    const Host *host;   /* whose placement and steering hold; may be null */
    double seconds;     /* to reach, on the clock that includes the prewarm */
    double limit;       /* of the instance's particles */
    bool skips_nothing; /* start from the very beginning */
} ReplayRequest;

/* In particle-steps. Both are INFINITY if the rehearsal tells nothing. */
typedef struct WorkEstimate {
    double in_all, last_tick;
} WorkEstimate;

/* The likely work of a replay. What lies beyond the rehearsal is taken to go on as it ended. */
mote_status rehearsal_estimate(const ReplayRequest *request, WorkEstimate *estimate);

/* Gives a `life_limit` to each emitter whose life is long or endless but whose particles are all
 * soon killed, and forecasts the effect again. The plan must not be a loop's. */
mote_status rehearsal_limit_lives(EffectPlan *effect);

#endif
