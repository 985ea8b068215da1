#include "sim/births/collisions.h"

#include "sim/kernels/motion.h"

/* The step as it set out, before any kill cut it short. */
static Step whole_step(Lanes particle, int64_t tick) {
    const Moment end = {tick, 0};
    return step_from_anchor(particle, end, lanes_age(particle, end),
                            lanes_load(particle, COLUMN_LIFE));
}

void collisions_find(Lanes particle, int64_t tick, Collisions *collisions) {
    collisions->count = 0;
    if (!collisions_happened(particle)) return;
    ContactLog log = contacts_begin_log(collisions);
    motion_step(particle, motion_load(particle, COLUMN_POSITION),
                lanes_load3(particle, COLUMN_PUSH), whole_step(particle, tick), &log);
}

Sighting collision_sighting(Lanes particle, int64_t tick, const Collision *collision) {
    const double first_lead = smaller(particle_ticks_lived(particle, tick), 1);
    const Moment when = {
        tick, clock_lead(first_lead - collision->seconds * particle.emitter->plan->tick_rate)};
    return (Sighting){particle, when, whole_step(particle, tick).first_age + collision->seconds,
                      collision->after};
}
