/* Setting parameters on a running instance, and carrying them over to another effect. */
#include "base/limits.h"
#include "plan/effect.h"
#include "sim/instance.h"

static const mote_parameter *find_parameter(const mote_effect *effect, const char *name,
                                            size_t *index) {
    for (*index = 0;; ++*index) {
        const mote_parameter *parameter = mote_effect_parameter(effect, *index);
        if (!parameter || strcmp(parameter->name, name) == 0) return parameter;
    }
}

/* Fills an empty array with a copy of a list, with one override added or replaced. */
static bool with_override(const Array *old, const ParameterOverride *change,
                          const mote_allocator *allocator, Array *fresh) {
    array_reserve(fresh, allocator, old->count + 1, sizeof *change);
    ParameterOverride *items = fresh->items;
    if (!items) return false;
    for (size_t i = 0; i < old->count; i++) {
        const ParameterOverride *kept = (const ParameterOverride *)old->items + i;
        if (kept->parameter != change->parameter) items[fresh->count++] = *kept;
    }
    items[fresh->count++] = *change;
    return true;
}

static mote_status plan_with(const mote_effect *effect, const Array *overrides, size_t thinned_to,
                             const EffectPlan *earlier, EffectPlan **plan) {
    const PlanOptions options = {overrides->items, overrides->count, TICK_RATE, 0,
                                 thinned_to,       earlier};
    return plan_create(effect->definition, &effect->allocator, &options, plan);
}

/* The new plan takes over at the next tick. On success, `overrides` holds the old list. */
static mote_status schedule_plan(mote_instance *instance, Array *overrides) {
    EffectPlan *plan = NULL;
    const Simulation *simulation = &instance->simulation;
    const mote_status status =
        plan_with(instance->effect, overrides, simulation->options.thinned_to,
                  simulation_latest_plan(simulation), &plan);
    if (status != MOTE_OK) return status;
    const Array old = instance->overrides;
    instance->overrides = *overrides;
    *overrides = old;
    simulation_set_next_plan(&instance->simulation, plan);
    return MOTE_OK;
}

static bool takes_count(const mote_parameter *parameter, size_t count) {
    if (!parameter->is_color) return count == 1;
    return count >= (parameter->is_vector ? 2 : 3) && count <= 4;
}

mote_status mote_set_parameter(mote_instance *instance, const char *name, const double *values,
                               size_t count) {
    if (!instance || !name || !values) return MOTE_ERROR_ARGUMENT;
    ParameterOverride change = {0};
    const mote_parameter *parameter = find_parameter(instance->effect, name, &change.parameter);
    if (!parameter || !takes_count(parameter, count)) return MOTE_ERROR_ARGUMENT;
    if (parameter->is_color) change.value[3] = 1;
    for (size_t i = 0; i < count; i++) {
        if (isnan(values[i])) return MOTE_ERROR_ARGUMENT;
        if (fabs(values[i]) > LIMIT_NUMBER) return MOTE_ERROR_INPUT;
        change.value[i] = values[i];
    }
    const mote_allocator allocator = instance->effect->allocator;
    Array overrides = {0};
    if (!with_override(&instance->overrides, &change, &allocator, &overrides))
        return MOTE_ERROR_MEMORY;
    /* A loop's tape depends on the parameters, and at time 0 there is no history to keep. */
    const Simulation *simulation = &instance->simulation;
    const bool starts_again = simulation->plan->loop_ticks > 0 || !simulation->host.has_started;
    const mote_status status = starts_again
                                   ? instance_rebuild(instance, instance->effect, &overrides)
                                   : schedule_plan(instance, &overrides);
    array_release(&overrides, &allocator);
    return status;
}

/* Adds an override to another effect's list, if that has such a parameter and takes the value. */
static mote_status carry_over(const mote_parameter *old, ParameterOverride change,
                              const mote_effect *effect, Array *overrides) {
    const mote_parameter *fresh = find_parameter(effect, old->name, &change.parameter);
    if (!fresh || fresh->is_color != old->is_color) return MOTE_OK;
    ParameterOverride *added = array_push(overrides, &effect->allocator, sizeof change);
    if (!added) return MOTE_ERROR_MEMORY;
    *added = change;
    EffectPlan *trial = NULL;
    const mote_status status = plan_with(effect, overrides, 0, NULL, &trial);
    plan_free(trial);
    if (status == MOTE_ERROR_INPUT) overrides->count--;
    return status == MOTE_ERROR_INPUT ? MOTE_OK : status;
}

mote_status mote_swap(mote_instance *instance, const mote_effect *effect) {
    if (!instance || !effect) return MOTE_ERROR_ARGUMENT;
    Array overrides = {0};
    mote_status status = MOTE_OK;
    for (size_t i = 0; i < instance->overrides.count && status == MOTE_OK; i++) {
        const ParameterOverride *old = (const ParameterOverride *)instance->overrides.items + i;
        status = carry_over(mote_effect_parameter(instance->effect, old->parameter), *old, effect,
                            &overrides);
    }
    if (status == MOTE_OK) status = instance_rebuild(instance, effect, &overrides);
    array_release(&overrides, &effect->allocator);
    return status;
}
