#include "sim/time/takeover.h"

static bool stores_alike(const EmitterPlan *plan, const EmitterPlan *old) {
    return plan->motion.has_centre == old->motion.has_centre &&
           layout_stores_alike(&plan->layout, &old->layout);
}

bool takeover_keep_particles(Emitter *emitter, const EmitterPlan *plan) {
    Pool *pool = &emitter->pool;
    const bool is_own = pool->layout == pool->own_layout;
    /* An empty pool sheds the columns that only earlier particles needed. */
    if (pool->stored == 0 && is_own && (pool->layout->is_inherited || !emitter->is_carried))
        return false;
    if (plan->revised_in != emitter->plan->revised_in) {
        if (!stores_alike(plan, emitter->plan) ||
            (pool->stored > 0 && !layout_takes_uniforms(pool->layout, &plan->layout)))
            return false;
        if (is_own)
            memcpy(pool->own_layout->uniform, plan->layout.uniform, sizeof plan->layout.uniform);
        pool->ready = 0;
    }
    if (!is_own) pool->layout = &plan->layout;
    emitter->is_anchored &= pool->stored > 0;
    return true;
}

/* A number that a revision has left alone still has the same options. */
static bool has_same_periods(const TimingPlan *a, const TimingPlan *b) {
    return a->delay.options == b->delay.options && a->duration.options == b->duration.options &&
           a->loop_gap.options == b->loop_gap.options;
}

static bool has_same_rates(const TimingPlan *a, const TimingPlan *b) {
    return a->rate.options == b->rate.options &&
           a->rate_per_distance.options == b->rate_per_distance.options;
}

/* Cycles of random length are passed one by one, so starting from the first costs ever more. */
void takeover_find_cycle(Emitter *emitter, const EmitterPlan *old) {
    const EmitterPlan *plan = emitter->plan;
    if (old && old->revised_in == plan->revised_in && old->scope == plan->scope) return;
    const CycleRules rules = emitter_cycle_rules(emitter);
    if (!old || old->scope->start != plan->scope->start ||
        !has_same_periods(&old->timing, &plan->timing)) {
        emitter->cycle = cycle_first(&rules, 0);
    } else if (!has_same_rates(&old->timing, &plan->timing)) {
        cycle_resume(&emitter->cycle, &rules, emitter->cycle.index, emitter->cycle.start);
    }
}

bool takeover_keeps_latch(const EffectPlan *plan, const EffectPlan *old) {
    return plan->emitter_count == 0 || plan->emitters->scope == old->emitters->scope;
}

/* Equal bytes are equal keys, and a difference in padding would only cost the slower way. */
bool takeover_keeps_force(const ForcePlan *force, const ForcePlan *old) {
    const void *keys = &force->keys, *old_keys = &old->keys;
    return force == old ||
           (memcmp(keys, old_keys, sizeof force->keys) == 0 &&
            force->scope->start == old->scope->start && force->scope->is_2d == old->scope->is_2d);
}
