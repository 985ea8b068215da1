#include "plan/emitter_keys.h"

#include "plan/forecast.h"

/* Beyond this many seconds, spin times a float age would turn in visible jerks. */
#define LONG_LIFE 1000.0

#define FIRST_SWEEP_SECONDS 10.0 /* at the latest */

static bool can_be_nonzero(const Attributes *attributes, Attribute attribute) {
    if (attribute_is_tuple(attribute))
        return tuple_magnitude(attribute_field(attributes, attribute)) > 0;
    const Track track = attribute_as_track(attributes, attribute);
    return !number_is_zero(&track.start) || !number_is_zero(&track.end) ||
           !number_is_zero(&track.change);
}

static bool is_always(const Attributes *attributes, Attribute attribute, double value) {
    const Track track = attribute_as_track(attributes, attribute);
    return track.start.least == value && track.start.most == value && !track_is_animated(&track) &&
           !track.over_cycle;
}

/* Returns the AttributeNeed bits of those that are used. */
static uint32_t read_attributes(EmitterPlan *plan, const ModelEmitter *model) {
#define AS_COPY(id, key, ...) plan->attributes.key = model->key;
    EACH_ATTRIBUTE(AS_COPY)
    uint32_t needs = 0;
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        plan->uses[attribute] = can_be_nonzero(&plan->attributes, attribute);
        if (plan->uses[attribute]) needs |= attribute_rules[attribute].needs;
    }
    return needs;
}

static TimingPlan read_timing(const ModelEmitter *model) {
    return (TimingPlan){.loop = model->loop,
                        .flows = model->rate.most > 0 || model->rate_per_distance.most > 0 ||
                                 model->min_particles > 0,
                        .has_fixed_period =
                            !number_varies(&model->duration) && !number_varies(&model->loop_gap),
                        .burst_count = model->burst_count,
                        .bursts = model->bursts,
                        .rate_over_cycle = model->rate_over_cycle,
                        .life_over_cycle = model->life_over_cycle,
                        .path = model->path,
                        .path_pace = model->path_pace,
                        .min_particles = model->min_particles,
                        .max_particles = model->max_particles,
                        .kept_share = 1,
                        .rate = model->rate,
                        .rate_per_distance = model->rate_per_distance,
                        .delay = model->delay,
                        .duration = model->duration,
                        .loop_gap = model->loop_gap};
}

static ShapePlan read_shape(const ModelEmitter *model) {
    const bool tints = model->shape == SHAPE_IMAGE && model->image_color;
    return (ShapePlan){.kind = model->shape,
                       .aim = model->aim,
                       .on_edge = model->on_edge,
                       .even = model->even,
                       .looks_outward = model->aim == DIRECTION_OUTWARD ||
                                        model->normal_source == NORMAL_OUTWARD,
                       .tints = tints,
                       .marks_births = tints || model->normal_source != NORMAL_GIVEN,
                       .radius_over_cycle = model->radius_over_cycle,
                       .length_over_cycle = model->length_over_cycle,
                       .box_size_over_cycle = model->box_size_over_cycle,
                       .source = model->source};
}

static FamilyPlan read_family(const ModelEmitter *model) {
    const bool is_child = model->parent != MODEL_NONE;
    return (FamilyPlan){.parent = model->parent,
                        .respawn = model->respawn,
                        .first_child = MODEL_NONE,
                        .next_sibling = MODEL_NONE,
                        .trigger = model->trigger,
                        .inherit_color = model->inherit_color,
                        .inherit_rotation = is_child && model->inherit_rotation,
                        .inherit_size = is_child && model->inherit_size,
                        .inherit_alpha = is_child && model->inherit_alpha,
                        .rides = is_child && model->local && model->trigger == TRIGGER_ALIVE};
}

static void note_curve(MotionPlan *motion, const Curve *curve) {
    if (!curve) return;
    motion->has_curves = true;
    if (curve_is_sharp(curve)) motion->sharp_curves[motion->sharp_curve_count++] = curve;
}

