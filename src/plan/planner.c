#include "plan/plan.h"

#include "base/random.h"
#include "plan/attributes/values.h"

/* Beyond this many seconds, spin times a float age would turn in visible jerks. */
#define LONG_LIFE 1000.0

#define FIRST_SWEEP_SECONDS 10.0 /* at the latest */

/* Nested scales stop here, so that a frame always has an inverse. */
#define WIDEST_SCALE 1e18

static void plan_scopes(Program *design) {
    const Model *whole = design->model;
    const ScopePlan outside = {.frame = POSE_IDENTITY, .start = design->prewarm};
    double earliest = 0;
    for (uint32_t i = 0; i < whole->scope_count; i++) {
        const ModelScope *source = &whole->scopes[i];
        const ScopePlan *parent = i > 0 ? &design->scopes[source->parent] : &outside;
        const Pose own = {rotation_of_degrees(vector_of(source->rotation)),
                          vector_of(source->position), source->scale * source->effect_scale};
        ScopePlan *scope = &design->scopes[i];
        scope->frame = pose_compose(&parent->frame, &own);
        scope->frame.scale = clamp(scope->frame.scale, 1 / WIDEST_SCALE, WIDEST_SCALE);
        scope->is_in_place = pose_equal(&scope->frame, &POSE_IDENTITY);
        scope->start = parent->start + source->delay - source->prewarm;
        scope->shown_from = i > 0 ? larger(parent->shown_from, parent->start + source->delay) : 0;
        scope->seed = i > 0 ? hash_combine(parent->seed, source->seed) : 0;
        earliest = smaller(earliest, scope->start);
    }
    design->first_tick = moment_of(earliest * design->tick_rate).tick - 1;
}

static ForcePlan plan_force(const ModelForce *source, bool flat) {
    ForcePlan force = {.type = source->type,
                       .strength = (float)source->strength,
                       .inverse_radius = narrow(1 / source->radius)};
    const Vector z = {0, 0, 1};
    vector_store(vector_of(source->position), force.position);
    vector_store(flat ? z : vector_unit(vector_of(source->axis), z), force.axis);
    return force;
}

static ColliderPlan plan_collider(const ModelCollider *source) {
    ColliderPlan collider = {.type = source->type,
                             .kill = source->kill,
                             .radius = (float)source->radius,
                             .bounce = (float)source->bounce,
                             .friction = (float)source->friction};
    const Vector half_size = vector_scale(vector_of(source->box_size), 0.5);
    vector_store(vector_of(source->position), collider.position);
    vector_store(vector_unit(vector_of(source->normal), (Vector){0, 1, 0}), collider.normal);
    vector_store(half_size, collider.half_size);
    return collider;
}

static void read_motion_keys(Plan *emitter) {
    const ModelEmitter *source = emitter->model;
    emitter->accelerates =
        !number_is_zero(&source->radial_accel) || !number_is_zero(&source->tangential_accel);
    emitter->thrusts = track_has_end(&source->speed) ||
                       (source->aim == DIRECTION_ANGLE && track_has_end(&source->angle));
    emitter->orbits = !track_is_zero(&source->orbit);
    emitter->circles = emitter->orbits || emitter->accelerates;
    for (int axis = 0; axis < 3; axis++) emitter->drifts |= !track_is_zero(&source->drift[axis]);
    emitter->has_drag = !track_is_zero(&source->drag);
    emitter->has_wind = emitter->has_drag && tuple_magnitude(&source->wind) > 0;
    emitter->is_pushed = emitter->thrusts || emitter->accelerates || source->forces.count > 0;
    emitter->motion_has_curves = emitter->drifts || source->speed.over_life ||
                                 track_is_animated(&source->drag) ||
                                 track_is_animated(&source->orbit);
    emitter->is_stepped = emitter->is_pushed || emitter->orbits || emitter->motion_has_curves ||
                          source->colliders.count > 0;
    for (uint32_t i = 0; i < source->colliders.count; i++) {
        emitter->can_be_killed |= emitter->colliders[source->colliders.items[i]].kill;
    }
}

