/* mote_bounds: a box around all that an instance draws, from any view. */
#include "batch/ribbons.h"

bool mote_bounds(const mote_instance *instance, mote_vector *low, mote_vector *high) {
    if (!instance || !low || !high) return false;
    const Simulation *simulation = &instance->simulation;
    Bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        const Emitter *emitter = &simulation->emitters[i];
        if (emitter->plan->look.is_undrawn || !simulation_shows(simulation, emitter)) continue;
        EmitterView view;
        view_open(&view, &simulation->host, emitter, simulation->shown, &view_from_the_front);
        if (emitter_has_ribbons(emitter)) ribbons_bound(simulation, &view, &box);
        for (size_t j = 0; !emitter->plan->look.connect && j < emitter->pool.blocks.count; j++)
            batch_kernels(simulation->simd)->bound(&view, pool_block(&emitter->pool, j), &box);
    }
    if (box.low[0] > box.high[0]) return false;
    *low = (mote_vector){box.low[0], box.low[1], box.low[2]};
    *high = (mote_vector){box.high[0], box.high[1], box.high[2]};
    return true;
}
