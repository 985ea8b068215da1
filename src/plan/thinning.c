#include "plan/thinning.h"

#include "plan/forecast.h"
#include "plan/storage.h"

/* A longer life is more often cut short than lived out. */
#define LONGEST_COUNTED_LIFE 10.0

#define LARGEST_COUNT 1e30 /* stands in for an infinite forecast */

static double births_within(const EmitterPlan *plan, double seconds) {
    return smaller(forecast_births_within(plan, seconds), LARGEST_COUNT);
}

/* What lives for less than a tick still has to be born. */
static double crowd_of(const EmitterPlan *plan) {
    const double life = plan->forecast.recycles ? INFINITY : plan->forecast.life_with_trail;
    const double alive = births_within(plan, clamp(life, 1 / TICK_RATE, LONGEST_COUNTED_LIFE));
    return smaller(alive, plan->timing.max_particles) * (1 + plan->layout.trail_points);
}

/* The largest crowd that any one emitter may keep. Small ones leave their room to the others. */
static double find_quota(const EffectPlan *effect, double size) {
    double quota = size;
    while (quota > 1) {
        double total = 0;
        for (uint32_t i = 0; i < effect->emitter_count; i++)
            total += smaller(crowd_of(&effect->emitters[i]), quota);
        if (total <= size) break;
        quota *= 0.75;
    }
    return quota;
}

/* A child is thinned along with its parent, so `stands_for` is the product down its family here. */
static void thin_emitter(EffectPlan *effect, EmitterPlan *plan, double quota) {
    const double inherited =
        plan_has_parent(plan) ? effect->emitters[plan->family.parent].stands_for : 1;
    const double own = larger(crowd_of(plan) / inherited / quota, 1);
    plan->stands_for = inherited * own;
    plan->timing.kept_share /= own;
    plan->timing.min_particles = ceil(plan->timing.min_particles / own);
    plan->timing.max_particles = ceil(plan->timing.max_particles / plan->stands_for);
}

void thinning_apply(EffectPlan *effect, double size) {
    EmitterPlan *const first = effect->emitters, *const end = first + effect->emitter_count;
    const double quota = find_quota(effect, size);
    for (uint32_t i = 0; i < effect->emitter_count; i++)
        thin_emitter(effect, &first[effect->by_depth[i]], quota);
    /* Bursts are rounded up and respawns cross families, so the forecasts give the true ratio. */
    for (EmitterPlan *plan = first; plan < end; plan++)
        plan->stands_for = births_within(plan, LONGEST_COUNTED_LIFE);
    forecast_effect(effect);
    for (EmitterPlan *plan = first; plan < end; plan++) {
        const double kept = births_within(plan, LONGEST_COUNTED_LIFE);
        plan->stands_for = kept > 0 ? larger(plan->stands_for / kept, 1) : 1;
        plan->layout = (ColumnLayout){0};
        storage_choose(plan, effect->loop_ticks);
    }
}
