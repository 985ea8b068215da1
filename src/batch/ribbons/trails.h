/* The ribbons of an emitter with `trail`: one behind each particle, through its stored points. */
#ifndef MOTE_BATCH_RIBBONS_TRAILS_H
#define MOTE_BATCH_RIBBONS_TRAILS_H

#include "batch/ribbons/tracer.h"

/* Traces the trails of the pool's stored particles from number `first` up to `end`. */
void trails_trace(Tracer *tracer, size_t first, size_t end);

#endif
