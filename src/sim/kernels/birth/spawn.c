/* Birth: from what is known of a particle to its stored columns. */
#include "sim/kernels/birth/birthplace.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/lanes.h"

/* One vector of a queue's births. */
typedef struct BirthLanes {
    const Emitter *emitter;
    const BirthQueue *queue;
    uint32_t first;
} BirthLanes;

WIDE_INLINE Wide load_field(BirthLanes births, BirthField field) {
    return wide_load(&births.queue->fields[field][births.first]);
}

/* For the fields that plain births lack. */
WIDE_INLINE Wide load_field_or(BirthLanes births, BirthField field, float otherwise) {
    return births.queue->is_plain ? wide_splat(otherwise) : load_field(births, field);
}

WIDE_INLINE Wide3 load_field3_or(BirthLanes births, BirthField first, float otherwise) {
    if (births.queue->is_plain) return wide3_make(otherwise, otherwise, otherwise);
    return (Wide3){load_field(births, first), load_field(births, first + 1),
                   load_field(births, first + 2)};
}

WIDE_INLINE Picks sample_picks(const Newborn *newborn, BirthLanes births, int slot) {
    if (newborn->plan->shape.even)
        return (Picks){load_field(births, BIRTH_EVEN), load_field(births, BIRTH_EVEN + 1),
                       load_field(births, BIRTH_EVEN + 2), load_field(births, BIRTH_EVEN_MARGIN)};
    return (Picks){sample_uniform(newborn->key, slot, 0), sample_uniform(newborn->key, slot, 1),
                   sample_uniform(newborn->key, slot, 2), WIDE_ZERO};
}

WIDE_CALLED Wide3 turn_with_host(BirthLanes births, Wide3 direction) {
    const Wide3 after = wide3_rotate(&births.emitter->from_file_after, direction),
                before = wide3_rotate(&births.emitter->from_file_before, direction);
    const Wide3 between =
        wide3_add_scaled(after, wide3_subtract(before, after), load_field(births, BIRTH_LEAD));
    return wide3_scale(wide3_unit(between, wide3_zero()), wide3_length(direction));
}

WIDE_CALLED Wide3 turn_with_parent(BirthLanes births, Wide3 direction) {
    return wide_frame_place(wide_frame_of(load_field3_or(births, BIRTH_AXES, 0),
                                          load_field3_or(births, BIRTH_AXES + 3, 0)),
                            direction);
}

/* From the file's axes to those that the host had turned them to at the moment of birth. A parent's
 * turn has the host's in it. */
WIDE_INLINE Wide3 from_file_axes(BirthLanes births, Wide3 direction) {
    const Emitter *emitter = births.emitter;
    if (RARELY(emitter->plan->family.inherit_rotation))
        return emitter->plan->family.rides ? direction : turn_with_parent(births, direction);
    const bool turns =
        emitter->is_carried && (emitter->from_file_before.turns || emitter->from_file_after.turns);
    return turns ? turn_with_host(births, direction) : direction;
}

/* The same for an offset or a velocity, which a parent also resizes. */
WIDE_INLINE Wide3 from_file_units(BirthLanes births, Wide3 vector) {
    const FamilyPlan *family = &births.emitter->plan->family;
    if (RARELY(family->inherit_size) && !family->rides)
        vector = wide3_clamp(wide3_scale(vector, load_field(births, BIRTH_PARENT_SIZE)), FARTHEST);
    return from_file_axes(births, vector);
}

/* What a track is at age 0, where its easing curve need not be 0. */
WIDE_INLINE Wide sample_first_value(const Newborn *newborn, Attribute attribute) {
    const Track *track = attribute_field(&newborn->plan->attributes, attribute);
    const Wide start = sample_column(newborn, attribute, 0);
    if (!track->ease || !track_has_end(track)) return start;
    return wide_mix(start, sample_column(newborn, attribute, 1), curve_at(track->ease, WIDE_ZERO));
}

