/* A pool of threads behind a mote_parallel_for. Idle workers spin for some microseconds, since the
 * jobs of one frame come close together, and then sleep. */
#ifndef MOTE_BASE_THREADS_H
#define MOTE_BASE_THREADS_H

#include "mote.h"

typedef struct Workers Workers;

/* Starts up to `threads` - 1 threads: the caller is the last. NULL if out of memory. */
Workers *workers_create(const mote_allocator *allocator, unsigned threads);

/* Null is allowed. */
void workers_free(Workers *crew, const mote_allocator *allocator);

/* A mote_parallel_for whose `user` is the pool. One call at a time. */
void workers_run(void *user, mote_task *task, void *context, size_t count);

#endif
