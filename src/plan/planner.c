#include "plan/planner.h"

#include "base/random.h"
#include "plan/emitter_keys.h"
#include "plan/forecast.h"
#include "plan/storage.h"
#include "plan/thinning.h"

#define FIRST_SWEEP_SECONDS 10.0 /* at the latest */

/* Nested scales stop here, so that a frame always has an inverse. */
#define WIDEST_SCALE 1e18

static void plan_scopes(EffectPlan *effect, const Model *model, ScopePlan *scopes) {
    const ScopePlan outside = {.frame = POSE_IDENTITY, .start = effect->prewarm};
    double earliest = 0;
    for (uint32_t i = 0; i < model->scope_count; i++) {
        const ModelScope *keys = &model->scopes[i];
        const ScopePlan *parent = i > 0 ? &scopes[keys->parent] : &outside;
        const Pose own = {rotation_of_degrees(vector_of(keys->rotation)), vector_of(keys->position),
                          keys->scale * keys->effect_scale};
        ScopePlan *scope = &scopes[i];
        scope->frame = pose_compose(&parent->frame, &own);
        scope->frame.scale = clamp(scope->frame.scale, 1 / WIDEST_SCALE, WIDEST_SCALE);
        scope->is_in_place = pose_equal(&scope->frame, &POSE_IDENTITY);
        scope->is_2d = keys->flat;
        scope->start = parent->start + keys->delay - keys->prewarm;
        scope->shown_from = i > 0 ? larger(parent->shown_from, parent->start + keys->delay) : 0;
        scope->seed = i > 0 ? hash_combine(parent->seed, keys->seed) : 0;
        scope->name = keys->name;
        earliest = smaller(earliest, scope->start);
    }
    effect->first_tick = moment_of(earliest * effect->tick_rate).tick - 1;
}

static ForcePlan plan_force(const ModelForce *keys, const ScopePlan *scope) {
    ForcePlan force = {.strength = (float)keys->strength,
                       .inverse_radius = narrow(1 / keys->radius),
                       .scope = scope,
                       .keys = *keys};
    vector_store(vector_of(keys->position), force.position);
    vector_store(scope->is_2d ? VECTOR_Z : vector_unit(vector_of(keys->axis), VECTOR_Z),
                 force.axis);
    return force;
}

static ColliderPlan plan_collider(const ModelCollider *keys, const ScopePlan *scope) {
    ColliderPlan collider = {.radius = (float)keys->radius,
                             .bounce = (float)keys->bounce,
                             .friction = (float)keys->friction,
                             .spin_friction = (float)keys->spin_friction,
                             .is_2d = scope->is_2d,
                             .keys = *keys};
    vector_store(vector_of(keys->position), collider.position);
    vector_store(vector_unit(vector_of(keys->normal), VECTOR_Y), collider.normal);
    vector_store(vector_scale(vector_of(keys->box_size), 0.5), collider.half_size);
    return collider;
}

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

/* Sweeping sixteen times in a life costs about as much as carrying the dead along. */
static void plan_sweeps(EmitterPlan *plan) {
    const bool may_die_early = plan->motion.can_be_killed || plan->attributes.decay.count > 0 ||
                               plan->timing.life_over_cycle;
    const double shortest =
        may_die_early ? 0 : clamp(plan->attributes.life.least, 0, FIRST_SWEEP_SECONDS);
    plan->sweep_ticks = (uint32_t)clamp(plan->forecast.life * plan->tick_rate / 16, 1, 16);
    plan->first_sweep_ticks = plan->sweep_ticks + (uint32_t)(shortest * plan->tick_rate);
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
        plan_sweeps(plan);
        storage_choose(plan, effect->loop_ticks);
        if (plan->look.needs_full_look) continue;
        look_table_build(&plan->look_table, &plan->attributes, &plan->layout,
                         plan->look.precision.has_fine_alpha);
    }
}

static mote_status plan_effect(EffectPlan *effect, const Model *model) {
    Arena *memory = &effect->memory;
    ScopePlan *scopes = arena_allocate(memory, model->scope_count, sizeof *scopes);
    ColliderPlan *colliders = arena_allocate(memory, model->collider_count, sizeof *colliders);
    effect->forces = arena_allocate(memory, model->force_count, sizeof *effect->forces);
    effect->emitters = arena_allocate(memory, model->emitter_count, sizeof *effect->emitters);
    effect->by_depth = arena_allocate(memory, model->emitter_count, sizeof *effect->by_depth);
    if (memory->failed) return MOTE_ERROR_MEMORY;
    effect->settings = model->settings;
    effect->prewarm = model->scopes[0].prewarm;
    effect->emitter_count = model->emitter_count;
    effect->force_count = model->force_count;
    plan_scopes(effect, model, scopes);
    for (uint32_t i = 0; i < model->force_count; i++)
        effect->forces[i] = plan_force(&model->forces[i], &scopes[model->forces[i].scope]);
    for (uint32_t i = 0; i < model->collider_count; i++)
        colliders[i] = plan_collider(&model->colliders[i], &scopes[model->colliders[i].scope]);
    plan_emitters(effect, model, scopes, colliders);
    effect->settings.writes_depth = effect->writes_depth;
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
    mote_status status = resolve_model(effect, definition, options, &scratch, &model);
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
    copy->memory = (Arena){.allocator = source->memory.allocator};
    copy->emitters = arena_allocate(&copy->memory, copy->emitter_count, sizeof *copy->emitters);
    if (copy->memory.failed) {
        plan_free(copy);
        return NULL;
    }
    memcpy(copy->emitters, source->emitters, copy->emitter_count * sizeof *copy->emitters);
    return copy;
}

void plan_free(EffectPlan *effect) {
    if (!effect) return;
    const mote_allocator allocator = effect->memory.allocator;
    if (effect->stock) stock_release(effect->stock);
    arena_release(&effect->memory);
    memory_release(&allocator, effect);
}
