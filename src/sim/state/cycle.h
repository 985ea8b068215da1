/* When births are due. An emitter's clock runs through cycles, and a cycle's births come in series.
 *
 * Nothing here counts as it goes: how many births lie before a time is a function of that time, so
 * any interval can be asked about on its own. Times are seconds on the clock, which starts with the
 * emitter's scope, or with the event that triggers a child. */
#ifndef MOTE_SIM_STATE_CYCLE_H
#define MOTE_SIM_STATE_CYCLE_H

#include "plan/plan.h"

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
    uint32_t key;             /* for this cycle's random numbers */
    double start, next_start; /* the second is INFINITY if it does not loop */
    double delay, duration, rate, rate_per_distance;
} Cycle;

/* What the functions below need to know of the emitter. */
typedef struct CycleRules {
    const TimingPlan *timing;
    uint32_t key;
    double endless_duration; /* what `duration = forever` stands for */
} CycleRules;

/* The first cycle of a clock. */
Cycle cycle_first(const CycleRules *rules, uint64_t origin);

/* Goes to the same clock's cycle number `index`, which is known to begin at `start`. */
void cycle_resume(Cycle *cycle, const CycleRules *rules, uint64_t index, double start);

void cycle_next(Cycle *cycle, const CycleRules *rules);

/* Moves on to the last cycle that starts before `time`. It never goes back. */
void cycle_seek(Cycle *cycle, const CycleRules *rules, double time);

/* Moves back to that cycle or an earlier one, if the time is past. */
void cycle_rewind(Cycle *cycle, const CycleRules *rules, double time);

/* How far through the cycle a time is, from 0 to 1. */
double cycle_phase(const Cycle *cycle, double time);

static inline bool cycle_is_running(const Cycle *cycle, double time) {
    return time > cycle->start && time <= cycle->start + cycle->duration;
}

/* Whether a clock has births from `time` on. */
bool cycle_has_more(const Cycle *cycle, const TimingPlan *timing, double time);

/* Births number `first` up to `end` of one cause, in order of time. */
typedef struct BirthSeries {
    uint64_t id; /* of birth 0 */
    uint64_t first, end;
    uint64_t group; /* how many there are in all, if they come at once; else 0 */

    /* Birth k comes at start + spacing * k; or, with a curve, at start + duration * x, where x is
     * where the area under the curve reaches spacing * k. */
    double start, spacing, duration;
    const Curve *curve;
} BirthSeries;

static inline BirthSeries series_at_once(uint64_t id, uint64_t count, double time) {
    return (BirthSeries){.id = id, .end = count, .group = count, .start = time};
}

static inline double series_time(const BirthSeries *series, uint64_t index) {
    const double along = series->spacing * (double)(int64_t)index;
    return series->start +
           (series->curve ? series->duration * curve_find_area(series->curve, along) : along);
}

/* How many ticks before the time `now` a birth comes. */
static inline float series_lead(const BirthSeries *series, uint64_t index, double now,
                                double tick_rate) {
    return clock_lead((now - series_time(series, index)) * tick_rate);
}

typedef void SeriesVisitor(void *context, const Cycle *cycle, const BirthSeries *series);

/* Visits the births from time `from` up to, but not including, `to`. `cycle` must be the last that
 * starts before `from`, or the first. */
void cycle_each_series(const Cycle *cycle, const CycleRules *rules, double from, double to,
                       SeriesVisitor *visit, void *context);

/* Counts births by distance: birth k comes when the distance times the rate first exceeds k. */
typedef struct Odometer {
    uint64_t births;
    double advance; /* how far `births` is ahead of that product: from 0 up to 1 */
} Odometer;

/* The births that being carried at a steady `speed` between two times gives. */
BirthSeries cycle_carry(const Cycle *cycle, Odometer *odometer, double speed, double from,
                        double to);

/* What a child that does not ride can take from its parent at birth, beside a place and a colour.
 */
typedef struct Inheritance {
    float axes[2][3]; /* where the parent's x and y point */
    float size, alpha;
} Inheritance;

/* A child emitter's clock, which one event of a parent particle started. */
typedef struct PrivateCycle {
    Cycle cycle;
    Moment event;
    float position[3], velocity[3]; /* of the event, in the child's particle space */
    float color[3];
    Inheritance inheritance;
} PrivateCycle;

#endif
