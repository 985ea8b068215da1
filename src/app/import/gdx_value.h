/* Says libGDX's "low, high and a curve between them" in the language's suffixes. */
#ifndef MOTE_APP_IMPORT_GDX_VALUE_H
#define MOTE_APP_IMPORT_GDX_VALUE_H

#include "app/import/gdx.h"

/* The draws where the curve has the value `level`. */
interval gdx_value_at(const gdx_value *value, double level);

/* From the least to the most that it can ever be. */
interval gdx_value_bounds(const gdx_value *value);

bool gdx_value_is_zero(const gdx_value *value);

gdx_value gdx_value_times(gdx_value value, double factor);
gdx_value gdx_value_plus(gdx_value value, double offset);

/* The same draws, with the curve held where it is at `at`. */
gdx_value gdx_value_held(import_job *job, gdx_value value, double at);

/* A key that changes over a particle's life. */
typedef struct gdx_track {
    const char *key;
    double fallback;    /* the key's default, or INI_ALWAYS */
    double least, most; /* its draws are clamped to these */
    bool has_over_life; /* it takes that suffix, as a plain multiplier */
} gdx_track;

/* Exact, unless a draw is clamped; that is a warning. */
void gdx_write_track(import_job *job, const gdx_value *value, gdx_track track);

/* A value that changes over the cycle, as a range times a curve that peaks at 1. */
typedef struct gdx_cycled {
    interval peak; /* at least 0 somewhere */
    polyline curve;
    bool exact; /* if not, the mean is still right at every moment */
} gdx_cycled;

gdx_cycled gdx_value_cycled(import_job *job, const gdx_value *value);

#endif