/* The middle of the launch cone. */
WIDE_INLINE Wide3 sample_aim(const Newborn *newborn, Wide3 axis, ShapePoint point) {
    switch (newborn->plan->shape.aim) {
    case DIRECTION_AXIS: return axis;
    case DIRECTION_VECTOR:
        return sample_direction(newborn, ATTRIBUTE_DIRECTION, newborn->plan->is_2d, axis);
    case DIRECTION_OUTWARD: return shape_outward(newborn, point);
    case DIRECTION_ANGLE: break;
    }
    const WideTurn turn = wide_turn_by(sample_first_value(newborn, ATTRIBUTE_ANGLE));
    return (Wide3){turn.cosine, turn.sine, WIDE_ZERO};
}

/* A launch, in the file's axes. */
typedef struct Launch {
    Wide3 offset, heading, velocity;
    Wide3 axis; /* what orbits turn about */
} Launch;

WIDE_INLINE Launch sample_launch(const Newborn *newborn, BirthLanes births, Wide life) {
    const EmitterPlan *plan = newborn->plan;
    const Wide3 axis = sample_axis(newborn);
    ShapePoint point = {wide3_zero(), axis, WIDE_ZERO};
    Wide3 velocity = sample_vector(newborn, ATTRIBUTE_VELOCITY);
    if (plan->shape.kind != SHAPE_POINT || plan->shape.aim == DIRECTION_OUTWARD) {
        const Wide3 scale = sample_vector(newborn, ATTRIBUTE_SHAPE_SCALE);
        point = shape_sample(newborn, axis, sample_picks(newborn, births, SLOT_SHAPE_POINT));
        point.offset = wide3_multiply(point.offset, scale);
        if (plan->attributes.radius_end.count > 0) {
            const Wide goal = sample_number(newborn, ATTRIBUTE_RADIUS_END);
            velocity = wide3_add_scaled(velocity, wide3_multiply(point.spoke, scale),
                                        (goal - point.radius) / life);
        }
    }
    Wide3 heading = sample_aim(newborn, axis, point);
    if (plan->uses[ATTRIBUTE_SPREAD]) {
        heading = shape_in_cone(heading, sample_number(newborn, ATTRIBUTE_SPREAD),
                                sample_picks(newborn, births, SLOT_CONE_DIRECTION), plan->is_2d);
    }
    velocity = wide3_add_scaled(velocity, heading, sample_first_value(newborn, ATTRIBUTE_SPEED));
    return (Launch){point.offset, heading, velocity, plan->is_2d ? wide3_make(0, 0, 1) : axis};
}

WIDE_INLINE void store_motion(Lanes lanes, BirthLanes births, const Newborn *newborn, Wide life) {
    const Emitter *emitter = lanes.emitter;
    const Launch launch = sample_launch(newborn, births, life);
    const Wide3 centre =
        wide3_add(load_field3_or(births, BIRTH_POSITION, 0),
                  from_file_units(births, sample_vector(newborn, ATTRIBUTE_POSITION)));
    Wide3 velocity = from_file_units(births, launch.velocity);
    if (emitter->is_steered) velocity = wide3_add(velocity, wide3_splat(emitter->steer_velocity));
    if (emitter->plan->uses[ATTRIBUTE_INHERIT_VELOCITY]) {
        velocity = wide3_add_scaled(velocity, load_field3_or(births, BIRTH_VELOCITY, 0),
                                    sample_number(newborn, ATTRIBUTE_INHERIT_VELOCITY));
    }
    const Wide3 position = wide3_add(centre, from_file_units(births, launch.offset));
    lanes_store3(lanes, COLUMN_POSITION, wide3_clamp(position, FARTHEST));
    lanes_store3(lanes, COLUMN_VELOCITY, wide3_clamp(velocity, FARTHEST));
    if (lanes.layout->stores_directions) {
        lanes_store3(lanes, COLUMN_CENTRE, wide3_clamp(centre, FARTHEST));
        lanes_store3(lanes, COLUMN_AXIS, from_file_axes(births, launch.axis));
        lanes_store3(lanes, COLUMN_HEADING, from_file_units(births, launch.heading));
    }
}

