#include "sim/sharing.h"

/* Sharing work costs about a microsecond, and a slice should be worth several. */
enum { SLICE_PARTICLES = 4096, SLICES_PER_THREAD = 4, MOST_SLICES = 256 };

size_t sharing_slices(const mote_instance *self, const Pool *particles) {
    const size_t threads = self->options.threads, worthwhile = particles->stored / SLICE_PARTICLES;
    if (threads == 1 || worthwhile < 2) return 1;
    return (size_t)smaller((double)worthwhile,
                           smaller((double)(threads * SLICES_PER_THREAD), MOST_SLICES));
}

void sharing_run(mote_instance *self, mote_task *task, void *context, size_t count) {
    if (count > 1 && self->options.parallel_for) {
        self->options.parallel_for(self->options.parallel_user, task, context, count);
        return;
    }
    if (count > 1 && !self->crew)
        self->crew = workers_create(&self->allocator, self->options.threads);
    if (count > 1 && self->crew) {
        workers_run(self->crew, task, context, count);
        return;
    }
    for (size_t index = 0; index < count; index++) task(context, index);
}
