/* The ribbons of an emitter with `connect`: one through the live particles of each strand. */
#ifndef MOTE_BATCH_RIBBONS_STRANDS_H
#define MOTE_BATCH_RIBBONS_STRANDS_H

#include "base/sort.h"
#include "batch/ribbons/tracer.h"

/* Traces them all, the oldest strand first. `entries` comes from sort_prepare, with room for the
 * pool's stored particles. */
void strands_trace(Tracer *tracer, SortEntry *entries);

#endif
