#include "app/export/sink.h"

#include "app/export/bleed.h"

#include <stdlib.h>

void *sink_allocate(size_t size, failure *why) {
    void *memory = calloc(1, size);
    if (!memory) failure_of_memory(why);
    return memory;
}

bool sink_bleed(const export_plan *plan, image *frame, failure *why) {
    if (!plan_is_transparent(plan) || plan->look.premultiplied) return true;
    return bleed_colors(frame) || failure_of_memory(why);
}
