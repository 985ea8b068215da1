/* mote_bounds: a box around all that an instance draws, from any view. */
#include "batch/kernels/kernels.h"
#include "batch/ribbon.h"

/* A ribbon's joint reaches at most the square root of 2 times half its width. */
static void bound_point(void *context, const RibbonPoint *point) {
    Bounds *box = context;
    if (!ribbon_point_is_drawn(point)) return;
    const double along[3] = {point->position.x, point->position.y, point->position.z},
                 reach = 0.71 * point->width;
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = (float)smaller(along[axis] - reach, box->low[axis]);
        box->high[axis] = (float)larger(along[axis] + reach, box->high[axis]);
    }
}

bool mote_bounds(const mote_instance *instance, mote_vector *low, mote_vector *high) {
    if (!instance || !low || !high) return false;
    const Simulation *simulation = &instance->simulation;
    const mote_allocator *allocator = &simulation->tick.allocator;
    Bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    Array sort_space = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        const Emitter *emitter = &simulation->emitters[i];
        if (!simulation_shows(simulation, emitter)) continue;
        EmitterView view;
        view_open(&view, &simulation->host, emitter, simulation->shown, &view_from_the_front);
        if (emitter_has_ribbons(emitter)) {
            is_whole &= ribbon_each_point(&view, &simulation->host, allocator, &sort_space,
                                          bound_point, &box);
        }
        for (size_t j = 0; !emitter->plan->material.connect && j < emitter->pool.blocks.count; j++)
            batch_kernels(simulation->simd)->bound(&view, pool_block(&emitter->pool, j), &box);
    }
    array_release(&sort_space, allocator);
    if (!is_whole || box.low[0] > box.high[0]) return false;
    *low = (mote_vector){box.low[0], box.low[1], box.low[2]};
    *high = (mote_vector){box.high[0], box.high[1], box.high[2]};
    return true;
}
