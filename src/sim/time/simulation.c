#include "sim/time/simulation.h"

#include "base/limits.h"
#include "base/random.h"
#include "plan/storage.h"
#include "sim/kernels/kernels.h"
#include "sim/time/takeover.h"

static void read_settings(Simulation *simulation, const EffectPlan *plan) {
    simulation->settings = plan->settings;
    if (simulation->options.has_seed) simulation->settings.seed = simulation->options.seed;
}

/* Points the emitters and forces at the plan, and works out what depends on that and the seed.
 * `old` is null, or the revision that they had before. */
static void bind_plan_after(Simulation *simulation, const EffectPlan *old) {
    const EffectPlan *plan = simulation->plan;
    const uint64_t seed = simulation->settings.seed;
    for (uint32_t i = 0; i < plan->force_count; i++) {
        const ForceKind *kind = simulation->tick.kernels->forces[plan->forces[i].keys.type];
        simulation->forces[i].plan = &plan->forces[i];
        if (old && takeover_keeps_force(&plan->forces[i], &old->forces[i])) continue;
        if (kind->prepare) kind->prepare(&simulation->forces[i], plan, seed);
    }
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[i];
        emitter->plan = &plan->emitters[i];
        emitter->key = (uint32_t)hash_combine(emitter->plan->name_hash, seed);
        emitter->tick_rate = (float)plan->tick_rate;
        emitter->forces = simulation->forces;
        if (plan_has_parent(emitter->plan))
            emitter->parent = &simulation->emitters[emitter->plan->family.parent];
        takeover_find_cycle(emitter, old ? &old->emitters[i] : NULL);
    }
    /* The emitters' shares of a density follow from their keys. */
    Host *host = &simulation->host;
    host->needs_latch |= !old || host->density < 1 || !takeover_keeps_latch(plan, old);
}

static void bind_plan(Simulation *simulation) {
    bind_plan_after(simulation, NULL);
}

static bool allocate_forces(Simulation *simulation) {
    const EffectPlan *plan = simulation->plan;
    const Tick *tick = &simulation->tick;
    if (plan->force_count == 0) return true;
    simulation->forces = memory_allocate_zeroed(&tick->allocator, plan->force_count, sizeof(Force));
    for (uint32_t i = 0; simulation->forces && i < plan->force_count; i++) {
        const size_t bytes = tick->kernels->forces[plan->forces[i].keys.type]->state_bytes;
        if (bytes == 0) continue;
        simulation->forces[i].state = memory_allocate(&tick->allocator, 1, bytes);
        if (!simulation->forces[i].state) return false;
    }
    return simulation->forces != NULL;
}

mote_status simulation_start(Simulation *simulation, const EffectPlan *shared_plan,
                             EffectPlan *own_plan, const mote_instance_options *options,
                             const mote_allocator *allocator) {
    const EffectPlan *plan = own_plan ? own_plan : shared_plan;
    const mote_simd simd = simd_choose(options->simd);
    Emitter *emitters = memory_allocate_zeroed(allocator, plan->emitter_count, sizeof *emitters);
    *simulation =
        (Simulation){.emitters = emitters,
                     .emitter_count = emitters ? plan->emitter_count : 0,
                     .simd = simd,
                     .plan = plan,
                     .own_plan = own_plan,
                     .options = *options,
                     .work_limit = LIMIT_WORK,
                     .work_left = INFINITY,
                     .threads = {.count = options->threads,
                                 .slice_items = THREADS_SLICE_ITEMS,
                                 .parallel_for = options->parallel_for,
                                 .parallel_user = options->parallel_user},
                     .tick = {.kernels = sim_kernels(simd),
                              .allocator = *allocator,
                              .budget = {.emitters = emitters,
                                         .emitter_count = plan->emitter_count,
                                         .limit = options->max_particles}},
                     .host = {.is_emitting = true, .has_meddled = true, .placement.scale = 1}};
    simulation->host.density = 1;
    if (!emitters || !allocate_forces(simulation)) return MOTE_ERROR_MEMORY;
    read_settings(simulation, plan);
    bind_plan(simulation);
    return MOTE_OK;
}

void simulation_release(Simulation *simulation) {
    const mote_allocator *allocator = &simulation->tick.allocator;
    threads_release(&simulation->threads, allocator);
    scenery_release(&simulation->scenery, simulation->emitters, simulation->emitter_count,
                    allocator);
    events_release(&simulation->events, allocator);
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        Emitter *emitter = &simulation->emitters[i];
        Array *lists[] = {&emitter->private_cycles, &emitter->respawns,    &emitter->deaths,
                          &emitter->vacancies,      &emitter->tape.births, &emitter->mounts.mounts};
        for (size_t j = 0; j < COUNT_OF(lists); j++) array_release(lists[j], allocator);
        pool_release(&emitter->pool, allocator);
    }
    for (uint32_t i = 0; simulation->forces && i < simulation->plan->force_count; i++)
        memory_release(allocator, simulation->forces[i].state);
    memory_release(allocator, simulation->forces);
    memory_release(allocator, simulation->emitters);
    array_release(&simulation->host.bursts, allocator);
    array_release(&simulation->tick.sort_space, allocator);
    array_release(&simulation->tick.vacancy_space, allocator);
    plan_free(simulation->own_plan);
    plan_free(simulation->next_plan);
    plan_free(simulation->retired_plan);
}

void simulation_set_next_plan(Simulation *simulation, EffectPlan *plan) {
    plan_free(simulation->next_plan);
    simulation->next_plan = plan;
    simulation->host.has_meddled = true;
    read_settings(simulation, plan);
}

/* Moves an emitter's particles to a layout that suits both them and a new plan. */
static void convert_particles(Emitter *emitter, const EmitterPlan *plan, Tick *tick) {
    Pool *pool = &emitter->pool;
    ColumnLayout layout = plan->layout;
    if (pool->stored > 0) {
        if (layout_is_stepped(&layout) || layout_medium_differs(pool->layout, &layout))
            host_anchor(emitter, tick);
        layout_add_inherited(&layout, pool->layout);
    } else {
        pool_reset(pool, &tick->allocator, &plan->layout);
        emitter->is_anchored = false;
        if (!emitter->is_carried) return;
    }
    if (emitter->is_carried) storage_add_placement(&layout, plan);
    if (pool_change_layout(pool, &tick->allocator, &layout)) return;
    pool_reset(pool, &tick->allocator, &plan->layout);
    tick->is_out_of_memory = true;
}

void simulation_adopt_plan(Simulation *simulation) {
    EffectPlan *plan = simulation->next_plan;
    const EffectPlan *old = takeover_is_revision(plan, simulation->plan) ? simulation->plan : NULL;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        if (old && takeover_keep_particles(&simulation->emitters[i], &plan->emitters[i])) continue;
        convert_particles(&simulation->emitters[i], &plan->emitters[i], &simulation->tick);
    }
    plan_free(simulation->retired_plan);
    simulation->retired_plan = simulation->own_plan;
    simulation->plan = simulation->own_plan = plan;
    simulation->next_plan = NULL;
    bind_plan_after(simulation, old);
}

void simulation_reseed(Simulation *simulation, uint64_t seed) {
    simulation->options.has_seed = true;
    simulation->options.seed = simulation->settings.seed = seed;
    bind_plan(simulation);
}

uint32_t simulation_find_emitter(const Simulation *simulation, const char *name) {
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        if (strcmp(simulation->emitters[i].plan->name, name) == 0) return i;
    }
    return MODEL_NONE;
}
