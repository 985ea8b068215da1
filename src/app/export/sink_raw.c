/* Raw frames on standard output. */
#include "app/export/sink.h"
#include "app/system/interrupt.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct RawSink {
    Sink base;
    const ExportPlan *plan;
} RawSink;

static bool take(Sink *self, Image *frame, int64_t index, Failure *why) {
    (void)index;
    return sink_bleed(((RawSink *)self)->plan, frame, why) &&
           failure_check_write(
               why, "to standard output",
               interrupt_aware_write(STDOUT_FILENO, frame->pixels, image_bytes(frame)));
}

static bool finish(Sink *self, Failure *why) {
    (void)self;
    (void)why;
    return true;
}

static void close_sink(Sink *self) {
    free(self);
}

Sink *sink_open_raw(const ExportPlan *plan, Failure *why) {
    RawSink *raw = sink_allocate(sizeof *raw, why);
    if (!raw) return NULL;
    *raw = (RawSink){{take, finish, close_sink, .any_order = false}, plan};
    return &raw->base;
}
