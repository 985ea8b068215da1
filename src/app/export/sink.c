#include "app/export/sink.h"

#include "app/export/bleed.h"

#include <stdlib.h>

void *sink_allocate(size_t size, Failure *why) {
    void *memory = calloc(1, size);
    if (!memory) failure_of_memory(why);
    return memory;
}

bool sink_bleed(const ExportPlan *plan, Image *frame, Failure *why) {
    if (!plan_is_transparent(plan) || plan->look.premultiplied) return true;
    return bleed_colors(frame) || failure_of_memory(why);
}