/* Evenly through a ball, or in 2D over a disc. */
WIDE_INLINE Wide3 sample_in_ball(const Newborn *newborn, Wide radius) {
    const Wide across = sample_uniform(newborn->key, SLOT_SCATTER_BALL, 0),
               degrees = sample_uniform(newborn->key, SLOT_SCATTER_BALL, 1) * 360.0F,
               depth = sample_uniform(newborn->key, SLOT_SCATTER_BALL, 2) * 2.0F;
    if (newborn->plan->is_2d)
        return wide3_scale(wide_frame_spoke(wide_frame_xyz(), wide_turn_by(degrees)),
                           radius * wide_sqrt(across));
    return wide3_scale(shape_on_sphere(wide_frame_xyz(), depth, degrees),
                       radius * wide_cube_root(across));
}

WIDE_CALLED void store_scatter(Lanes lanes, BirthLanes births, const Newborn *newborn) {
    Wide3 scatter = sample_vector(newborn, ATTRIBUTE_SCATTER);
    if (newborn->plan->attributes.scatter.options->is_ball)
        scatter = sample_in_ball(newborn, scatter.x);
    lanes_store_varying3(lanes, COLUMN_SCATTER, from_file_units(births, scatter));
}

WIDE_CALLED void store_family(Lanes lanes, BirthLanes births) {
    lanes_store(lanes, COLUMN_PARENT_SIZE, load_field_or(births, BIRTH_PARENT_SIZE, 1));
    lanes_store(lanes, COLUMN_PARENT_ALPHA, load_field_or(births, BIRTH_PARENT_ALPHA, 1));
    lanes_store(lanes, COLUMN_MOUNT, load_field_or(births, BIRTH_MOUNT, 0));
    lanes_store(lanes, COLUMN_OWN_MOUNT, load_field_or(births, BIRTH_TAPED, 0) - 1.0F);
}

WIDE_CALLED void store_axes(Lanes lanes, BirthLanes births, const Newborn *newborn) {
    const Wide3 normal = sample_normal(newborn);
    lanes_store3(lanes, COLUMN_NORMAL, from_file_axes(births, normal));
    lanes_store3(lanes, COLUMN_TANGENT, from_file_axes(births, sample_tangent(normal)));
}

/* All the particles of a `connect` ribbon must draw alike for its material, or its textures would
 * be torn between them. So they draw for their cycle, unless the ribbon runs on through cycles. */
WIDE_CALLED void store_ribbon(Lanes lanes, BirthLanes births, const Newborn *newborn) {
    const EmitterPlan *plan = newborn->plan;
    const bool runs_on = plan->timing.flows && plan->timing.loop;
    lanes_store(lanes, COLUMN_STRAND_KEY,
                wide_from_bits(runs_on ? bits_splat(lanes.emitter->key) : newborn->cycle_key));
    lanes_store(lanes, COLUMN_LAID, WIDE_ZERO);
    if (plan->look.has_flat_ribbons)
        lanes_store3(lanes, COLUMN_TRAIL_NORMAL,
                     from_file_axes(births, sample_trail_normal(newborn)));
}

WIDE_INLINE void store_tumble(Lanes lanes, BirthLanes births, const Newborn *newborn) {
    const Wide depth = sample_uniform(newborn->key, SLOT_TUMBLE_AXIS, 0) * 2.0F,
               degrees = sample_uniform(newborn->key, SLOT_TUMBLE_AXIS, 1) * 360.0F;
    Wide3 axis = shape_on_sphere(wide_frame_xyz(), depth, degrees);
    if (newborn->plan->uses[ATTRIBUTE_TUMBLE_AXIS])
        axis = sample_direction(newborn, ATTRIBUTE_TUMBLE_AXIS, false, axis);
    lanes_store3(lanes, COLUMN_TUMBLE_AXIS, from_file_axes(births, axis));
    lanes_store(lanes, COLUMN_TUMBLED, WIDE_ZERO);
}

WIDE_CALLED void store_hinge(Lanes lanes, BirthLanes births, const Newborn *newborn) {
    const Wide3 hinge = birthplace_hinge(newborn, sample_picks(newborn, births, SLOT_SHAPE_POINT));
    lanes_store3(lanes, COLUMN_HINGE, from_file_axes(births, hinge));
}

