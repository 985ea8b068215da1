/* When and where a libGDX emitter's particles are born. */
#ifndef MOTE_APP_IMPORT_GDX_BIRTHS_H
#define MOTE_APP_IMPORT_GDX_BIRTHS_H

#include "app/import/gdx.h"

/* How the emitter's cycle was written, for the keys that change over it. */
typedef struct gdx_cycle {
    unsigned repeat;   /* so many of the source's cycles make one */
    bool draws_once;   /* there are cycles to draw a value once in */
    const char *drawn; /* the keys so drawn, as a list; "" if there is none */
} gdx_cycle;

/* Writes the timing keys. It first settles the emitter's cycles of no length and its life offset,
 * which changes its curves, so it must come before the other keys. */
gdx_cycle gdx_write_timing(import_job *job, gdx_emitter *emitter);

/* Notes that the source draws this key once a cycle. */
void gdx_draw_once(import_job *job, gdx_cycle *cycle, const char *key);

/* Writes the position and the shape. */
void gdx_write_shape(import_job *job, const gdx_emitter *emitter, gdx_cycle *cycle);

/* Whether particles leave the rim of an ellipse outwards, whatever the angle says. */
bool gdx_launches_outward(const gdx_emitter *emitter);

#endif
