/* Birth: from what is known of a particle to its stored values. */
#include "sim/kernels/kernels.h"
#include "sim/kernels/shapes.h"

typedef struct BirthLanes {
    const BirthBatch *batch;
    uint32_t first;
} BirthLanes;

WIDE_INLINE Wide field(BirthLanes births, BirthField which) {
    return wide_load(&births.batch->fields[which][births.first]);
}

WIDE_INLINE Wide3 source_field(BirthLanes births, BirthField first, float otherwise) {
    if (!births.batch->has_source) return wide3_make(otherwise, otherwise, otherwise);
    return (Wide3){field(births, first), field(births, first + 1), field(births, first + 2)};
}

WIDE_INLINE Picks draw_picks(const ModelEmitter *source, BirthLanes births, const Newborn *born,
                             int slot) {
    if (source->even)
        return (Picks){field(births, BIRTH_EVEN), field(births, BIRTH_EVEN + 1),
                       field(births, BIRTH_EVEN + 2), field(births, BIRTH_EVEN_MARGIN)};
    return (Picks){draw_share(born->key, slot), draw_share(born->key, slot + 1),
                   draw_share(born->key, slot + 2), WIDE_ZERO};
}

/* From the file's axes to those that the host had turned them to at the moment of birth. */
WIDE_CALLED Wide3 turn_with_host(const Emitter *source, Wide3 direction, Wide lead) {
    const Wide3 after = wide3_rotate(&source->turn_after, direction);
    const Wide3 between = wide3_add_scaled(
        after, wide3_subtract(wide3_rotate(&source->turn_before, direction), after), lead);
    return wide3_scale(wide3_unit(between, wide3_zero()), wide3_length(direction));
}

WIDE_INLINE Wide3 turned(const Emitter *source, Wide3 direction, Wide lead) {
    const bool turns =
        source->is_carried && (source->turn_before.turns || source->turn_after.turns);
    return turns ? turn_with_host(source, direction, lead) : direction;
}

/* What a track is at birth. */
WIDE_INLINE Wide draw_first_value(const ModelEmitter *source, const Track *of, Column first,
                                  const Newborn *born) {
    const Wide start = draw_column(source, born, first);
    return of->ease && track_has_end(of) ? wide_mix(start, draw_column(source, born, first + 1),
                                                    curve_at(of->ease, WIDE_ZERO))
                                         : start;
}

WIDE_INLINE Wide3 draw_aim(const Plan *design, const Newborn *born, Wide3 axis, ShapePoint point) {
    const ModelEmitter *source = design->model;
    if (source->aim == DIRECTION_VECTOR)
        return draw_direction(&source->direction, key_for(born, PER_CYCLE_DIRECTION),
                              SLOT_DIRECTION, design->flat, axis);
    if (source->aim == DIRECTION_OUTWARD) return wide3_unit(point.offset, point.spoke);
    if (source->aim == DIRECTION_AXIS) return axis;
    const WideTurn turn =
        wide_turn_by(draw_first_value(source, &source->angle, COLUMN_ANGLE, born));
    return (Wide3){turn.cosine, turn.sine, WIDE_ZERO};
}

/* A launch, in the file's axes. */
typedef struct Launch {
    Wide3 offset, heading, velocity, axis;
} Launch;

WIDE_INLINE Launch draw_launch(const Plan *design, BirthLanes births, const Newborn *born,
                               Wide life) {
    const ModelEmitter *source = design->model;
    const Wide3 axis = draw_axis(design, born);
    ShapePoint point = {wide3_zero(), axis, WIDE_ZERO};
    Wide3 velocity = draw_vector(&source->velocity, born->key, SLOT_VELOCITY);
    if (source->shape != SHAPE_POINT || source->aim == DIRECTION_OUTWARD) {
        const Wide3 stretch = draw_vector(&source->shape_scale,
                                          key_for(born, PER_CYCLE_SHAPE_SCALE), SLOT_SHAPE_SCALE);
        point = draw_shape_point(design, born, axis, draw_picks(source, births, born, SLOT_SHAPE));
        point.offset = wide3_multiply(point.offset, stretch);
        if (source->radius_end.count > 0) {
            const Wide goal = wide_max(
                draw_number(&source->radius_end, key_for(born, PER_CYCLE_RADIUS), SLOT_RADIUS_END),
                WIDE_ZERO);
            velocity = wide3_add_scaled(velocity, wide3_multiply(point.spoke, stretch),
                                        (goal - point.radius) / life);
        }
    }
    Wide3 heading = draw_aim(design, born, axis, point);
    if (!number_is_zero(&source->spread)) {
        const Wide spread = draw_number(&source->spread, born->key, SLOT_SPREAD);
        heading = within_cone(design, heading, spread, draw_picks(source, births, born, SLOT_CONE));
    }
    velocity = wide3_add_scaled(velocity, heading,
                                draw_first_value(source, &source->speed, COLUMN_SPEED, born));
    return (Launch){point.offset, heading, velocity, turning_axis(design, axis)};
}

