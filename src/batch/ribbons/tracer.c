#include "batch/ribbons/tracer.h"

/* A full spine keeps this many points back: a segment's far end needs two more after it, of which
 * the last may yet be replaced. */
enum { HELD_BACK = 4, FIRST_HELD = SPINE_END - HELD_BACK };

static size_t column_floats(const RibbonView *ribbons) {
    return (size_t)ribbons->stand_ins.count * SPINE_ROOM;
}

/* The room that so many floats take, for each knot of the widest vector of trails. */
static size_t knot_floats(const RibbonView *ribbons, size_t each) {
    const size_t knots = ribbons->view->emitter->pool.layout->trail_points + SPARE_KNOTS;
    return knots * each * WIDE_PADDING;
}

size_t tracer_scratch_floats(const RibbonView *ribbons, uint32_t point_room) {
    return column_floats(ribbons) + knot_floats(ribbons, KNOT_FLOATS + CUBIC_FLOATS) +
           (size_t)point_room * TRAIL_POINT_FLOATS * WIDE_PADDING;
}

/* The kernels read whole vectors, so they need numbers past the last point too. */
void tracer_open(Tracer *tracer, const RibbonView *ribbons, SpineKernel *draw, float *scratch,
                 uint32_t point_room) {
    float *knots = scratch + column_floats(ribbons),
          *cubics = knots + knot_floats(ribbons, KNOT_FLOATS);
    memset(tracer, 0, sizeof *tracer);
    tracer->ribbons = tracer->quads.ribbons = ribbons;
    tracer->draw = draw;
    tracer->scratch = (TrailScratch){knots, cubics, cubics + knot_floats(ribbons, CUBIC_FLOATS),
                                     point_room, false};
    tracer->spine.columns = (float(*)[SPINE_ROOM])scratch;
    tracer->spine.end = SPINE_FIRST;
    tracer->spine.side[SPINE_FIRST] = 1;
    tracer->spine.reach[EDGE_LEFT][SPINE_FIRST - 1] = INFINITY;
    tracer->spine.reach[EDGE_RIGHT][SPINE_FIRST - 1] = INFINITY;
}

static void move_points(float *array) {
    memcpy(array + SPINE_FIRST, array + FIRST_HELD, 2 * sizeof(float) * WIDE_PADDING);
}

void tracer_move_on(Tracer *tracer) {
    Spine *spine = &tracer->spine;
    tracer->draw(tracer, FIRST_HELD);
    float *of_segments[] = {spine->goes_on, spine->right[0], spine->right[1], spine->right[2],
                            spine->length,  spine->reach[0], spine->reach[1]};
    for (size_t i = 0; i < COUNT_OF(of_segments); i++)
        of_segments[i][SPINE_FIRST - 1] = of_segments[i][FIRST_HELD - 1];
    spine->side[SPINE_FIRST] = spine->side[FIRST_HELD];
    float *given[] = {spine->position[0], spine->position[1], spine->position[2], spine->age,
                      spine->along,       spine->goes_on,     spine->repeats};
    for (size_t i = 0; i < COUNT_OF(given); i++) move_points(given[i]);
    for (size_t i = 0; i < tracer->ribbons->stand_ins.count; i++) move_points(spine->columns[i]);
    spine->end -= FIRST_HELD - SPINE_FIRST;
}

void tracer_close(Tracer *tracer) {
    if (tracer_make_room(tracer) > SPINE_FIRST) tracer->draw(tracer, tracer->spine.end);
}
