/* Piecewise linear curves over 0 to 1. Their keys live in the job's memory; if that runs out, a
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

/* The keys are in order from 0, and the curve is flat after them. Two at one place make a jump. */
typedef struct Polyline {
    size_t count;
    PolylineKey *keys;
} Polyline;

Polyline polyline_flat(ImportJob *job, double value);

/* The curve that libGDX plays for these keys, even if they are out of order or outside 0 to 1: at
 * each place, the line through the first later key and the one before that in the list. */
Polyline polyline_from_lists(ImportJob *job, const double *times, const double *values,
                             size_t count, size_t channels);

/* These three read the first channel. */
double polyline_at(Polyline curve, double at);
Interval polyline_range(Polyline curve);
double polyline_mean(Polyline curve);

/* Maps the first channel to offset + factor * value, and to at least `floor`. */
Polyline polyline_mapped(ImportJob *job, Polyline curve, double offset, double factor,
                         double floor);

/* Whether the curve is a single straight line from 0 to 1. */
bool polyline_is_straight(Polyline curve);

bool polyline_same(Polyline first, Polyline second);

/* The part from `from` on, rescaled to cover 0 to 1. */
Polyline polyline_from(ImportJob *job, Polyline curve, double from);

/* Joins two first channels into one curve, with a key wherever either has one. */
Polyline polyline_paired(ImportJob *job, Polyline first, Polyline second);

#endif
