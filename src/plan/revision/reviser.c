#include "plan/revision/reviser.h"

#include "effect/revision.h"
#include "plan/emitter_keys.h"
#include "plan/forecast.h"
#include "plan/revision/emitter.h"
#include "plan/shared.h"
#include "plan/storage.h"

/* A change replaces all that the previous change of its parameter made. So each group of parameters
 * needs an arena for the plan in use, one for the plan that waits, and one for the attempt. */
enum { GROUP_ARENAS = 3 };

typedef struct GroupTurn {
    uint8_t in_use, latest; /* of its arenas */
    uint64_t round;         /* of its latest change */
} GroupTurn;

typedef struct Reviser {
    PlanLineage lineage; /* first, so that a plan leads here */
    ModelRevision *model;
    GroupTurn *turns;
    uint32_t *stages;     /* by emitter: the PlanStage bits of the revision in hand */
    uint64_t revision;    /* of the latest attempt; after a failure, no plan has this number */
    uint64_t round;       /* it goes up once the plan in use is another */
    uint64_t forecast_in; /* the latest revision to make a new forecast */
} Reviser;

/* All that a revision needs of memory. It is taken first, so that a failure changes no plan. */
typedef struct Room {
    MaterialPlan *materials;
    SharedPlans shared;
} Room;

/* ---- Memory ---- */

static Reviser *start_reviser(const Definition *definition, const EffectPlan *ancestor) {
    Arena memory = {.allocator = ancestor->memory.allocator};
    size_t groups = 0;
    while (groups < PARAMETER_GROUPS && definition_parameter(definition, groups)) groups++;
    Reviser *reviser = arena_allocate(&memory, 1, sizeof *reviser);
    Arena *arenas = arena_allocate(&memory, groups * GROUP_ARENAS, sizeof *arenas);
    GroupTurn *turns = arena_allocate(&memory, groups, sizeof *turns);
    uint32_t *stages = arena_allocate(&memory, ancestor->emitter_count, sizeof *stages);
    ModelRevision *model = definition_revise(definition, ancestor->model, &memory);
    if (memory.failed) {
        arena_release(&memory);
        return NULL;
    }
    for (size_t i = 0; i < groups * GROUP_ARENAS; i++) arenas[i].allocator = memory.allocator;
    *reviser = (Reviser){
        {0, NULL, memory, arenas, groups * GROUP_ARENAS}, model, turns, stages, .round = 1};
    return reviser;
}

/* A copy of the latest plan that belongs to its lineage, or starts one. NULL if memory is out. */
static EffectPlan *add_member(const Definition *definition, const PlanChange *change) {
    const EffectPlan *latest = change->latest;
    EffectPlan *member = plan_copy(latest);
    PlanLineage *lineage = latest->lineage;
    if (member && !lineage) {
        lineage = (PlanLineage *)start_reviser(definition, latest);
        if (lineage) lineage->ancestor = change->own_latest;
        if (lineage && lineage->ancestor) lineage->ancestor->borrowers++;
    }
    if (!member || !lineage) {
        plan_free(member);
        return NULL;
    }
    lineage->members++;
    member->lineage = lineage;
    member->stock = latest->stock;
    return member;
}

static Arena *take_turn(Reviser *reviser, const PlanChange *change) {
    const size_t group = parameter_group(change->parameter);
    GroupTurn *turn = &reviser->turns[group];
    if (change->spare != change->latest) reviser->round++;
    if (turn->round != reviser->round) turn->in_use = turn->latest;
    uint8_t next = 0;
    while (next == turn->in_use || next == turn->latest) next++;
    turn->latest = next;
    turn->round = reviser->round;
    Arena *memory = &reviser->lineage.arenas[group * GROUP_ARENAS + next];
    arena_clear(memory);
    return memory;
}

static bool take_room(Room *room, const ModelRevision *revised, Arena *memory) {
    room->materials = arena_take(memory, 2 * revised->material_count, sizeof(MaterialPlan));
    if (revised->has_new_shared) shared_allocate(&room->shared, &revised->model, memory);
    return !memory->failed;
}

/* ---- Planning ---- */

/* What an emitter has from the forecast and the shared plans, which change for all at once. */
static void copy_share_of_whole(EmitterPlan *plan, const EmitterPlan *source) {
    plan->scope = source->scope;
    plan->motion.all_colliders = source->motion.all_colliders;
    plan->forecast = source->forecast;
    plan->sweep_ticks = source->sweep_ticks;
    plan->first_sweep_ticks = source->first_sweep_ticks;
}

