#include "plan/storage.h"

#include "plan/sampling.h"

enum { SMALLEST_BLOCK = 32 };

static bool track_part_varies(const Track *track, bool is_end) {
    if (!is_end) return number_varies(&track->start) || track->over_cycle;
    if (track->change.count > 0 && number_varies(&track->start)) return true;
    return number_varies(&track->end) || number_varies(&track->change) ||
           (track_has_end(track) && track->over_cycle);
}

static bool color_part_varies(const ColorTrack *track, uint32_t part, bool is_inherited) {
    const RandomTuple *tuple = part < 4 ? &track->start : &track->end;
    const Curve *over_cycle = track->over_cycle;
    const bool is_tinted =
        part % 4 < 3 ? over_cycle || is_inherited : over_cycle && over_cycle->has_alpha;
    return tuple->count > 0 && (is_tinted || component_varies(tuple, part % 4));
}

static bool part_needs_storing(const EmitterPlan *plan, Attribute attribute, uint32_t part) {
    const AttributeRule *rule = &attribute_rules[attribute];
    const void *field = attribute_field(&plan->attributes, attribute);
    if (rule->is_kept_for_thrust && !plan->motion.thrusts) return false;
    switch (rule->form) {
    case FORM_NUMBER:
    case FORM_WHOLE_NUMBER: return number_varies(field);
    case FORM_TRACK: return track_part_varies(field, part == 1);
    case FORM_VECTOR:
    case FORM_COLOR: return component_varies(field, part);
    case FORM_COLOR_TRACK:
        return color_part_varies(field, part, plan->family.inherit_color || plan->shape.tints);
    }
    return true;
}

static void set_uniform_vector(ColumnLayout *layout, Column first, Wide3 value) {
    layout->uniform[first] = value.x + 0.0F; /* as a birth's sum would, this turns -0 into 0 */
    layout->uniform[first + 1] = value.y + 0.0F;
    layout->uniform[first + 2] = value.z + 0.0F;
}

/* What does not vary is the same for every birth, so any one birth gives it. */
void storage_sample_attribute(EmitterPlan *plan, Attribute attribute) {
    const Newborn any = {.plan = plan, .tint = {1, 1, 1}};
    for (uint32_t part = 0; part < attribute_rules[attribute].columns; part++)
        plan->layout.uniform[attribute_columns[attribute] + part] =
            sample_column(&any, attribute, part);
}

void storage_sample_birth(EmitterPlan *plan) {
    const Newborn any = {.plan = plan, .tint = {1, 1, 1}};
    ColumnLayout *layout = &plan->layout;
    layout->uniform[COLUMN_DEATH_LEAD] = -1;
    layout->uniform[COLUMN_TURN_KEPT] = 1;
    layout->uniform[COLUMN_PARENT_SIZE] = layout->uniform[COLUMN_PARENT_ALPHA] = 1;
    layout->uniform[COLUMN_LIFE] = sample_life(&any);
    set_uniform_vector(layout, COLUMN_POSITION, sample_vector(&any, ATTRIBUTE_POSITION));
    set_uniform_vector(layout, COLUMN_CENTRE, sample_vector(&any, ATTRIBUTE_POSITION));
    set_uniform_vector(layout, COLUMN_AXIS, plan->is_2d ? wide3_make(0, 0, 1) : sample_axis(&any));
    set_uniform_vector(layout, COLUMN_NORMAL, sample_normal(&any));
    set_uniform_vector(layout, COLUMN_TANGENT, sample_tangent(sample_normal(&any)));
    set_uniform_vector(layout, COLUMN_TRAIL_NORMAL, sample_trail_normal(&any));
    set_uniform_vector(layout, COLUMN_TUMBLE_AXIS,
                       sample_direction(&any, ATTRIBUTE_TUMBLE_AXIS, false, wide3_make(1, 0, 0)));
}

static void find_uniform_values(ColumnLayout *layout, EmitterPlan *plan) {
    for (Attribute attribute = 0; attribute < (Attribute)KEPT_ATTRIBUTE_COUNT; attribute++) {
        storage_sample_attribute(plan, attribute);
        for (uint32_t part = 0; part < attribute_rules[attribute].columns; part++) {
            if (part_needs_storing(plan, attribute, part))
                layout->offset[attribute_columns[attribute] + part] = 0;
        }
    }
    storage_sample_birth(plan);
}

