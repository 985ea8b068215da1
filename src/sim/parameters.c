/* Setting parameters on a running instance, and carrying them over to another effect. */
#include "base/limits.h"
#include "plan/effect.h"
#include "plan/revision/reviser.h"
#include "sim/instance.h"

static const mote_parameter *find_parameter(const mote_effect *effect, const char *name,
                                            size_t *index) {
    for (*index = 0;; ++*index) {
        const mote_parameter *parameter = mote_effect_parameter(effect, *index);
        if (!parameter || strcmp(parameter->name, name) == 0) return parameter;
    }
}

static mote_status plan_with(const mote_effect *effect, const Array *overrides, size_t thinned_to,
                             const EffectPlan *earlier, EffectPlan **plan) {
    const PlanOptions options = {overrides->items, overrides->count, TICK_RATE, 0,
                                 thinned_to,       earlier};
    return plan_create(effect->definition, &effect->allocator, &options, plan);
}

/* The plan for the instance's overrides, of which one is new. With `spare`, it may be that one. */
static mote_status follow_latest_plan(mote_instance *instance, size_t parameter, EffectPlan *spare,
                                      EffectPlan **plan) {
    const Simulation *simulation = &instance->simulation;
    const PlanChange change = {.overrides = instance->overrides.items,
                               .override_count = instance->overrides.count,
                               .parameter = parameter,
                               .latest = simulation_latest_plan(simulation),
                               .own_latest = simulation->next_plan ? simulation->next_plan
                                                                   : simulation->own_plan,
                               .spare = spare};
    const mote_status status = plan_revise(instance->effect->definition, &change, plan);
    if (status != MOTE_OK || *plan) return status;
    return plan_with(instance->effect, &instance->overrides, simulation->options.thinned_to,
                     change.latest, plan);
}

/* The new plan takes over at the next tick. Setting a parameter ends the last batches, so nothing
 * reads the retired plan any more. */
static mote_status schedule_plan(mote_instance *instance, size_t parameter) {
    Simulation *simulation = &instance->simulation;
    EffectPlan **spare = simulation->next_plan ? &simulation->next_plan : &simulation->retired_plan;
    EffectPlan *plan = NULL;
    const mote_status status = follow_latest_plan(instance, parameter, *spare, &plan);
    if (status != MOTE_OK) return status;
    if (plan == *spare) *spare = NULL;
    simulation_set_next_plan(simulation, plan);
    return MOTE_OK;
}

/* A loop's tape depends on the parameters, and at time 0 there is no history to keep. */
static mote_status take_override(mote_instance *instance, size_t parameter) {
    const Simulation *simulation = &instance->simulation;
    const bool loops = simulation->plan->loop_ticks > 0;
    if (!loops && simulation->host.has_started) return schedule_plan(instance, parameter);
    EffectPlan *plan = NULL;
    const mote_status status = loops || simulation->next_plan
                                   ? MOTE_OK
                                   : follow_latest_plan(instance, parameter, NULL, &plan);
    if (status != MOTE_OK) return status;
    return instance_rebuild(instance, instance->effect, &instance->overrides, plan);
}

/* A zero's sign can show in a result, so this compares bits. */
static bool is_same_value(const double a[4], const double b[4]) {
    uint64_t bits[2][4];
    memcpy(bits[0], a, sizeof bits[0]);
    memcpy(bits[1], b, sizeof bits[1]);
    return memcmp(bits[0], bits[1], sizeof bits[0]) == 0;
}

static ParameterOverride *find_override(const Array *overrides, size_t parameter) {
    ParameterOverride *items = overrides->items;
    for (size_t i = 0; i < overrides->count; i++) {
        if (items[i].parameter == parameter) return &items[i];
    }
    return NULL;
}

/* A value that the file gives too is still noted, since a swap carries it over. */
static mote_status apply_change(mote_instance *instance, const mote_parameter *parameter,
                                const ParameterOverride *change) {
    Array *overrides = &instance->overrides;
    const size_t old_count = overrides->count;
    ParameterOverride *kept = find_override(overrides, change->parameter);
    const bool is_unchanged =
        kept ? is_same_value(kept->value, change->value)
             : !parameter->is_derived && is_same_value(parameter->value, change->value);
    if (!kept) kept = array_push(overrides, &instance->effect->allocator, sizeof *kept);
    if (!kept) return MOTE_ERROR_MEMORY;
    const ParameterOverride old = *kept;
    *kept = *change;
    const mote_status status = is_unchanged ? MOTE_OK : take_override(instance, change->parameter);
    if (status == MOTE_OK) return status;
    *kept = old;
    overrides->count = old_count;
    return status;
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
    if (!definition_allows(parameter, change.value)) return MOTE_ERROR_INPUT;
    return apply_change(instance, parameter, &change);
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
    if (status == MOTE_OK) status = instance_rebuild(instance, effect, &overrides, NULL);
    array_release(&overrides, &effect->allocator);
    return status;
}
