/* When and where a libGDX emitter's particles are born. */
#ifndef MOTE_APP_IMPORT_GDX_BIRTHS_H
#define MOTE_APP_IMPORT_GDX_BIRTHS_H

#include "app/import/gdx/gdx.h"

/* How the emitter's cycle was written, for the keys that change over it. */
typedef struct GdxCycle {
    unsigned repeat;   /* so many of the source's cycles make one */
    bool draws_once;   /* there are cycles to draw a value once in */
    const char *drawn; /* the keys so drawn, as a list; "" if there is none */
} GdxCycle;

/* Writes the timing keys. It first settles the emitter's cycles of no length and its life offset,
 * which changes its curves, so it must come before the other keys. */
GdxCycle gdx_write_timing(ImportJob *job, GdxEmitter *emitter);

/* Notes that the source draws this key once a cycle. */
void gdx_draw_once(ImportJob *job, GdxCycle *cycle, const char *key);

/* Writes the position and the shape. */
void gdx_write_shape(ImportJob *job, const GdxEmitter *emitter, GdxCycle *cycle);

/* Whether particles leave the rim of an ellipse outwards, whatever the angle says. */
bool gdx_launches_outward(const GdxEmitter *emitter);

#endif
