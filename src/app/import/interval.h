/* Uniform ranges: how every source format says that a value is random. */
#ifndef MOTE_APP_IMPORT_INTERVAL_H
#define MOTE_APP_IMPORT_INTERVAL_H

#include <math.h>
#include <stdbool.h>

/* `low` is never above `high`; a constant has them equal. */
typedef struct interval {
    double low, high;
} interval;

static inline interval interval_between(double first, double second) {
    return (interval){fmin(first, second), fmax(first, second)};
}

static inline interval interval_of(double value) {
    return (interval){value, value};
}

static inline interval interval_around(double middle, double reach) {
    return interval_between(middle - reach, middle + reach);
}

static inline double interval_middle(interval range) {
    return (range.low + range.high) / 2;
}

static inline double interval_reach(interval range) {
    return (range.high - range.low) / 2;
}

static inline bool interval_varies(interval range) {
    return range.high > range.low;
}

static inline bool interval_is(interval range, double value) {
    return range.low == value && range.high == value;
}

static inline interval interval_times(interval range, double factor) {
    return interval_between(range.low * factor, range.high * factor);
}

static inline interval interval_plus(interval range, double offset) {
    return (interval){range.low + offset, range.high + offset};
}

/* The sum of two draws. Exact unless both vary; then it has the right mean and variance. */
static inline interval interval_sum(interval first, interval second) {
    if (!interval_varies(first)) return interval_plus(second, first.low);
    if (!interval_varies(second)) return interval_plus(first, second.low);
    return interval_around(interval_middle(first) + interval_middle(second),
                           hypot(interval_reach(first), interval_reach(second)));
}

/* The same draws, once they are clamped: the language lets a range, but no constant, reach past a
 * key's limits. */
static inline interval interval_within(interval range, double least, double most) {
    return range.high <= least ? interval_of(least) : range.low >= most ? interval_of(most) : range;
}

#endif
