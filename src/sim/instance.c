/* Making, remaking and freeing instances. */
#include "sim/instance.h"

#include "base/limits.h"
#include "base/wide/simd.h"
#include "plan/effect.h"
#include "sim/time/handover.h"
#include "sim/time/loop.h"
#include "sim/time/seek.h"
#include "sim/time/stop.h"

#include <stdatomic.h>

mote_instance_options mote_instance_defaults(void) {
    return (mote_instance_options){
        .max_particles = LIMIT_PARTICLES, .threads = 1, .simd = simd_from_environment()};
}

static void release_buffers(DrawBuffers *buffers, uint32_t count, const mote_allocator *allocator) {
    for (uint32_t i = 0; buffers->emitters && i < count; i++) {
        EmitterBuffers *own = &buffers->emitters[i];
        memory_release(allocator, own->sprites.memory);
        Array *lists[] = {&own->quads.corners,       &own->quads.values, &own->sorted_quads.corners,
                          &own->sorted_quads.values, &own->quad_depths,  &own->strips};
        for (size_t j = 0; j < COUNT_OF(lists); j++) array_release(lists[j], allocator);
    }
    memory_release(allocator, buffers->emitters);
    Array *lists[] = {&buffers->batches,    &buffers->parts,        &buffers->items,
                      &buffers->sort_space, &buffers->strand_space, &buffers->tracer_space};
    for (size_t i = 0; i < COUNT_OF(lists); i++) array_release(lists[i], allocator);
}

void mote_instance_free(mote_instance *instance) {
    if (!instance) return;
    const mote_allocator allocator = instance->effect->allocator,
                         handle_allocator = instance->handle_allocator;
    release_buffers(&instance->buffers, instance->simulation.emitter_count, &allocator);
    simulation_release(&instance->simulation);
    array_release(&instance->overrides, &allocator);
    atomic_fetch_sub(&instance->effect->instances, 1);
    mote_effect_free(instance->effect);
    memory_release(&handle_allocator, instance);
}

const mote_effect *mote_instance_effect(const mote_instance *instance) {
    return instance ? instance->effect : NULL;
}

size_t mote_effect_instances(const mote_effect *effect) {
    return effect ? atomic_load(&effect->instances) : 0;
}

static bool copy_overrides(Array *to, const Array *from, const mote_allocator *allocator) {
    if (from->count == 0) return true;
    if (!array_reserve(to, allocator, from->count, sizeof(ParameterOverride))) return false;
    memcpy(to->items, from->items, from->count * sizeof(ParameterOverride));
    to->count = from->count;
    return true;
}

/* Makes an instance with these parameters set, which still needs a seek. Free it after a failure
 * too. It takes over `own_plan`, which is null or the plan for them. */
static mote_status build(const mote_effect *effect, const mote_instance_options *options,
                         const Array *overrides, const EffectPlan *earlier, EffectPlan *own_plan,
                         mote_instance **built) {
    const mote_allocator *allocator = &effect->allocator;
    mote_instance *instance = *built = memory_allocate_zeroed(allocator, 1, sizeof *instance);
    if (!instance) {
        plan_free(own_plan);
        return MOTE_ERROR_MEMORY;
    }
    instance->effect = effect_hold(effect);
    atomic_fetch_add(&instance->effect->instances, 1);
    instance->handle_allocator = *allocator;

    PlanOptions planning = loop_plan_options(options->loop);
    planning.overrides = overrides->items;
    planning.override_count = overrides->count;
    planning.thinned_to = options->thinned_to;
    planning.earlier = earlier;
    mote_status status = MOTE_OK;
    if (!own_plan && (options->loop > 0 || overrides->count > 0 || options->thinned_to > 0))
        status = plan_create(effect->definition, allocator, &planning, &own_plan);
    if (status == MOTE_OK)
        status =
            simulation_start(&instance->simulation, effect->plan, own_plan, options, allocator);
    if (status != MOTE_OK) return status;

    instance->buffers.emitters =
        memory_allocate_zeroed(allocator, effect->plan->emitter_count, sizeof(EmitterBuffers));
    if (!instance->buffers.emitters || !copy_overrides(&instance->overrides, overrides, allocator))
        return MOTE_ERROR_MEMORY;
    return options->loop > 0 ? loop_record(&instance->simulation, effect->definition, planning)
                             : MOTE_OK;
}

