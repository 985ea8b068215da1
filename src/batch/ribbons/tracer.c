#include "batch/ribbons/tracer.h"

/* A full spine keeps this many points back: a segment's far end needs two more after it, of which
 * the last may yet be replaced. Before them it keeps two that it has handed on. */
enum { HELD_BACK = 4, KEPT_BEHIND = 2 };

/* Point 0 is never new, so that each new point has one before it. The kernels read whole vectors,
 * so they need numbers past the last point too. */
void tracer_open(Tracer *tracer, const RibbonView *ribbons, SpineVisitor *visit, void *context) {
    *tracer = (Tracer){ribbons, visit, context, .first_new = 1, .spine.count = 1};
}

static void hand_on(Tracer *tracer, uint32_t end) {
    const RibbonView *ribbons = tracer->ribbons;
    ribbons->kernels->dress_spine(ribbons->view->emitter, ribbons->scope_to_world.scale,
                                  &tracer->spine);
    tracer->visit(tracer->context, &tracer->spine, tracer->first_new, end);
}

void tracer_make_room(Tracer *tracer) {
    Spine *spine = &tracer->spine;
    hand_on(tracer, spine->count - HELD_BACK);
    const uint32_t kept = KEPT_BEHIND + HELD_BACK, from = spine->count - kept;
    float *given[] = {spine->position[0], spine->position[1], spine->position[2], spine->age,
                      spine->along,       spine->goes_on,     spine->repeats};
    for (size_t i = 0; i < COUNT_OF(given); i++)
        memcpy(given[i], given[i] + from, kept * sizeof(float));
    memcpy(spine->particle, spine->particle + from, kept * sizeof *spine->particle);
    spine->count = kept;
    tracer->first_new = KEPT_BEHIND;
}

void tracer_add(Tracer *tracer, RibbonPoint point, float least_step) {
    const Spine *spine = &tracer->spine;
    if (!(wide3_extent(point.position) < FARTHEST)) {
        tracer_end_ribbon(tracer);
        return;
    }
    const Wide3 last = spine_vector(spine->position, spine->count - 1);
    if (tracer->points > 0 && wide3_extent(wide3_subtract(point.position, last)) <= least_step) {
        /* The tail takes the other's place, so that the ribbon's curves run to their ends. */
        if (point.along < 1 || tracer->points == 1) return;
        tracer->spine.count--;
        tracer->points--;
    }
    tracer_append(tracer, point);
}

void tracer_end_ribbon(Tracer *tracer) {
    Spine *spine = &tracer->spine;
    if (tracer->points == 1) spine->count--;
    spine->goes_on[spine->count - 1] = 0;
    tracer->points = 0;
}

void tracer_close(Tracer *tracer) {
    if (tracer->spine.count > tracer->first_new) hand_on(tracer, tracer->spine.count);
}