/* Makes an older member of the lineage the same as the latest. */
static void catch_up(const Reviser *reviser, EffectPlan *effect, const EffectPlan *latest) {
    if (effect->revision == latest->revision) return;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        if (latest->emitters[i].revised_in > effect->revision) {
            effect->emitters[i] = latest->emitters[i];
        } else if (reviser->forecast_in > effect->revision) {
            copy_share_of_whole(&effect->emitters[i], &latest->emitters[i]);
        }
    }
    const Arena memory = effect->memory;
    EmitterPlan *emitters = effect->emitters;
    *effect = *latest;
    effect->memory = memory;
    effect->emitters = emitters;
}

/* What the forecast has added to the settings holds until the next forecast. */
static void revise_settings(mote_settings *settings, const Model *model) {
    const mote_settings old = *settings;
    *settings = model->settings;
    settings->endless = old.endless;
    settings->settled = old.settled;
    settings->writes_depth = old.writes_depth;
    if (settings->duration == 0) settings->duration = old.duration;
}

static void revise_shared(EffectPlan *effect, const Model *model, const SharedPlans *room) {
    shared_plan(effect, model, room);
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        effect->emitters[i].scope = &room->scopes[model->emitters[i].scope];
        effect->emitters[i].motion.all_colliders = room->colliders;
    }
}

static void revise_material(const MaterialPlan **material, const ModelMaterial *model, Room *room) {
    if (!*material) return;
    material_revise(room->materials, *material, model);
    *material = room->materials++;
}

/* Returns the stages that any emitter calls for. */
static uint32_t take_changes(Reviser *reviser, EffectPlan *effect, Room *room) {
    const ModelRevision *revised = reviser->model;
    uint32_t all_stages = 0;
    for (size_t i = 0; i < revised->change_count; i++) {
        const EmitterChange *change = &revised->changes[i];
        const ModelEmitter *model = &revised->model.emitters[change->emitter];
        EmitterPlan *plan = &effect->emitters[change->emitter];
        plan->revised_in = reviser->revision;
        if (change->key) {
            all_stages |= reviser->stages[change->emitter] |=
                emitter_revise_key(plan, model, change->key);
        } else {
            revise_material(&plan->look.material, model->material, room);
            revise_material(&plan->look.trail_material, model->trail_material, room);
        }
    }
    return all_stages;
}

static void revise_forecast(Reviser *reviser, EffectPlan *effect) {
    effect->settings.duration = reviser->model->model.settings.duration;
    forecast_effect(effect);
    reviser->forecast_in = reviser->revision;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        emitter_plan_sweeps(&effect->emitters[i]);
        if (storage_still_fits(&effect->emitters[i], 0)) continue;
        reviser->stages[i] |= STAGE_STORAGE;
        effect->emitters[i].revised_in = reviser->revision;
    }
}

static void revise_plan(Reviser *reviser, EffectPlan *effect, Room *room) {
    const Model *model = &reviser->model->model;
    const bool has_new_shared = reviser->model->has_new_shared;
    uint32_t *stages = reviser->stages;
    if (reviser->model->has_new_settings) revise_settings(&effect->settings, model);
    if (has_new_shared) revise_shared(effect, model, &room->shared);
    const uint32_t all_stages = take_changes(reviser, effect, room);
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        if (stages[i] == 0) continue;
        emitter_revise_before_forecast(&effect->emitters[i], &model->emitters[i],
                                       model->settings.hdr, stages[i]);
    }
    if (has_new_shared || (all_stages & STAGE_FORECAST)) revise_forecast(reviser, effect);
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        if (stages[i] == 0) continue;
        emitter_revise_after_forecast(&effect->emitters[i], stages[i]);
        stages[i] = 0;
    }
    effect->revision = reviser->revision;
}

static bool can_follow(const EffectPlan *latest) {
    const Reviser *reviser = (const Reviser *)latest->lineage;
    return reviser ? reviser->revision == latest->revision : latest->model != NULL;
}

mote_status plan_revise(const Definition *definition, const PlanChange *change,
                        EffectPlan **revised) {
    const EffectPlan *latest = change->latest;
    *revised = NULL;
    if (!can_follow(latest)) return MOTE_OK;
    const bool reuses =
        latest->lineage && change->spare && change->spare->lineage == latest->lineage;
    EffectPlan *effect = reuses ? change->spare : add_member(definition, change);
    if (!effect) return MOTE_ERROR_MEMORY;
    Reviser *reviser = (Reviser *)effect->lineage;
    reviser->revision++;
    Arena *memory = take_turn(reviser, change);
    Room room = {0};
    if (!revision_apply(reviser->model, change->overrides, change->override_count,
                        change->parameter, memory) ||
        !take_room(&room, reviser->model, memory)) {
        const mote_status status = memory->failed ? MOTE_ERROR_MEMORY : MOTE_OK;
        if (!reuses) plan_free(effect);
        return status;
    }
    catch_up(reviser, effect, latest);
    revise_plan(reviser, effect, &room);
    *revised = effect;
    return MOTE_OK;
}
