/* Straight-line curves over 0 to 1. Their keys live in the job's memory; if that runs out, a
 * curve has none, and the job has failed. */
#ifndef MOTE_APP_IMPORT_POLYLINE_H
#define MOTE_APP_IMPORT_POLYLINE_H

#include "app/import/interval.h"
#include "app/import/job.h"

enum { POLYLINE_CHANNELS = 3 };

typedef struct polyline_key {
    double at;
    double value[POLYLINE_CHANNELS];
} polyline_key;

/* At least one key, in order, from 0 on; two at one place make a jump. Flat after the last. */
typedef struct polyline {
    size_t count;
    polyline_key *keys;
} polyline;

polyline polyline_flat(import_job *job, double value);

/* The curve that libGDX plays for these keys, even if they are out of order or outside 0 to 1: at
 * each place, the line through the first later key and the one before that in the list. */
polyline polyline_from_lists(import_job *job, const double *times, const double *values,
                             size_t count, size_t channels);

/* Of the first channel, over 0 to 1. */
double polyline_at(polyline shape, double at);
interval polyline_range(polyline shape);
double polyline_mean(polyline shape);

/* One channel: offset + factor * value, and at least `floor`. */
polyline polyline_mapped(import_job *job, polyline shape, double offset, double factor,
                         double floor);

/* Whether it is a single straight line from 0 to 1. */
bool polyline_is_straight(polyline shape);

bool polyline_same(polyline first, polyline second);

/* The part from `from` on, stretched back over 0 to 1. */
polyline polyline_from(import_job *job, polyline shape, double from);

/* Two channels: the first of each, with a key wherever either has one. */
polyline polyline_paired(import_job *job, polyline first, polyline second);

#endif