static bool reads_cycle_phase(const ModelEmitter *source) {
    for (Column which = COLUMN_FIRST_DRAWN; which < COLUMN_COUNT; which++) {
        const ColumnRule *rule = &column_rules[which];
        if (rule->kind == RULE_TRACK && ((const Track *)rule_field(rule, source))->over_cycle)
            return true;
    }
    return source->color.over_cycle || source->life_over_cycle || source->radius_over_cycle ||
           source->length_over_cycle || source->box_size_over_cycle;
}

static bool has_plain_births(const ModelEmitter *source) {
    return source->parent == MODEL_NONE && !source->path && !source->even && !source->connect &&
           source->per_cycle == 0 && !reads_cycle_phase(source);
}

static bool track_is_one(const Track *source) {
    return source->start.least == 1 && source->start.most == 1 && !track_is_animated(source) &&
           !source->over_cycle;
}

static void read_look_keys(Plan *emitter, bool hdr) {
    const ModelEmitter *source = emitter->model;
    const bool spins = !track_is_zero(&source->spin);
    emitter->steps_spin =
        spins && (track_is_animated(&source->spin) || longest_life(source) > LONG_LIFE);
    emitter->rotates = spins || !track_is_zero(&source->rotation);
    emitter->tumbles = !number_is_zero(&source->tumble);
    emitter->stretches = !number_is_zero(&source->stretch);
    emitter->has_pivot = tuple_magnitude(&source->pivot) > 0;
    emitter->has_edges = emitter->rotates || emitter->tumbles || emitter->stretches ||
                         emitter->has_pivot || source->mirror > 0 ||
                         source->facing != FACING_CAMERA || source->height.start.count > 0 ||
                         !track_is_one(&source->aspect);
    emitter->has_intensity = !track_is_one(&source->intensity);
    emitter->has_fine_alpha = hdr || emitter->has_intensity;
    emitter->has_frames = source->sheet_columns * source->sheet_rows > 1;
}

/* Goes backwards, so that each list comes out in file order. */
static void link_emitters(Program *design) {
    for (uint32_t i = design->model->emitter_count; i-- > 0;) {
        Plan *emitter = &design->plans[i];
        const ModelEmitter *source = emitter->model;
        if (source->layer != MODEL_NONE && source->layer != i) {
            emitter->next_in_layer = design->plans[source->layer].next_in_layer;
            design->plans[source->layer].next_in_layer = i;
        }
        if (source->respawn != MODEL_NONE) emitter->has_listeners = emitter->needs_deaths = true;
        if (isfinite(source->max_particles) || source->min_particles > 0)
            emitter->needs_deaths = true;
        if (source->parent == MODEL_NONE) continue;
        Plan *parent = &design->plans[source->parent];
        emitter->next_sibling = parent->first_child;
        parent->first_child = i;
        parent->has_listeners = true;
        parent->needs_deaths |= source->trigger == TRIGGER_DEATH;
        if (source->trigger == TRIGGER_ALIVE) emitter->follower_index = parent->follower_count++;
    }
}

static void order_by_depth(Program *design) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < design->model->emitter_count; i++) {
        if (design->model->emitters[i].parent == MODEL_NONE) design->by_depth[count++] = i;
    }
    for (uint32_t next = 0; next < count; next++) {
        uint32_t child = design->plans[design->by_depth[next]].first_child;
        for (; child != MODEL_NONE; child = design->plans[child].next_sibling)
            design->by_depth[count++] = child;
    }
}

