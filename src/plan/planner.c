#include "plan/planner.h"

#include "base/random.h"
#include "plan/emitter_keys.h"
#include "plan/forecast.h"
#include "plan/shared.h"
#include "plan/storage.h"
#include "plan/thinning.h"

/* Links each emitter into its layer's list and its parent's. It goes backwards, so that each list
 * comes out in file order. */
static void link_emitters(EffectPlan *effect) {
    for (uint32_t i = effect->emitter_count; i-- > 0;) {
        EmitterPlan *plan = &effect->emitters[i];
        FamilyPlan *family = &plan->family;
        if (plan->look.layer != MODEL_NONE && plan->look.layer != i) {
            LookPlan *first = &effect->emitters[plan->look.layer].look;
            plan->look.next_in_layer = first->next_in_layer;
            first->next_in_layer = i;
        }
        family->has_listeners |= family->respawn != MODEL_NONE;
        family->needs_deaths |= family->respawn != MODEL_NONE ||
                                isfinite(plan->timing.max_particles) ||
                                plan->timing.min_particles > 0;
        if (!plan_has_parent(plan)) continue;
        FamilyPlan *parent = &effect->emitters[family->parent].family;
        family->next_sibling = parent->first_child;
        parent->first_child = i;
        parent->has_listeners = true;
        parent->needs_deaths |= family->trigger == TRIGGER_DEATH;
        parent->carries |= family->rides;
        parent->passes_turn |= family->inherit_rotation;
        if (family->trigger == TRIGGER_ALIVE) family->follower_index = parent->follower_count++;
    }
}

static void order_by_depth(EffectPlan *effect) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        if (!plan_has_parent(&effect->emitters[i])) effect->by_depth[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++) {
        uint32_t child = effect->emitters[effect->by_depth[next]].family.first_child;
        for (; child != MODEL_NONE; child = effect->emitters[child].family.next_sibling)
            effect->by_depth[count++] = child;
    }
}

/* Riders are shown in the particle space of what they ride on. */
static void share_spaces(EffectPlan *effect) {
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        EmitterPlan *plan = &effect->emitters[effect->by_depth[i]];
        if (plan->family.rides) plan->is_local = effect->emitters[plan->family.parent].is_local;
    }
}

static void plan_emitters(EffectPlan *effect, const Model *model, const ScopePlan *scopes,
                          const ColliderPlan *colliders) {
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        EmitterPlan *plan = &effect->emitters[i];
        emitter_keys_read(plan, &model->emitters[i], colliders, model->settings.hdr,
                          &effect->memory);
        effect->has_riders |= plan->family.rides;
        effect->writes_depth |= material_writes_depth(plan->look.material) ||
                                material_writes_depth(plan->look.trail_material);
        plan->scope = &scopes[model->emitters[i].scope];
        plan->name_hash = hash_text(plan->scope->seed, plan->name);
        plan->is_2d = plan->scope->is_2d;
        plan->tick_rate = effect->tick_rate;
        plan->loop_seconds = (float)((double)effect->loop_ticks / effect->tick_rate);
    }
    link_emitters(effect);
    order_by_depth(effect);
    share_spaces(effect);
    forecast_effect(effect);
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        EmitterPlan *plan = &effect->emitters[i];
        emitter_plan_sweeps(plan);
        storage_choose(plan, effect->loop_ticks);
        emitter_plan_look_table(plan);
    }
}

static mote_status plan_effect(EffectPlan *effect, const Model *model) {
    Arena *memory = &effect->memory;
    SharedPlans shared;
    effect->emitters = arena_allocate(memory, model->emitter_count, sizeof *effect->emitters);
    effect->by_depth = arena_allocate(memory, model->emitter_count, sizeof *effect->by_depth);
    if (!shared_allocate(&shared, model, memory)) return MOTE_ERROR_MEMORY;
    effect->emitter_count = model->emitter_count;
    shared_plan(effect, model, &shared);
    plan_emitters(effect, model, shared.scopes, shared.colliders);
    return memory->failed ? MOTE_ERROR_MEMORY : MOTE_OK;
}

static mote_status resolve_model(EffectPlan *effect, const Definition *definition,
                                 const PlanOptions *options, Arena *scratch, const Model **model) {
    effect->stock = arena_allocate(&effect->memory, 1, sizeof *effect->stock);
    if (!effect->stock) return MOTE_ERROR_MEMORY;
    effect->stock->memory.allocator = effect->memory.allocator;
    effect->stock->sources[1] = options->earlier ? options->earlier->stock : NULL;
    return definition_resolve(definition, options->overrides, options->override_count,
                              &effect->memory, scratch, effect->stock, model);
}

mote_status plan_create(const Definition *definition, const mote_allocator *allocator,
                        const PlanOptions *options, EffectPlan **created) {
    EffectPlan *effect = memory_allocate_zeroed(allocator, 1, sizeof *effect);
    if (!effect) return MOTE_ERROR_MEMORY;
    effect->memory.allocator = *allocator;
    effect->tick_rate = options->tick_rate;
    effect->loop_ticks = options->loop_ticks;
    Arena scratch = {.allocator = *allocator};
    const Model *model = NULL;
    const bool is_revisable =
        definition_parameter(definition, 0) && options->loop_ticks == 0 && options->thinned_to == 0;
    mote_status status = resolve_model(effect, definition, options,
                                       is_revisable ? &effect->memory : &scratch, &model);
    if (is_revisable) effect->model = model;
    if (status == MOTE_OK) status = plan_effect(effect, model);
    if (status == MOTE_OK && options->thinned_to > 0)
        thinning_apply(effect, (double)options->thinned_to);
    arena_release(&scratch);
    if (status == MOTE_OK) {
        *created = effect;
    } else {
        plan_free(effect);
    }
    return status;
}

EffectPlan *plan_copy(const EffectPlan *source) {
    EffectPlan *copy = memory_allocate(&source->memory.allocator, 1, sizeof *copy);
    if (!copy) return NULL;
    *copy = *source;
    copy->stock = NULL;
    copy->model = NULL;
    copy->lineage = NULL;
    copy->borrowers = 0;
    copy->memory = (Arena){.allocator = source->memory.allocator};
    copy->emitters = arena_allocate(&copy->memory, copy->emitter_count, sizeof *copy->emitters);
    if (copy->memory.failed) {
        plan_free(copy);
        return NULL;
    }
    memcpy(copy->emitters, source->emitters, copy->emitter_count * sizeof *copy->emitters);
    return copy;
}

static void leave_lineage(PlanLineage *lineage) {
    if (--lineage->members > 0) return;
    for (size_t i = 0; i < lineage->arena_count; i++) arena_release(&lineage->arenas[i]);
    plan_free(lineage->ancestor);
    Arena memory = lineage->memory; /* the lineage itself lies in it */
    arena_release(&memory);
}

void plan_free(EffectPlan *effect) {
    if (!effect) return;
    if (effect->borrowers > 0) {
        effect->borrowers--;
        return;
    }
    const mote_allocator allocator = effect->memory.allocator;
    if (effect->lineage) {
        leave_lineage(effect->lineage);
    } else if (effect->stock) {
        stock_release(effect->stock);
    }
    arena_release(&effect->memory);
    memory_release(&allocator, effect);
}
