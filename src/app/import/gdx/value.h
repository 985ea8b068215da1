/* Says libGDX's "low, high and a curve between them" in the language's suffixes. */
#ifndef MOTE_APP_IMPORT_GDX_VALUE_H
#define MOTE_APP_IMPORT_GDX_VALUE_H

#include "app/import/gdx/gdx.h"

/* The draws where the curve has the value `level`. */
Interval gdx_value_at(const GdxValue *value, double level);

/* From the least to the most that it can ever be. */
Interval gdx_value_bounds(const GdxValue *value);

bool gdx_value_is_zero(const GdxValue *value);

GdxValue gdx_value_times(GdxValue value, double factor);
GdxValue gdx_value_plus(GdxValue value, double offset);

/* The same draws, with the curve held where it is at `at`. */
GdxValue gdx_value_held(ImportJob *job, GdxValue value, double at);

/* A key that changes over a particle's life. */
typedef struct GdxTrack {
    const char *key;
    double fallback;    /* the key's default, or INI_ALWAYS */
    double least, most; /* its draws are clamped to these */
    bool has_over_life; /* it takes that suffix, as a plain multiplier */
} GdxTrack;

/* Exact, unless a draw is clamped; that is a warning. */
void gdx_write_track(ImportJob *job, const GdxValue *value, GdxTrack track);

/* A value that changes over the cycle, as a range times a curve that peaks at 1. */
typedef struct GdxCycled {
    Interval peak; /* at least 0 somewhere */
    Polyline curve;
    bool exact; /* if not, the mean is still right at every moment */
} GdxCycled;

GdxCycled gdx_value_cycled(ImportJob *job, const GdxValue *value);

#endif
