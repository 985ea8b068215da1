/* Time inside the simulation: whole ticks, and how far before a tick something happens.
 *
 * Tick n covers the times after tick n - 1, up to and including its own. To show a time between two
 * ticks, the simulation runs to the later one and looks back. */
#ifndef MOTE_PLAN_CLOCK_H
#define MOTE_PLAN_CLOCK_H

#include "base/geometry.h"

#define TICK_RATE 60.0

/* Seconds. What is due this close after a tick belongs to it, so that rounding cannot push a birth
 * at 0.3 s into the next one. */
#define CLOCK_SLACK 5e-10

/* An age this near a life has reached it, for the same reason: about two float roundings. */
#define NEARLY_ONE 0.9999997F

/* A particle keeps only the low half of its tick of birth, so it stops ageing here, at 207 days. */
enum { OLDEST_TICKS = 1 << 30 };

#define TICK_NEVER (INT64_MAX / 4)

typedef struct Moment {
    int64_t tick;
    float lead; /* ticks before it, from 0 up to but not including 1 */
} Moment;

/* Rounds to a ten-millionth of a tick, so that times which differ by rounding alone agree. */
static inline float clock_lead(double ticks) {
    return (float)((double)(int32_t)(clamp(ticks, 0, 0.9999999) * 1e7 + 0.5) * 1e-7);
}

static inline Moment moment_of(double ticks) {
    const double tick = ceil(clamp(ticks, -(double)TICK_NEVER, (double)TICK_NEVER) - 5e-8);
    return (Moment){(int64_t)tick, clock_lead(tick - ticks)};
}

static inline double moment_ticks(Moment when) {
    return (double)when.tick - when.lead;
}

#endif