/* A launch that goes straight to its end needs no more than a steady push. */
static void read_motion_curves(MotionPlan *motion, const Attributes *attributes) {
    note_curve(motion, motion->gravity_over_life);
    note_curve(motion, motion->forces_over_life);
    for (uint32_t i = 0; i < MOTION_TRACK_COUNT; i++) {
        const Track *track = attribute_field(attributes, motion_tracks[i]);
        note_curve(motion, track->over_life);
        if (!track_has_end(track)) continue;
        note_curve(motion, track->ease);
        if (attribute_rules[motion_tracks[i]].is_kept_for_thrust) {
            motion->eases_thrust |= motion->thrusts && track->ease;
        } else {
            motion->has_curves = true;
        }
    }
}

static void read_turning(MotionPlan *motion, const EmitterPlan *plan) {
    const bool spins = plan->uses[ATTRIBUTE_SPIN], tumbles = plan->uses[ATTRIBUTE_TUMBLE];
    for (uint32_t i = 0; i < motion->colliders.count && (spins || tumbles); i++) {
        const ModelCollider *keys = &motion->all_colliders[motion->colliders.items[i]].keys;
        motion->brakes_turning |= keys->spin_friction > 0 && !keys->kill;
    }
    motion->steps_spin =
        spins && (motion->brakes_turning || track_is_animated(&plan->attributes.spin) ||
                  forecast_longest_life(plan) > LONG_LIFE);
    motion->steps_tumble =
        tumbles && (motion->brakes_turning || track_is_animated(&plan->attributes.tumble));
}

static MotionPlan read_motion(const EmitterPlan *plan, const ModelEmitter *model,
                              const ColliderPlan *colliders, uint32_t needs) {
    MotionPlan motion = {
        .thrusts = track_has_end(&model->speed) ||
                   (model->aim == DIRECTION_ANGLE && track_has_end(&model->angle)),
        .has_centre = needs & NEEDS_CENTRE,
        .drifts = needs & NEEDS_DRIFT,
        .has_wind = plan->uses[ATTRIBUTE_DRAG] && plan->uses[ATTRIBUTE_WIND],
        .gravity_over_life = plan->uses[ATTRIBUTE_GRAVITY] ? model->gravity_over_life : NULL,
        .forces_over_life = model->forces.count > 0 ? model->forces_over_life : NULL,
        .scatters = model->scatter.count > 0,
        .has_goal = model->goal.count > 0,
        .scatter_over_life = model->scatter_over_life,
        .goal_ease = model->goal_ease,
        .forces = model->forces,
        .colliders = model->colliders,
        .all_colliders = colliders};
    read_motion_curves(&motion, &plan->attributes);
    read_turning(&motion, plan);
    motion.is_pushed =
        needs & NEEDS_PUSH || (motion.thrusts && !motion.eases_thrust) || motion.forces.count > 0;
    motion.is_plain = !(needs & NEEDS_STEPS) && !motion.drifts && !motion.has_curves;
    motion.is_stepped = !motion.is_plain || motion.is_pushed || motion.colliders.count > 0;
    motion.is_displaced = motion.scatters || motion.has_goal || plan->family.rides;
    for (uint32_t i = 0; i < motion.colliders.count; i++)
        motion.can_be_killed |= colliders[motion.colliders.items[i]].keys.kill;
    return motion;
}

static uint32_t choose_streams(const Attributes *attributes, const LookPlan *look) {
    uint32_t streams = look->has_edges ? STREAMS_WITH_EDGES : STREAMS_OF_SQUARES;
    if (look->precision.has_fine_alpha) streams |= 1U << STREAM_ALPHA;
    if (look->precision.has_fine_color) streams |= 7U << STREAM_RGB;
    if (look->sheet_columns * look->sheet_rows > 1) streams |= 1U << STREAM_FRAME;
    if (look->meshes.count > 0) streams |= 7U << STREAM_FRONT;
    if (look->meshes.count > 1) streams |= 1U << STREAM_MESH;
    if (material_value_count(look->material) > 0) streams |= 1U << STREAM_MATERIAL;
    for (uint32_t i = 0; i < VALUE_STREAM_COUNT; i++) {
        if (!is_always(attributes, streamed_attributes[i], value_streams[i].fallback))
            streams |= 1U << (STREAM_FIRST_VALUE + i);
    }
    return streams;
}

