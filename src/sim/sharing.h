/* Sharing the work on an emitter's blocks among threads. */
#ifndef MOTE_SIM_SHARING_H
#define MOTE_SIM_SHARING_H

#include "sim/instance.h"

/* How many pieces to cut work on these particles into: 1 if it is too small to share. */
size_t sharing_slices(const mote_instance *self, const Pool *particles);

/* Runs the tasks, on the host's threads or the instance's own if there are several. */
void sharing_run(mote_instance *self, mote_task *task, void *context, size_t count);

/* The first item of a slice; that of the one after the last is `items`. */
static inline size_t slice_start(size_t items, size_t slices, size_t slice) {
    return slices == 1 ? items * slice : items * slice / slices; /* dividing is slow */
}

#endif
