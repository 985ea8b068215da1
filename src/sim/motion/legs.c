#include "sim/motion/legs.h"

#include "base/limits.h"

/* The keys that move the place of birth when they are drawn for each cycle. */
enum {
    PER_CYCLE_PLACE = PER_CYCLE_POSITION | PER_CYCLE_AXIS | PER_CYCLE_RADIUS | PER_CYCLE_LENGTH |
                      PER_CYCLE_BOX_SIZE | PER_CYCLE_SHAPE_SCALE
};

/* The phase at which the next cycle has begun. */
#define NEXT_CYCLE 2.0

static uint32_t jumps_before(const Curve *curve, double phase) {
    if (!curve) return 0;
    return curve_count_jumps(curve, phase) + (phase == NEXT_CYCLE && !curve->is_closed);
}

/* A local emitter's particles all go along its path together, so they stay joined. */
static uint32_t breaks_before(const EmitterPlan *plan, double phase) {
    const Curve *rate = plan->timing.rate_over_cycle;
    return jumps_before(plan->is_local ? NULL : plan->timing.path, phase) +
           jumps_before(plan->shape.radius_over_cycle, phase) +
           jumps_before(plan->shape.length_over_cycle, phase) +
           jumps_before(plan->shape.box_size_over_cycle, phase) +
           (rate ? curve_count_rests(rate, phase) : 0);
}

uint32_t legs_in_cycle(const EmitterPlan *plan) {
    const bool pauses = plan->timing.flows && plan->timing.loop_gap.most > 0;
    return breaks_before(plan, NEXT_CYCLE) + (pauses || plan->per_cycle & PER_CYCLE_PLACE);
}

uint32_t leg_of_birth(const EmitterPlan *plan, const Cycle *cycle, double time) {
    return (uint32_t)cycle->index * legs_in_cycle(plan) +
           breaks_before(plan, cycle_phase(cycle, time));
}

uint32_t legs_in_lap(const Emitter *emitter, uint32_t per_cycle) {
    const TimingPlan *timing = &emitter->plan->timing;
    if (emitter->tape.is_one_off || (timing->loop && !timing->has_fixed_period))
        return legs_skipped(1U << 16);
    if (!timing->loop) return 0;
    const double period =
        larger(timing->duration.most + timing->loop_gap.most, LIMIT_SHORTEST_CYCLE);
    const double cycles = (double)emitter->tape.loop_ticks / emitter->plan->tick_rate / period;
    return (uint32_t)(cycles + 0.5) * per_cycle;
}

uint32_t leg_of_particle_space(const Emitter *emitter, Moment when) {
    emitter = emitter_base(emitter);
    const Curve *path = emitter->plan->timing.path;
    if (!emitter->plan->is_local || !path) return 0;
    const CycleRules rules = emitter_cycle_rules(emitter);
    const uint32_t per_cycle = jumps_before(path, NEXT_CYCLE);
    const int64_t laps = tape_laps_before(&emitter->tape, when.tick);
    when.tick -= laps * emitter->tape.loop_ticks;
    const double time = emitter_time(emitter, when);
    Cycle cycle = emitter->cycle;
    cycle_rewind(&cycle, &rules, time + CLOCK_SLACK);
    cycle_seek(&cycle, &rules, time + CLOCK_SLACK);
    return (laps != 0 ? (uint32_t)laps * legs_in_lap(emitter, per_cycle) : 0) +
           (uint32_t)cycle.index * per_cycle + jumps_before(path, cycle_phase(&cycle, time));
}
