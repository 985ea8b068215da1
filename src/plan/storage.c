#include "plan/attributes/columns.h"

#include "plan/attributes/sampling.h"
#include "plan/plan.h"

enum { SMALLEST_BLOCK = 32, MOST_TRAIL_SAMPLES = 120 };

#define ANY (-INFINITY), INFINITY
#define NOT_NEGATIVE 0, INFINITY
#define SHARE 0, 1
#define RULE(first, kind, part, name, ...)                                                         \
    [(first) + (part)] = {kind, part, offsetof(ModelEmitter, name), __VA_ARGS__}
#define PAIR(first, kind, part, name, ...)                                                         \
    RULE(first, kind, part, name, __VA_ARGS__), RULE(first, kind, (part) + 1, name, __VA_ARGS__)
#define NUMBER(first, name, range) RULE(first, RULE_NUMBER, 0, name, range)
#define TRACK(first, name, range) PAIR(first, RULE_TRACK, 0, name, range)
#define VECTOR(first, name)                                                                        \
    PAIR(first, RULE_TUPLE, 0, name, ANY), RULE(first, RULE_TUPLE, 2, name, ANY)
#define COLOR(first, kind, part, name)                                                             \
    PAIR(first, kind, part, name, SHARE), PAIR(first, kind, (part) + 2, name, SHARE)

const ColumnRule column_rules[COLUMN_COUNT] = {
    VECTOR(COLUMN_GRAVITY, gravity),
    VECTOR(COLUMN_WIND, wind),
    TRACK(COLUMN_DRAG, drag, NOT_NEGATIVE),
    TRACK(COLUMN_SPEED, speed, ANY),
    TRACK(COLUMN_ANGLE, angle, ANY),
    TRACK(COLUMN_ORBIT, orbit, ANY),
    TRACK(COLUMN_DRIFT, drift[0], ANY),
    TRACK(COLUMN_DRIFT + 2, drift[1], ANY),
    TRACK(COLUMN_DRIFT + 4, drift[2], ANY),
    NUMBER(COLUMN_RADIAL, radial_accel, ANY),
    NUMBER(COLUMN_TANGENTIAL, tangential_accel, ANY),
    TRACK(COLUMN_SIZE, size, NOT_NEGATIVE),
    TRACK(COLUMN_ASPECT, aspect, NOT_NEGATIVE),
    TRACK(COLUMN_HEIGHT, height, NOT_NEGATIVE),
    TRACK(COLUMN_ROTATION, rotation, ANY),
    TRACK(COLUMN_SPIN, spin, ANY),
    TRACK(COLUMN_ALPHA, alpha, SHARE),
    TRACK(COLUMN_INTENSITY, intensity, NOT_NEGATIVE),
    COLOR(COLUMN_COLOR, RULE_COLOR, 0, color),
    COLOR(COLUMN_COLOR, RULE_COLOR, 4, color),
    PAIR(COLUMN_PIVOT, RULE_TUPLE, 0, pivot, ANY),
    NUMBER(COLUMN_TUMBLE, tumble, ANY),
    NUMBER(COLUMN_STRETCH, stretch, ANY),
    RULE(COLUMN_FRAME, RULE_WHOLE_NUMBER, 0, frame, NOT_NEGATIVE),
    NUMBER(COLUMN_FRAME_RATE, frame_rate, ANY),
    NUMBER(COLUMN_TRAIL, trail, NOT_NEGATIVE),
    NUMBER(COLUMN_TRAIL_WIDTH, trail_width, NOT_NEGATIVE),
    COLOR(COLUMN_TRAIL_COLOR, RULE_TUPLE, 0, trail_color),
};

static bool track_part_varies(const Track *source, uint32_t part) {
    if (part == 0) return number_varies(&source->start) || source->over_cycle;
    if (source->change.count > 0 && number_varies(&source->start)) return true;
    return number_varies(&source->end) || number_varies(&source->change) ||
           (track_has_end(source) && source->over_cycle);
}

static bool color_part_varies(const ModelEmitter *source, uint32_t part) {
    const RandomTuple *tuple = part < 4 ? &source->color.start : &source->color.end;
    const Curve *over_cycle = source->color.over_cycle;
    const bool is_tinted =
        part % 4 < 3 ? over_cycle || source->inherit_color : over_cycle && over_cycle->has_alpha;
    return tuple->count > 0 && (is_tinted || component_varies(tuple, part % 4));
}

