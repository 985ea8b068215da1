/* Sharing work among threads: the host's if it gives a parallel_for, or else a pool of our own that
 * starts when it is first needed. */
#ifndef MOTE_BASE_THREADS_H
#define MOTE_BASE_THREADS_H

#include "mote.h"

/* Handing out work costs about a microsecond, and a slice should be worth several. */
enum { THREADS_SLICE_ITEMS = 4096, THREADS_SLICES_EACH = 4, THREADS_MOST_SLICES = 256 };

typedef struct Threads {
    unsigned count;       /* the caller included */
    unsigned slice_items; /* the fewest that are worth a slice; tests lower it */
    mote_parallel_for *parallel_for;
    void *parallel_user;
    struct Workers *workers; /* starts as null */
} Threads;

/* How many slices to cut work on so many items into: 1 if it is too small to share. */
static inline size_t threads_slice_count(const Threads *threads, size_t items) {
    if (threads->count == 1 || items < 2 * threads->slice_items) return 1;
    const size_t worthwhile = items / threads->slice_items,
                 balanced = threads->count * THREADS_SLICES_EACH,
                 most = balanced < THREADS_MOST_SLICES ? balanced : THREADS_MOST_SLICES;
    return worthwhile < most ? worthwhile : most;
}

/* The first item of a slice. The slice after the last starts at `items`. */
static inline size_t threads_slice_start(size_t items, size_t slices, size_t slice) {
    return slices == 1 ? items * slice : items * slice / slices; /* dividing is slow */
}

/* Calls task(context, i) for each i below `count`, and returns when all have. It cannot fail:
 * without memory for the pool, the caller does all the work. */
void threads_run(Threads *threads, const mote_allocator *allocator, mote_task *task, void *context,
                 size_t count);

void threads_release(Threads *threads, const mote_allocator *allocator);

#endif