/* Marks columns as stored, for a later layout_add to place. */
static void store_if(ColumnLayout *layout, bool condition, Column first, uint32_t count) {
    for (uint32_t i = 0; condition && i < count; i++) layout->offset[first + i] = 0;
}

static void store_life(ColumnLayout *layout, const EmitterPlan *plan, bool loops) {
    const bool life_varies = number_varies(&plan->attributes.life) ||
                             number_varies(&plan->attributes.decay) || plan->timing.life_over_cycle;
    store_if(layout, true, COLUMN_ID_LOW, 3); /* and its high half, and the tick of birth */
    store_if(layout, plan->look.connect, COLUMN_STRAND, 1);
    store_if(layout, plan->look.connect && material_value_count(plan->look.trail_material) > 0,
             COLUMN_STRAND_KEY, 1);
    store_if(layout, true, COLUMN_LEAD, 1);
    store_if(layout, life_varies, COLUMN_LIFE, 1);
    store_if(layout, plan->motion.can_be_killed || loops, COLUMN_DEATH, 1);
    store_if(layout, plan->family.needs_deaths && plan->family.has_listeners, COLUMN_DEATH_LEAD, 1);
}

static void store_steps(ColumnLayout *layout, const EmitterPlan *plan) {
    store_if(layout, true, COLUMN_POSITION, 12); /* up to the end velocity */
    store_if(layout, plan->look.facing == FACING_VELOCITY, COLUMN_COURSE,
             plan->motion.is_displaced ? 3 : 4); /* a flight at rest does not keep a place still */
}

static void store_motion(ColumnLayout *layout, const EmitterPlan *plan) {
    const MotionPlan *motion = &plan->motion;
    const Attributes *attributes = &plan->attributes;
    const EmitterFacing facing = plan->look.facing;
    const bool centre_varies = plan_has_parent(plan) || (plan->timing.path && !plan->is_local) ||
                               tuple_varies(&attributes->position);
    store_if(layout, centre_varies || plan->shape.kind != SHAPE_POINT, COLUMN_POSITION, 3);
    if (motion->is_stepped) store_steps(layout, plan);
    store_if(layout, motion->is_pushed, COLUMN_PUSH, 3);
    store_if(layout, motion->colliders.count > 0, COLUMN_CONTACT, 1);
    store_if(layout, motion->steps_spin, COLUMN_TURNED, 1);
    store_if(layout, motion->steps_tumble, COLUMN_TUMBLED, 1);
    store_if(layout, motion->brakes_turning, COLUMN_TURN_KEPT, 3); /* and the two after it */
    store_if(layout, motion->forces_over_life, COLUMN_FORCE, 3);
    store_if(layout, motion->scatters, COLUMN_SCATTER, 3);
    store_if(layout, motion->has_centre && centre_varies, COLUMN_CENTRE, 3);
    store_if(layout, motion->has_centre && tuple_varies(&attributes->axis), COLUMN_AXIS, 3);
    store_if(layout, motion->thrusts || facing == FACING_LAUNCH, COLUMN_HEADING, 3);
}

static void store_orientation(ColumnLayout *layout, const EmitterPlan *plan) {
    const LookPlan *look = &plan->look;
    const bool normal_varies =
        look->normal_source != NORMAL_GIVEN ||
        (look->facing == FACING_NORMAL && tuple_varies(&plan->attributes.normal));
    store_if(layout, normal_varies, COLUMN_NORMAL, 3);
    store_if(layout, normal_varies && plan_keeps_axes(plan), COLUMN_TANGENT, 3);
    store_if(layout, look->has_flat_ribbons && tuple_varies(&plan->attributes.trail_normal),
             COLUMN_TRAIL_NORMAL, 3);
    store_if(layout, plan->uses[ATTRIBUTE_TUMBLE], COLUMN_TUMBLE_AXIS, 3);
    /* A lean of 0 has a hinge too, so that a parameter can tilt those that are already alive. */
    const Track *lean = &plan->attributes.lean;
    store_if(layout, lean->start.count > 0 || track_has_end(lean), COLUMN_HINGE, 3);
}

