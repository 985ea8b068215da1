/* Raw frames on standard output. */
#include "app/export/sink.h"
#include "app/system/interrupt.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct raw_sink {
    sink base;
    const export_plan *plan;
} raw_sink;

static bool take(sink *self, image *frame, int64_t index, failure *why) {
    (void)index;
    return sink_bleed(((raw_sink *)self)->plan, frame, why) &&
           failure_check_write(
               why, "to standard output",
               interrupt_aware_write(STDOUT_FILENO, frame->pixels, image_bytes(frame)));
}

static bool finish(sink *self, failure *why) {
    (void)self;
    (void)why;
    return true;
}

static void close_sink(sink *self) {
    free(self);
}

sink *sink_open_raw(const export_plan *plan, failure *why) {
    raw_sink *raw = sink_allocate(sizeof *raw, why);
    if (!raw) return NULL;
    *raw = (raw_sink){{take, finish, close_sink, .any_order = false}, plan};
    return &raw->base;
}