/* Without a depth buffer, only sorting can say what hides what. */
static EmitterSort choose_sort(const ModelEmitter *model, const LookPlan *look) {
    const bool has_depth =
        material_writes_depth(look->connect ? look->trail_material : look->material);
    return has_depth && model->sort == SORT_DEPTH ? SORT_NONE : model->sort;
}

static void read_surfaces(LookPlan *look, const ModelEmitter *model) {
    look->is_undrawn = model->is_undrawn || !model->visible;
    look->has_pivot = model->has_pivot;
    look->has_flat_ribbons = model->trail_facing == FACING_NORMAL;
    if (look->material) look->meshes = model->meshes;
    look->has_edges |= look->meshes.count > 0;
}

static Precision choose_precision(const Attributes *attributes, const ModelEmitter *model,
                                  bool hdr) {
    return precision_choose(model, hdr || model->inherit_alpha ||
                                       !is_always(attributes, ATTRIBUTE_INTENSITY, 1));
}

/* The plan's materials and its link in a layer carry over. */
static LookPlan read_look(const EmitterPlan *plan, const ModelEmitter *model, uint32_t needs,
                          bool hdr) {
    const Attributes *attributes = &plan->attributes;
    LookPlan look = {
        .has_edges = needs & NEEDS_EDGES || model->mirror > 0 || model->facing != FACING_CAMERA ||
                     model->inherit_rotation || model->height.start.count > 0 ||
                     !is_always(attributes, ATTRIBUTE_ASPECT, 1),
        .precision = choose_precision(attributes, model, hdr),
        .needs_full_look = needs & NEEDS_FULL_LOOK || model->inherit_size || model->inherit_alpha,
        .nearest = model->nearest,
        .frame_blend = model->frame_blend,
        .connect = model->connect,
        .blend = model->blend,
        .facing = model->facing,
        .normal_source = model->normal_source,
        .layer = model->layer,
        .next_in_layer = plan->look.next_in_layer,
        .material = plan->look.material,
        .trail_material = plan->look.trail_material,
        .sheet_columns = model->sheet_columns,
        .sheet_rows = model->sheet_rows,
        .mirror = (float)model->mirror,
        .texture = model->texture,
        .trail_texture = model->trail_texture,
        .trail_width_over_length = model->trail_width_over_length,
        .trail_alpha_over_length = model->trail_alpha_over_length,
        .trail_color_over_length = model->trail_color_over_length};
    read_surfaces(&look, model);
    look.sort = choose_sort(model, &look);
    look.streams = choose_streams(attributes, &look);
    return look;
}

static bool reads_cycle_phase(const ModelEmitter *model, const Attributes *attributes) {
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        const void *field = attribute_field(attributes, attribute);
        const AttributeForm form = attribute_rules[attribute].form;
        if (form == FORM_TRACK && ((const Track *)field)->over_cycle) return true;
        if (form == FORM_COLOR_TRACK && ((const ColorTrack *)field)->over_cycle) return true;
    }
    return model->life_over_cycle || model->radius_over_cycle || model->length_over_cycle ||
           model->box_size_over_cycle;
}

void emitter_keys_read_again(EmitterPlan *plan, const ModelEmitter *model,
                             const ColliderPlan *colliders, bool hdr) {
    const uint32_t needs = read_attributes(plan, model);
    plan->timing = read_timing(model);
    plan->motion = read_motion(plan, model, colliders, needs);
    plan->look = read_look(plan, model, needs, hdr);
    plan->shape = read_shape(model);
}