static bool drawn_column_varies(const Plan *design, Column which) {
    const ColumnRule *rule = &column_rules[which];
    const void *field = rule_field(rule, design->model);
    const bool only_launches = which >= COLUMN_SPEED && which < COLUMN_ORBIT && !design->thrusts;
    if (only_launches) return false;
    switch (rule->kind) {
    case RULE_NUMBER:
    case RULE_WHOLE_NUMBER: return number_varies(field);
    case RULE_TRACK: return track_part_varies(field, rule->part);
    case RULE_TUPLE: return component_varies(field, rule->part);
    case RULE_COLOR: return color_part_varies(design->model, rule->part);
    }
    return true;
}

/* Gives the stored columns their places, in order. */
static void arrange(Layout *shape, uint32_t follower_columns) {
    uint32_t columns = 0;
    shape->drawn_count = 0;
    for (Column which = 0; which < COLUMN_COUNT; which++) {
        if (!layout_stores(shape, which)) continue;
        shape->offset[which] = (int32_t)(columns++ * shape->stride);
        if (which >= COLUMN_CENTRE && which < COLUMN_NORMAL) shape->stores_bearings = true;
        if (which >= COLUMN_GRAVITY && which < COLUMN_SPEED) shape->stores_medium = true;
        if (which >= COLUMN_FIRST_DRAWN) shape->drawn[shape->drawn_count++] = (uint8_t)which;
    }
    shape->follower_offset = columns * shape->stride;
    shape->trail_offset = (columns + follower_columns) * shape->stride;
    shape->columns = columns + follower_columns + 3 * shape->trail_points;
}

static uint32_t count_follower_columns(const Layout *shape) {
    return (shape->trail_offset - shape->follower_offset) / shape->stride;
}

void layout_add(Layout *shape, Column first, int count) {
    for (int i = 0; i < count; i++) shape->offset[(int)first + i] = 0;
    arrange(shape, count_follower_columns(shape));
}

void layout_add_placed(Layout *shape, const Plan *design) {
    layout_add(shape, COLUMN_POSITION, 3);
    if (design->circles) layout_add(shape, COLUMN_CENTRE, 6); /* and the axis */
    if (design->model->facing == FACING_NORMAL) layout_add(shape, COLUMN_NORMAL, 3);
}

void layout_add_inherited(Layout *shape, const Layout *old) {
    const uint32_t follower_columns = count_follower_columns(shape);
    shape->capacity = old->capacity;
    shape->stride = old->stride;
    arrange(shape, follower_columns);
    for (Column which = 0; which < COLUMN_COUNT; which++) {
        const bool is_settled_at_birth = which < COLUMN_FIRST_DRAWN || which == COLUMN_TRAIL;
        const bool differs = shape->uniform[which] != old->uniform[which];
        if (layout_stores(old, which) || (is_settled_at_birth && differs))
            layout_add(shape, which, 1);
    }
    /* The kernels take a position as a whole. */
    for (Column which = COLUMN_POSITION; which < COLUMN_VELOCITY; which++) {
        if (layout_stores(shape, which)) layout_add(shape, COLUMN_POSITION, 3);
    }
}

uint32_t layout_trail_offset(const Layout *shape, int64_t sample) {
    return shape->trail_offset +
           3 * shape->stride * (uint32_t)floor_remainder(sample, shape->trail_points);
}

static void set_uniform_vector(Layout *shape, Column first, Wide3 value) {
    shape->uniform[first] = value.x + 0.0F; /* as a birth's sum would, this turns -0 into 0 */
    shape->uniform[first + 1] = value.y + 0.0F;
    shape->uniform[first + 2] = value.z + 0.0F;
}

