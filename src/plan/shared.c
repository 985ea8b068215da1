#include "plan/shared.h"

#include "base/random.h"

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

bool shared_allocate(SharedPlans *room, const Model *model, Arena *memory) {
    room->scopes = arena_allocate(memory, model->scope_count, sizeof *room->scopes);
    room->forces = arena_allocate(memory, model->force_count, sizeof *room->forces);
    room->colliders = arena_allocate(memory, model->collider_count, sizeof *room->colliders);
    return !memory->failed;
}

void shared_plan(EffectPlan *effect, const Model *model, const SharedPlans *room) {
    ScopePlan *scopes = room->scopes;
    effect->settings = model->settings;
    effect->prewarm = model->scopes[0].prewarm;
    effect->force_count = model->force_count;
    effect->forces = room->forces;
    plan_scopes(effect, model, scopes);
    for (uint32_t i = 0; i < model->force_count; i++)
        room->forces[i] = plan_force(&model->forces[i], &scopes[model->forces[i].scope]);
    for (uint32_t i = 0; i < model->collider_count; i++)
        room->colliders[i] =
            plan_collider(&model->colliders[i], &scopes[model->colliders[i].scope]);
}