static bool plan_emitters(Program *design) {
    const Model *whole = design->model;
    ForcePlan *forces = arena_allocate(&design->memory, whole->force_count, sizeof *forces);
    ColliderPlan *colliders =
        arena_allocate(&design->memory, whole->collider_count, sizeof *colliders);
    if (!forces || !colliders) return false;
    for (uint32_t i = 0; i < whole->force_count; i++) {
        forces[i] = plan_force(&whole->forces[i], whole->scopes[whole->forces[i].scope].flat);
    }
    for (uint32_t i = 0; i < whole->collider_count; i++)
        colliders[i] = plan_collider(&whole->colliders[i]);
    for (uint32_t i = 0; i < whole->emitter_count; i++) {
        const ModelEmitter *source = &whole->emitters[i];
        Plan *emitter = &design->plans[i];
        *emitter = (Plan){.model = source,
                          .scope = &design->scopes[source->scope],
                          .forces = forces,
                          .colliders = colliders,
                          .tick_rate = design->tick_rate,
                          .loop_seconds = (float)((double)design->loop_ticks / design->tick_rate),
                          .name_hash = hash_text(design->scopes[source->scope].seed, source->name),
                          .flat = whole->scopes[source->scope].flat,
                          .has_plain_births = has_plain_births(source),
                          .first_child = MODEL_NONE,
                          .next_sibling = MODEL_NONE,
                          .next_in_layer = MODEL_NONE};
        read_motion_keys(emitter);
        read_look_keys(emitter, whole->settings.hdr);
    }
    return true;
}

static bool plan_all(Program *design) {
    const Model *whole = design->model;
    design->settings = whole->settings;
    design->prewarm = whole->scopes[0].prewarm;
    design->scopes = arena_allocate(&design->memory, whole->scope_count, sizeof *design->scopes);
    design->plans = arena_allocate(&design->memory, whole->emitter_count, sizeof *design->plans);
    design->by_depth =
        arena_allocate(&design->memory, whole->emitter_count, sizeof *design->by_depth);
    if (design->memory.failed) return false;
    plan_scopes(design);
    if (!plan_emitters(design)) return false;
    link_emitters(design);
    order_by_depth(design);
    forecast_program(design);
    for (uint32_t i = 0; i < whole->emitter_count; i++) {
        Plan *emitter = &design->plans[i];
        /* Sweeping sixteen times in a life costs about as much as carrying the dead along. */
        emitter->sweep_ticks =
            (uint32_t)clamp(emitter->outlook.life * design->tick_rate / 16, 1, 16);
        const bool may_die_early = emitter->can_be_killed || emitter->model->decay.count > 0 ||
                                   emitter->model->life_over_cycle;
        const double shortest =
            may_die_early ? 0 : clamp(emitter->model->life.least, 0, FIRST_SWEEP_SECONDS);
        emitter->first_sweep_ticks =
            emitter->sweep_ticks + (uint32_t)(shortest * design->tick_rate);
        layout_plan(&emitter->storage, emitter, design->loop_ticks);
        look_table_build(&emitter->look, emitter->model, &emitter->storage,
                         emitter->has_fine_alpha);
    }
    return true;
}

mote_status program_create(const Definition *source, const mote_allocator *allocator,
                           const ProgramOptions *options, Program **created) {
    Program *design = memory_allocate_zeroed(allocator, 1, sizeof *design);
    if (!design) return MOTE_ERROR_MEMORY;
    design->memory.allocator = *allocator;
    design->tick_rate = options->tick_rate;
    design->loop_ticks = options->loop_ticks;
    mote_status status = definition_resolve(source, options->overrides, options->override_count,
                                            &design->memory, &design->model);
    if (status == MOTE_OK && !plan_all(design)) status = MOTE_ERROR_MEMORY;
    if (status == MOTE_OK) {
        *created = design;
    } else {
        program_free(design);
    }
    return status;
}

void program_free(Program *design) {
    if (!design) return;
    const mote_allocator allocator = design->memory.allocator;
    arena_release(&design->memory);
    memory_release(&allocator, design);
}