WIDE_INLINE void store_orientation(Lanes lanes, BirthLanes births, const Newborn *newborn) {
    lanes_store(lanes, COLUMN_TURNED, WIDE_ZERO);
    if (plan_keeps_axes(newborn->plan)) {
        store_axes(lanes, births, newborn);
    } else if (newborn->plan->look.facing == FACING_NORMAL) {
        lanes_store3(lanes, COLUMN_NORMAL, from_file_axes(births, sample_normal(newborn)));
    }
    if (layout_stores(lanes.layout, COLUMN_TUMBLE_AXIS)) store_tumble(lanes, births, newborn);
    if (RARELY(layout_stores(lanes.layout, COLUMN_HINGE))) store_hinge(lanes, births, newborn);
}

WIDE_INLINE void store_identity(Lanes lanes, BirthLanes births, Wide life, int64_t tick) {
    const EmitterPlan *plan = lanes.emitter->plan;
    lanes_store(lanes, COLUMN_ID_LOW, load_field(births, BIRTH_ID_LOW));
    lanes_store(lanes, COLUMN_ID_HIGH, load_field(births, BIRTH_ID_HIGH));
    lanes_store(lanes, COLUMN_BORN, wide_from_bits(bits_splat((uint32_t)tick)));
    lanes_store(lanes, COLUMN_LEAD, load_field(births, BIRTH_LEAD));
    lanes_store(lanes, COLUMN_LIFE, life);
    lanes_store(lanes, COLUMN_DEATH_LEAD, -WIDE_ONE);
    /* In a loop, what lives for ever gives way to its own copy each time round. */
    if (plan->loop_seconds > 0) {
        if (plan->life_limit > 0) life = wide_min(life, wide_splat((float)plan->life_limit));
        life = wide_select(wide_less(life, wide_splat(INFINITY)), life,
                           wide_splat(plan->loop_seconds));
    }
    lanes_store(lanes, COLUMN_DEATH, life);
    if (plan->look.connect) lanes_store(lanes, COLUMN_STRAND, load_field(births, BIRTH_STRAND));
}

WIDE_INLINE void store_attributes(Lanes lanes, const Newborn *newborn) {
    const ColumnLayout *layout = lanes.layout;
    for (uint32_t i = 0; i < layout->sampled_count; i++) {
        const AttributePart next = layout->sampled[i];
        wide_store(lanes_column(lanes, attribute_columns[next.attribute] + next.part),
                   sample_column(newborn, next.attribute, next.part));
    }
    for (uint32_t at = layout->follower_offset; at < layout->trail_offset; at += layout->stride)
        wide_store(lanes.data + at, WIDE_ZERO);
}

void WIDE_NAME(kernel_spawn)(const Emitter *emitter, const BirthQueue *queue, uint32_t first,
                             uint32_t count, Block *block, int64_t tick) {
    const EmitterPlan *plan = emitter->plan;
    for (uint32_t done = 0; done < count; done += WIDE_LANES) {
        const BirthLanes births = {emitter, queue, first + done};
        const Lanes lanes = lanes_at(emitter, block, block->count + done);
        const Wide3 tint = plan->family.inherit_color ? load_field3_or(births, BIRTH_COLOR, 1)
                                                      : wide3_make(1, 1, 1);
        Newborn newborn = {.plan = plan,
                           .key = wide_random_key(emitter->key,
                                                  wide_to_bits(load_field(births, BIRTH_ID_LOW)),
                                                  wide_to_bits(load_field(births, BIRTH_ID_HIGH))),
                           .cycle_key = wide_to_bits(load_field_or(births, BIRTH_CYCLE_KEY, 0)),
                           .phase = load_field_or(births, BIRTH_PHASE, 0),
                           .tint = {tint.x, tint.y, tint.z}};
        if (RARELY(plan->shape.marks_births))
            birthplace_mark(&newborn, sample_picks(&newborn, births, SLOT_SHAPE_POINT));
        const Wide life = sample_life(&newborn);
        store_identity(lanes, births, life, tick);
        store_motion(lanes, births, &newborn, life);
        store_orientation(lanes, births, &newborn);
        if (plan->look.trail_material || plan->look.has_flat_ribbons)
            store_ribbon(lanes, births, &newborn);
        if (plan->motion.scatters) store_scatter(lanes, births, &newborn);
        if (birth_field_count(plan) == BIRTH_FIELDS) store_family(lanes, births);
        store_attributes(lanes, &newborn);
    }
    block->count += count;
}
