/* Straight-line curves over 0 to 1. Their keys live in the job's memory; if that runs out, a
 * curve has none, and the job has failed. */
#ifndef MOTE_APP_IMPORT_COMMON_POLYLINE_H
#define MOTE_APP_IMPORT_COMMON_POLYLINE_H

#include "app/import/common/interval.h"
#include "app/import/common/job.h"

enum { POLYLINE_CHANNELS = 3 };

typedef struct PolylineKey {
    double at;
    double value[POLYLINE_CHANNELS];
} PolylineKey;

/* At least one key, in order, from 0 on; two at one place make a jump. Flat after the last. */
typedef struct Polyline {
    size_t count;
    PolylineKey *keys;
} Polyline;

Polyline polyline_flat(ImportJob *job, double value);

/* The curve that libGDX plays for these keys, even if they are out of order or outside 0 to 1: at
 * each place, the line through the first later key and the one before that in the list. */
Polyline polyline_from_lists(ImportJob *job, const double *times, const double *values,
                             size_t count, size_t channels);

/* Of the first channel, over 0 to 1. */
double polyline_at(Polyline shape, double at);
Interval polyline_range(Polyline shape);
double polyline_mean(Polyline shape);

/* One channel: offset + factor * value, and at least `floor`. */
Polyline polyline_mapped(ImportJob *job, Polyline shape, double offset, double factor,
                         double floor);

/* Whether it is a single straight line from 0 to 1. */
bool polyline_is_straight(Polyline shape);

bool polyline_same(Polyline first, Polyline second);

/* The part from `from` on, stretched back over 0 to 1. */
Polyline polyline_from(ImportJob *job, Polyline shape, double from);

/* Two channels: the first of each, with a key wherever either has one. */
Polyline polyline_paired(ImportJob *job, Polyline first, Polyline second);

#endif
