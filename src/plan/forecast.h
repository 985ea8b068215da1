/* What an effect can do at most, judged from its keys alone: how long it lasts, how many particles
 * it holds, how far back a seek has to start, and what that will cost. */
#ifndef MOTE_PLAN_FORECAST_H
#define MOTE_PLAN_FORECAST_H

#include "effect/model.h"

/* In any stretch of w seconds there are at most base + rate * w births, and at most `total`. */
typedef struct Flow {
    double base, rate, total;
} Flow;

/* Times are in seconds, on the clock that includes the prewarm. Any may be INFINITY. */
typedef struct Forecast {
    double life;                    /* the longest */
    double stay;                    /* the same, with the trail */
    double span;                    /* from the start of its clock to its last scheduled birth */
    double first_birth, last_birth; /* however caused */
    Flow births;
    Flow respawned;    /* the chains of respawns that lead into it */
    bool is_respawned; /* some emitter names it */
    bool recycles;     /* respawns can go round through it for ever */
    double cycles;     /* private cycles that run at once */
    double population;
    double quiet_from; /* after this, a tick has nothing to do for it */
    double horizon;    /* a birth longer ago than this has no effect on the present */
} Forecast;

/* A private cycle takes about as much memory as this many particles, and counts as that many. */
enum { PRIVATE_CYCLE_WEIGHT = 4 };

/* The cost of an emitter's tick beside its particles, and of a birth, in particle-steps. */
#define TICK_WORK 64.0
#define BIRTH_WORK 8.0

struct Program;

double longest_life(const ModelEmitter *source);

/* From the start of an emitter's clock to the end of its last cycle. */
double last_cycle_end(const ModelEmitter *source);

/* Fills in each plan's outlook, and the duration, `endless` and `settled` of the settings. */
void forecast_program(struct Program *design);

/* Whether an instance with this limit on particles could reach it. */
bool forecast_reaches_limit(const struct Program *design, double limit);

/* Where an emitter's births must resume for the state at `time` to be right. */
double forecast_replay_start(const struct Program *design, uint32_t emitter, double time,
                             bool reaches_limit);

#define FROM_AFRESH (-INFINITY)

/* The particle-steps that it takes to reach `time`, by running on from another or by a replay. */
double forecast_work(const struct Program *design, double from, double time, double limit);

#endif