static void store_family(ColumnLayout *layout, const EmitterPlan *plan) {
    const FamilyPlan *family = &plan->family;
    store_if(layout, family->carries, COLUMN_OWN_MOUNT, 1);
    store_if(layout, family->rides, COLUMN_MOUNT, 1);
    if (family->rides) return;
    store_if(layout, family->inherit_size, COLUMN_PARENT_SIZE, 1);
    store_if(layout, family->inherit_alpha, COLUMN_PARENT_ALPHA, 1);
    if (family->inherit_rotation) storage_add_placement(layout, plan);
}

/* A long trail takes its points less often. In a loop, they must fall alike each time round. */
static void choose_trail_points(ColumnLayout *layout, const EmitterPlan *plan, int64_t loop_ticks) {
    const double seconds = smaller(plan->attributes.trail.most, plan->forecast.life);
    if (seconds <= 0) return;
    const double ticks = ceil(smaller(seconds * plan->tick_rate, 1e9));
    int64_t spacing = (int64_t)ceil(ticks / MOST_TRAIL_POINTS);
    while (spacing < loop_ticks && loop_ticks % spacing != 0) spacing++;
    layout->trail_ticks = (uint32_t)spacing;
    layout->trail_points = (uint32_t)ceil(ticks / (double)spacing) + SPARE_TRAIL_POINTS;
}

static void choose_sizes(ColumnLayout *layout, const EmitterPlan *plan, int64_t loop_ticks) {
    layout->capacity = SMALLEST_BLOCK;
    layout->trail_points = layout->trail_ticks = 0;
    choose_trail_points(layout, plan, loop_ticks);
    const double room = MOST_BLOCK_PARTICLES / (1 + layout->trail_points / 16.0);
    while (layout->capacity < smaller(plan->forecast.population, room)) layout->capacity *= 2;
}

bool storage_still_fits(const EmitterPlan *plan, int64_t loop_ticks) {
    ColumnLayout sizes;
    choose_sizes(&sizes, plan, loop_ticks);
    return sizes.capacity == plan->layout.capacity &&
           sizes.trail_points == plan->layout.trail_points &&
           sizes.trail_ticks == plan->layout.trail_ticks;
}

void storage_choose(EmitterPlan *plan, int64_t loop_ticks) {
    ColumnLayout *layout = &plan->layout;
    layout->follower_columns = plan->family.follower_count * FOLLOWER_COLUMNS;
    choose_sizes(layout, plan, loop_ticks);
    layout->stride = layout->capacity + WIDE_PADDING;
    for (Column column = 0; column < COLUMN_COUNT; column++) layout->offset[column] = NOT_STORED;
    find_uniform_values(layout, plan);
    store_life(layout, plan, loop_ticks > 0);
    store_motion(layout, plan);
    store_orientation(layout, plan);
    store_family(layout, plan);
    store_if(layout, plan_measures_trails(plan), COLUMN_LAID, 1);
    layout_add(layout, COLUMN_VELOCITY, 3);
}

void storage_add_world(ColumnLayout *layout, const EmitterPlan *plan) {
    store_steps(layout, plan);
    store_if(layout, true, COLUMN_DEATH, 1);
    store_if(layout, true, COLUMN_CONTACT, 1);
    layout_add(layout, COLUMN_FIRST_FACET, 3); /* and the two after it */
}

void storage_add_placement(ColumnLayout *layout, const EmitterPlan *plan) {
    store_if(layout, plan->motion.has_centre, COLUMN_CENTRE, 6); /* and the axis */
    store_if(layout, plan->look.facing == FACING_NORMAL, COLUMN_NORMAL, 3);
    store_if(layout, plan_keeps_axes(plan), COLUMN_NORMAL, 6); /* and the tangent */
    store_if(layout, plan->look.has_flat_ribbons, COLUMN_TRAIL_NORMAL, 3);
    layout_add(layout, COLUMN_POSITION, 3);
}