void emitter_keys_read(EmitterPlan *plan, const ModelEmitter *model, const ColliderPlan *colliders,
                       bool hdr, Arena *memory) {
    plan->family = read_family(model);
    plan->look.next_in_layer = MODEL_NONE;
    plan->look.material = material_of_particles(model, memory);
    plan->look.trail_material = material_of_ribbons(model, memory);
    emitter_keys_read_again(plan, model, colliders, hdr);
    plan->name = model->name;
    plan->stands_for = 1;
    plan->per_cycle = model->per_cycle;
    plan->is_local = model->local;
    plan->has_plain_births = model->parent == MODEL_NONE && !model->path && !model->even &&
                             !model->connect && model->per_cycle == 0 &&
                             !reads_cycle_phase(model, &plan->attributes);
}

/* ---- Single parts, for a revision ---- */

void emitter_keys_read_timing(EmitterPlan *plan, const ModelEmitter *model) {
    plan->timing = read_timing(model);
}

void emitter_keys_set_precision(EmitterPlan *plan, Precision precision) {
    const Precision old = plan->look.precision;
    plan->look.precision = precision;
    if (old.has_fine_alpha != precision.has_fine_alpha ||
        old.has_fine_color != precision.has_fine_color)
        plan->look.streams = choose_streams(&plan->attributes, &plan->look);
}

void emitter_keys_read_precision(EmitterPlan *plan, const ModelEmitter *model, bool hdr) {
    emitter_keys_set_precision(plan, choose_precision(&plan->attributes, model, hdr));
}

static uint32_t components_that_vary(const RandomTuple *tuple) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 4 && tuple->count > 0; i++) {
        const bool varies = tuple->count == 1 ? number_varies(&tuple->options->component[i])
                                              : component_varies(tuple, i);
        bits |= (uint32_t)varies << i;
    }
    return bits;
}

uint32_t emitter_keys_character(const Attributes *attributes, Attribute attribute) {
    const uint32_t is_used = can_be_nonzero(attributes, attribute);
    const void *field = attribute_field(attributes, attribute);
    if (attribute_rules[attribute].form == FORM_COLOR_TRACK) {
        const ColorTrack *track = field;
        return is_used | components_that_vary(&track->start) << 1 |
               components_that_vary(&track->end) << 5;
    }
    if (attribute_is_tuple(attribute)) return is_used | components_that_vary(field) << 1;
    const Track track = attribute_as_track(attributes, attribute);
    bool is_usual = attribute == ATTRIBUTE_ASPECT && is_always(attributes, attribute, 1);
    for (uint32_t i = 0; i < VALUE_STREAM_COUNT; i++) {
        if (attribute == streamed_attributes[i])
            is_usual = is_always(attributes, attribute, value_streams[i].fallback);
    }
    return is_used | (uint32_t)is_usual << 1 | (uint32_t)number_varies(&track.start) << 2 |
           (uint32_t)(number_varies(&track.end) || number_varies(&track.change)) << 3;
}

uint32_t emitter_keys_life_character(const EmitterPlan *plan) {
    const double life = plan->attributes.life.most;
    return (uint32_t)(forecast_longest_life(plan) > LONG_LIFE) | (uint32_t)!isinf(life) << 1 |
           (uint32_t)(plan->timing.duration.least >= life) << 2;
}

/* ---- What comes after the forecast ---- */

/* Sweeping sixteen times in a life costs about as much as carrying the dead along. */
void emitter_plan_sweeps(EmitterPlan *plan) {
    const bool may_die_early = plan->motion.can_be_killed || plan->attributes.decay.count > 0 ||
                               plan->timing.life_over_cycle;
    const double shortest =
        may_die_early ? 0 : clamp(plan->attributes.life.least, 0, FIRST_SWEEP_SECONDS);
    plan->sweep_ticks = (uint32_t)clamp(plan->forecast.life * plan->tick_rate / 16, 1, 16);
    plan->first_sweep_ticks = plan->sweep_ticks + (uint32_t)(shortest * plan->tick_rate);
}

void emitter_plan_look_table(EmitterPlan *plan) {
    if (plan->look.needs_full_look || plan->look.is_undrawn) {
        plan->look_table = (LookTable){0};
        return;
    }
    look_table_build(&plan->look_table, &plan->attributes, &plan->layout,
                     plan->look.precision.has_fine_alpha);
}
