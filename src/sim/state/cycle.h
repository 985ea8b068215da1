/* When births are due. An emitter's clock runs through cycles; a cycle's births come in runs.
 *
 * Nothing here counts as it goes: how many births lie before a time is a function of that time, so
 * any stretch of time can be asked about on its own. Times are seconds on the clock, which starts
 * with the emitter's scope, or with the event that triggers a child. */
#ifndef MOTE_SIM_STATE_CYCLE_H
#define MOTE_SIM_STATE_CYCLE_H

#include "effect/model.h"
#include "plan/clock.h"

/* What can cause a birth. A particle's id is a hash of its cause, plus its index in that. */
typedef enum BirthCause {
    CAUSE_RATE,
    CAUSE_PATH,
    CAUSE_CARRIED, /* the distance that a host or a parent moves the emitter */
    CAUSE_TOP_UP,
    CAUSE_RESPAWN,
    CAUSE_HOST,
    CAUSE_BURST /* and upwards, one for each burst */
} BirthCause;

typedef struct Cycle {
    uint64_t origin; /* a hash of what started the clock; 0 without a parent */
    uint64_t index;
    uint64_t hash;            /* of those two */
    uint32_t key;             /* for this cycle's draws */
    double start, next_start; /* the second is INFINITY if it does not loop */
    double delay, duration, rate, rate_per_distance;
} Cycle;

/* What the functions below need to know of the emitter. */
typedef struct Timing {
    const ModelEmitter *model;
    uint32_t key;
    double endless_duration; /* what `duration = forever` stands for */
} Timing;

/* Whether births can come at any time in a cycle, rather than only in its bursts. */
static inline bool cycle_flows(const ModelEmitter *source) {
    return source->rate.most > 0 || source->rate_per_distance.most > 0 || source->min_particles > 0;
}

/* The first cycle of a clock. */
Cycle cycle_first(const Timing *rules, uint64_t origin);

/* The same clock's cycle number `index`, known to begin at `start`. */
void cycle_resume(Cycle *now, const Timing *rules, uint64_t index, double start);

void cycle_next(Cycle *now, const Timing *rules);

/* Moves on to the last cycle that starts before `time`. It never goes back. */
void cycle_seek(Cycle *now, const Timing *rules, double time);

/* How many cycles that goes through one by one in some seconds: none if their length is fixed. */
double cycle_seek_steps(const ModelEmitter *source, double seconds);

/* How far through the cycle a time is, from 0 to 1. */
double cycle_phase(const Cycle *now, double time);

static inline bool cycle_is_running(const Cycle *now, double time) {
    return time > now->start && time <= now->start + now->duration;
}

/* Births number `first` up to `end` of one cause, in order of time. */
typedef struct Run {
    uint64_t id; /* of birth 0 */
    uint64_t first, end;
    uint64_t group; /* how many there are in all, if they come at once; else 0 */

    /* Birth k comes at start + spacing * k; or, with a curve, at start + duration * x, where x is
     * where the area under the curve reaches spacing * k. */
    double start, spacing, duration;
    const Curve *shape;
} Run;

static inline double run_time(const Run *births, uint64_t index) {
    const double along = births->spacing * (double)(int64_t)index;
    return births->start +
           (births->shape ? births->duration * curve_find_area(births->shape, along) : along);
}

/* How many ticks before the time `now` a birth comes. */
static inline float run_lead(const Run *births, uint64_t index, double now, double tick_rate) {
    return lead_of((now - run_time(births, index)) * tick_rate);
}

typedef void RunVisitor(void *context, const Cycle *now, const Run *births);

/* Visits the runs of births from time `from` up to, but not including, `to`. `now` must be the last
 * cycle that starts before `from`, or the first. */
void cycle_each_run(const Cycle *now, const Timing *rules, double from, double to,
                    RunVisitor *visit, void *context);

/* Whether a clock has births from `time` on. */
bool cycle_has_more(const Cycle *now, const ModelEmitter *source, double time);

/* Counts births by distance: birth k comes when the distance times the rate first exceeds k. */
typedef struct Odometer {
    uint64_t births;
    double advance; /* how far `births` is ahead of that product: from 0 up to 1 */
} Odometer;

/* The births from being carried at a steady `speed` between two times. */
Run cycle_carry(const Cycle *now, Odometer *travelled, double speed, double from, double to);

/* A clock that an event has started, at a fixed place in scope space. */
typedef struct PrivateCycle {
    Cycle now;
    int64_t tick; /* of the event */
    float lead;
    float place[3], velocity[3], color[3];
} PrivateCycle;

#endif
