/* Uniform ranges: how every source format says that a value is random. */
#ifndef MOTE_APP_IMPORT_COMMON_INTERVAL_H
#define MOTE_APP_IMPORT_COMMON_INTERVAL_H

#include "base/geometry.h"

/* `low` is never above `high`; a constant has them equal. */
typedef struct Interval {
    double low, high;
} Interval;

static inline Interval interval_between(double first, double second) {
    return (Interval){fmin(first, second), fmax(first, second)};
}

static inline Interval interval_of(double value) {
    return (Interval){value, value};
}

static inline Interval interval_around(double middle, double half_width) {
    return interval_between(middle - half_width, middle + half_width);
}

static inline double interval_middle(Interval range) {
    return (range.low + range.high) / 2;
}

static inline double interval_half_width(Interval range) {
    return (range.high - range.low) / 2;
}

static inline bool interval_varies(Interval range) {
    return range.high > range.low;
}

static inline bool interval_is(Interval range, double value) {
    return range.low == value && range.high == value;
}

static inline Interval interval_times(Interval range, double factor) {
    return interval_between(range.low * factor, range.high * factor);
}

static inline Interval interval_plus(Interval range, double offset) {
    return (Interval){range.low + offset, range.high + offset};
}

static inline Interval interval_at_least(Interval range, double least) {
    return (Interval){fmax(range.low, least), fmax(range.high, least)};
}

/* The sum of two draws. Exact unless both vary; then it has the right mean and variance. */
static inline Interval interval_sum(Interval first, Interval second) {
    if (!interval_varies(first)) return interval_plus(second, first.low);
    if (!interval_varies(second)) return interval_plus(first, second.low);
    return interval_around(interval_middle(first) + interval_middle(second),
                           hypot(interval_half_width(first), interval_half_width(second)));
}

/* Clamps a range that lies wholly outside the limits to a constant. The language clamps each draw
 * of any other range itself, but refuses a constant that is out of range. */
static inline Interval interval_within(Interval range, double least, double most) {
    return range.high <= least ? interval_of(least) : range.low >= most ? interval_of(most) : range;
}

#endif