WIDE_INLINE void put_motion(Lanes these, BirthLanes births, const Newborn *born, Wide life) {
    const Emitter *source = these.source;
    const Wide lead = field(births, BIRTH_LEAD);
    const Launch leaving = draw_launch(source->plan, births, born, life);
    const Wide3 own_place =
        draw_vector(&source->model->position, key_for(born, PER_CYCLE_POSITION), SLOT_POSITION);
    const Wide3 centre =
        wide3_add(source_field(births, BIRTH_PLACE, 0), turned(source, own_place, lead));
    Wide3 velocity = turned(source, leaving.velocity, lead);
    if (source->is_steered) velocity = wide3_add(velocity, wide3_splat(source->steer_velocity));
    if (!number_is_zero(&source->model->inherit_velocity)) {
        const Wide share = draw_number(&source->model->inherit_velocity, born->key, SLOT_INHERIT);
        velocity = wide3_add_scaled(velocity, source_field(births, BIRTH_VELOCITY, 0), share);
    }
    put3(these, COLUMN_POSITION,
         wide3_clamp(wide3_add(centre, turned(source, leaving.offset, lead)), FARTHEST));
    put3(these, COLUMN_VELOCITY, wide3_clamp(velocity, FARTHEST));
    if (these.layout->stores_bearings) {
        put3(these, COLUMN_CENTRE, wide3_clamp(centre, FARTHEST));
        put3(these, COLUMN_AXIS, turned(source, leaving.axis, lead));
        put3(these, COLUMN_HEADING, turned(source, leaving.heading, lead));
    }
}

WIDE_INLINE void put_orientation(Lanes these, BirthLanes births, const Newborn *born) {
    put(these, COLUMN_TURNED, WIDE_ZERO);
    if (these.source->model->facing == FACING_NORMAL) {
        put3(these, COLUMN_NORMAL,
             turned(these.source, draw_normal(these.source->model, born),
                    field(births, BIRTH_LEAD)));
    }
    if (layout_stores(these.layout, COLUMN_TUMBLE_AXIS)) {
        const WideFrame frame = {wide3_make(1, 0, 0), wide3_make(0, 1, 0), wide3_make(0, 0, 1)};
        const Wide depth = draw_share(born->key, SLOT_TUMBLE_AXIS) * 2.0F;
        put3(these, COLUMN_TUMBLE_AXIS,
             on_sphere(frame, depth, draw_share(born->key, SLOT_TUMBLE_AXIS + 1) * 360.0F));
    }
}

WIDE_INLINE void put_identity(Lanes these, BirthLanes births, Wide life, int64_t tick) {
    const float loop_seconds = these.source->plan->loop_seconds;
    put(these, COLUMN_ID_LOW, field(births, BIRTH_ID_LOW));
    put(these, COLUMN_ID_HIGH, field(births, BIRTH_ID_HIGH));
    put(these, COLUMN_BORN, wide_of(bits_splat((uint32_t)tick)));
    put(these, COLUMN_LEAD, field(births, BIRTH_LEAD));
    put(these, COLUMN_LIFE, life);
    put(these, COLUMN_DEATH_LEAD, -WIDE_ONE);
    /* In a loop, what lives for ever gives way to its own copy each time round. */
    put(these, COLUMN_DEATH,
        loop_seconds > 0
            ? wide_select(wide_less(life, wide_splat(INFINITY)), life, wide_splat(loop_seconds))
            : life);
    if (these.source->model->connect) put(these, COLUMN_STRAND, field(births, BIRTH_STRAND));
}

void WIDE_NAME(spawn)(const Emitter *source, const BirthBatch *batch, uint32_t first,
                      uint32_t count, Block *to, int64_t tick) {
    const ModelEmitter *keys = source->model;
    for (uint32_t done = 0; done < count; done += WIDE_LANES) {
        const BirthLanes births = {batch, first + done};
        const Lanes these = lanes_at(source, to, to->count + done);
        const Wide3 tint =
            keys->inherit_color ? source_field(births, BIRTH_COLOR, 1) : wide3_make(1, 1, 1);
        const Newborn born = {
            wide_random_key(source->key, bits_of(field(births, BIRTH_ID_LOW)),
                            bits_of(field(births, BIRTH_ID_HIGH))),
            bits_of(batch->has_source ? field(births, BIRTH_CYCLE_KEY) : WIDE_ZERO),
            keys->per_cycle,
            batch->has_source ? field(births, BIRTH_PHASE) : WIDE_ZERO,
            {tint.x, tint.y, tint.z}};
        const Wide life = draw_life(keys, &born);
        put_identity(these, births, life, tick);
        put_motion(these, births, &born, life);
        put_orientation(these, births, &born);
        for (uint32_t i = 0; i < these.layout->drawn_count; i++) {
            put(these, these.layout->drawn[i], draw_column(keys, &born, these.layout->drawn[i]));
        }
        for (uint32_t offset = these.layout->follower_offset; offset < these.layout->trail_offset;
             offset += these.layout->stride) {
            wide_store(these.data + offset, WIDE_ZERO);
        }
    }
    to->count += count;
}