static bool options_are_valid(const mote_instance_options *options) {
    return options->threads >= 1 && options->threads <= LIMIT_THREADS &&
           options->max_particles <= LIMIT_PARTICLES_HIGHEST &&
           (unsigned)options->simd <= MOTE_SIMD_AVX512 && options->loop >= 0 &&
           options->loop <= LIMIT_NUMBER;
}

mote_status mote_instance_create(const mote_effect *effect, const mote_instance_options *options,
                                 mote_instance **instance) {
    const mote_instance_options chosen = options ? *options : mote_instance_defaults();
    if (instance) *instance = NULL;
    if (!effect || !instance || !options_are_valid(&chosen)) return MOTE_ERROR_ARGUMENT;
    mote_instance *built = NULL;
    mote_status status = build(effect, &chosen, &(Array){0}, NULL, NULL, &built);
    if (status == MOTE_OK) status = seek_replay(&built->simulation, 0);
    if (status == MOTE_OK) {
        *instance = built;
    } else {
        mote_instance_free(built);
    }
    return status;
}

/* The host's handle must stay the same, so the two exchange everything but their addresses. */
static void exchange(mote_instance *instance, mote_instance *other) {
    const mote_instance kept = *instance;
    *instance = *other;
    *other = kept;
    other->handle_allocator = instance->handle_allocator;
    instance->handle_allocator = kept.handle_allocator;
}

static mote_status copy_inputs(mote_instance *to, mote_instance *from) {
    host_copy_inputs(&to->simulation.host, &from->simulation.host);
    mote_set_profiler(to, from->simulation.profiler, from->simulation.profiler_user);
    to->buffers.allows_strips = from->buffers.allows_strips;
    for (uint32_t i = 0; i < from->simulation.emitter_count; i++) {
        if (!from->buffers.emitters[i].is_hidden) continue;
        const uint32_t index =
            simulation_find_emitter(&to->simulation, from->simulation.emitters[i].plan->name);
        if (index != MODEL_NONE) to->buffers.emitters[index].is_hidden = true;
    }
    return handover_world(&to->simulation, &from->simulation);
}

/* Replays up to the time at which another simulation ceased to emit, and goes on as that one did.
 */
static mote_status replay_remains(Simulation *simulation, const Simulation *old) {
    simulation->host.is_emitting = true;
    mote_status status = seek_replay(simulation, old->host.emitted_until);
    if (status != MOTE_OK) return status;
    stop_emitting(simulation);
    if (old->host.is_stopped) stop_like(simulation, old);
    status = seek_begin(simulation, old->time, true);
    return status == MOTE_OK ? seek_continue(simulation, INFINITY) : status;
}

/* What has finished stays so, even if the new effect's particles would live longer. */
static mote_status catch_up(Simulation *simulation, const mote_instance *instance) {
    const Simulation *old = &instance->simulation;
    const bool has_remains =
        !old->host.is_emitting && old->host.emitted_until >= 0 && !mote_finished(instance);
    if (has_remains && !old->options.defers_replays) return replay_remains(simulation, old);
    if (old->host.is_stopped) stop_like(simulation, old);
    return seek_replay(simulation, old->time);
}

mote_status instance_rebuild(mote_instance *instance, const mote_effect *effect,
                             const Array *overrides, EffectPlan *plan) {
    mote_instance *fresh = NULL;
    const EffectPlan *earlier =
        effect == instance->effect ? simulation_latest_plan(&instance->simulation) : NULL;
    mote_status status =
        build(effect, &instance->simulation.options, overrides, earlier, plan, &fresh);
    if (status == MOTE_OK) status = copy_inputs(fresh, instance);
    if (status == MOTE_OK) status = catch_up(&fresh->simulation, instance);
    if (status == MOTE_OK) exchange(instance, fresh);
    mote_instance_free(fresh);
    return status;
}

mote_status instance_remake(mote_instance *instance, uint64_t seed,
                            const mote_placement *placement) {
    mote_instance_options options = instance->simulation.options;
    options.has_seed = true;
    options.seed = seed;
    mote_instance *fresh = NULL;
    mote_status status = build(instance->effect, &options, &instance->overrides,
                               simulation_latest_plan(&instance->simulation), NULL, &fresh);
    if (status == MOTE_OK) status = copy_inputs(fresh, instance);
    if (status == MOTE_OK) status = seek_restart(&fresh->simulation, seed, placement);
    if (status == MOTE_OK) exchange(instance, fresh);
    mote_instance_free(fresh);
    return status;
}