/* What does not vary is the same for every birth, so any one birth gives it. */
static void find_uniform_values(Layout *shape, const Plan *design) {
    const ModelEmitter *source = design->model;
    const Newborn any = {.key = 0, .tint = {1, 1, 1}};
    for (Column which = COLUMN_FIRST_DRAWN; which < COLUMN_COUNT; which++) {
        shape->uniform[which] = draw_column(source, &any, which);
    }
    shape->uniform[COLUMN_DEATH_LEAD] = -1;
    shape->uniform[COLUMN_LIFE] = draw_life(source, &any);
    set_uniform_vector(shape, COLUMN_POSITION,
                       draw_vector(&source->position, any.key, SLOT_POSITION));
    set_uniform_vector(shape, COLUMN_CENTRE,
                       draw_vector(&source->position, any.key, SLOT_POSITION));
    set_uniform_vector(shape, COLUMN_AXIS, turning_axis(design, draw_axis(design, &any)));
    set_uniform_vector(shape, COLUMN_NORMAL, draw_normal(source, &any));
}

static void add_motion_columns(Layout *shape, const Plan *design) {
    const ModelEmitter *source = design->model;
    const bool has_moving_source = source->parent != MODEL_NONE || (source->path && !source->local);
    const bool centre_varies = has_moving_source || tuple_varies(&source->position);
    layout_add(shape, COLUMN_VELOCITY, 3);
    if (centre_varies || source->shape != SHAPE_POINT) layout_add(shape, COLUMN_POSITION, 3);
    if (design->is_stepped) layout_add(shape, COLUMN_POSITION, 12); /* to the end velocity */
    if (design->is_pushed) layout_add(shape, COLUMN_PUSH, 3);
    if (source->colliders.count > 0) layout_add(shape, COLUMN_CONTACT, 1);
    if (design->circles && centre_varies) layout_add(shape, COLUMN_CENTRE, 3);
    if (design->circles && tuple_varies(&source->axis)) layout_add(shape, COLUMN_AXIS, 3);
    if (design->thrusts || source->facing == FACING_LAUNCH) layout_add(shape, COLUMN_HEADING, 3);
}

/* Long trails are sampled less often. In a loop, the samples must fall alike each time round. */
static void plan_trail(Layout *shape, const Plan *design, int64_t loop_ticks) {
    const double seconds = smaller(design->model->trail.most, design->outlook.life);
    if (seconds <= 0) return;
    const double ticks = ceil(smaller(seconds * design->tick_rate, 1e9));
    int64_t spacing = (int64_t)ceil(ticks / MOST_TRAIL_SAMPLES);
    while (spacing < loop_ticks && loop_ticks % spacing != 0) spacing++;
    shape->trail_ticks = (uint32_t)spacing;
    shape->trail_points = (uint32_t)ceil(ticks / (double)spacing) + 3;
}

void layout_plan(Layout *shape, const Plan *design, int64_t loop_ticks) {
    const ModelEmitter *source = design->model;
    *shape = (Layout){.capacity = SMALLEST_BLOCK};
    plan_trail(shape, design, loop_ticks);
    const double room = MOST_BLOCK_PARTICLES / (1 + shape->trail_points / 16.0);
    while (shape->capacity < smaller(design->outlook.population, room)) shape->capacity *= 2;
    shape->stride = shape->capacity + WIDE_PADDING;
    for (Column which = 0; which < COLUMN_COUNT; which++) {
        const bool varies = which >= COLUMN_FIRST_DRAWN && drawn_column_varies(design, which);
        shape->offset[which] = varies ? 0 : NOT_STORED;
    }
    arrange(shape, design->follower_count * FOLLOWER_COLUMNS);
    find_uniform_values(shape, design);

    layout_add(shape, COLUMN_ID_LOW, 3); /* and its high half, and the tick of birth */
    layout_add(shape, COLUMN_LEAD, 1);
    if (number_varies(&source->life) || number_varies(&source->decay) || source->life_over_cycle) {
        layout_add(shape, COLUMN_LIFE, 1);
    }
    if (design->can_be_killed || loop_ticks > 0) layout_add(shape, COLUMN_DEATH, 1);
    if (design->needs_deaths && design->has_listeners) layout_add(shape, COLUMN_DEATH_LEAD, 1);
    add_motion_columns(shape, design);
    if (source->connect) layout_add(shape, COLUMN_STRAND, 1);
    if (design->steps_spin) layout_add(shape, COLUMN_TURNED, 1);
    if (design->tumbles) layout_add(shape, COLUMN_TUMBLE_AXIS, 3);
    if (source->facing == FACING_NORMAL && tuple_varies(&source->normal))
        layout_add(shape, COLUMN_NORMAL, 3);
}
