/* The sink that writes raw RGBA frames to standard output. */
#include "app/export/sink.h"
#include "app/system/interrupt.h"

#include <stdio.h>

static bool take(Sink *sink, Image *frame, int64_t index, Failure *failure) {
    (void)index;
    if (!sink_bleed(sink, frame, failure)) return false;
    failure->output_error =
        interrupt_aware_write(fileno(stdout), frame->pixels, image_bytes(frame));
    return failure_check_write(failure, "to standard output", failure->output_error);
}

const SinkKind raw_sink = {.size = sizeof(Sink), .take = take};
