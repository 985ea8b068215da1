/* Turns a libGDX value, which is a curve between two random ends, into a key and its suffixes. */
#ifndef MOTE_APP_IMPORT_GDX_VALUE_H
#define MOTE_APP_IMPORT_GDX_VALUE_H

#include "app/import/gdx/gdx.h"

/* The range of the value where its curve is at `level`. */
Interval gdx_value_at(const GdxValue *value, double level);

/* The least and the most that the value can ever be. */
Interval gdx_value_bounds(const GdxValue *value);

bool gdx_value_is_zero(const GdxValue *value);

GdxValue gdx_value_times(GdxValue value, double factor);
GdxValue gdx_value_plus(GdxValue value, double offset);

/* The mean of the value is `base + slope * level`. */
typedef struct GdxMean {
    double base, slope;
} GdxMean;

GdxMean gdx_value_mean(const GdxValue *value);

/* The range of the value where its curve is at its own average. */
Interval gdx_value_average(const GdxValue *value);

/* A key that changes over a particle's life. */
typedef struct GdxLifeKey {
    const char *name;
    double fallback;    /* the key's default, or INI_ALWAYS */
    double least, most; /* its draws are clamped to these */
    bool has_over_life; /* it takes that suffix, as a plain multiplier */
} GdxLifeKey;

/* Writes the value exactly, or else warns that a draw is clamped. */
void gdx_write_over_life(ImportJob *job, const GdxValue *value, GdxLifeKey key);

/* A value that changes over the cycle, as a range times a curve that peaks at 1. */
typedef struct GdxOverCycle {
    Interval peak; /* at least 0 somewhere */
    Polyline curve;
    bool exact; /* if not, the mean is still right at every moment */
} GdxOverCycle;

GdxOverCycle gdx_value_over_cycle(ImportJob *job, const GdxValue *value);

/* Writes KEY_over_cycle, unless the curve is flat. */
void gdx_write_cycle_curve(ImportJob *job, const char *key, Polyline curve, unsigned repeat);

#endif
