/* Which way a sprite's two edges lie in the world. */
#ifndef MOTE_BATCH_KERNELS_EDGES_H
#define MOTE_BATCH_KERNELS_EDGES_H

#include "base/random.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/look.h"
#include "sim/kernels/motion.h"
#include "sim/kernels/thrust.h"

/* A sprite whose numbers add up to more than this, or to NaN, is left out. */
#define LARGEST_SPRITE 1e30F

typedef struct Edges {
    Wide3 right, up;
} Edges;

WIDE_INLINE Wide3 wide3_of_public(mote_vector v) {
    return wide3_make(v.x, v.y, v.z);
}

WIDE_INLINE Wide3 world_velocity(const Sight *seen, Lanes these, State now, Wide share) {
    const Wide3 own =
        wide3_rotate(&seen->to_world, wide3_clamp(movement_of(these, now, share), FARTHEST));
    return wide3_add_scaled(wide3_splat(seen->carried_velocity), own,
                            wide_splat(seen->to_world.scale));
}

WIDE_INLINE Wide3 towards_eye(const mote_view *view, Wide3 position) {
    const Wide3 backward = wide3_make(-view->forward.x, -view->forward.y, -view->forward.z);
    return view->orthographic
               ? backward
               : wide3_unit(wide3_subtract(wide3_of_public(view->position), position), backward);
}

/* A particle at rest points the way it is about to fall. */
WIDE_INLINE Edges along_velocity(const Sight *seen, Lanes these, Wide3 position, Wide3 velocity) {
    const Wide3 eye = towards_eye(&seen->view, position);
    const Wide3 pull =
        wide3_add(steady_acceleration(these, get(these, COLUMN_DRAG)), get3(these, COLUMN_PUSH));
    const Wide3 at_rest = wide3_unit(wide3_cross(wide3_rotate(&seen->to_world, pull), eye),
                                     wide3_of_public(seen->view.right));
    const Wide3 right = wide3_unit(wide3_cross(velocity, eye), at_rest);
    return (Edges){right, wide3_cross(eye, right)};
}

/* The unit edges, before rotation. */
WIDE_INLINE Edges facing_edges(const Sight *seen, Lanes these, Wide3 position, Wide3 velocity,
                               Wide share) {
    const EmitterFacing facing = these.source->model->facing;
    const Edges flat = {wide3_of_public(seen->view.right), wide3_of_public(seen->view.up)};
    if (facing == FACING_CAMERA) return flat;
    if (facing == FACING_VELOCITY) return along_velocity(seen, these, position, velocity);
    if (facing == FACING_LAUNCH) {
        return along_velocity(seen, these, position,
                              wide3_rotate(&seen->to_world, heading_at(these, share)));
    }
    if (facing == FACING_UPRIGHT) {
        const Wide3 up = wide3_rotate(&seen->to_world, wide3_make(0, 1, 0));
        return (Edges){wide3_unit(wide3_cross(up, towards_eye(&seen->view, position)), flat.right),
                       up};
    }
    const WideFrame frame = wide_frame_about(get3(these, COLUMN_NORMAL));
    return (Edges){wide3_rotate(&seen->to_world, frame.first),
                   wide3_rotate(&seen->to_world, frame.second)};
}

WIDE_INLINE Edges turned_edges(const Sight *seen, Lanes these, Edges unit, Wide age, Wide share) {
    const Plan *design = these.source->plan;
    if (design->rotates) {
        const WideTurn turn = wide_turn_by(rotation_at(these, seen->when, age, share));
        unit = (Edges){wide3_add_scaled(wide3_scale(unit.right, turn.cosine), unit.up, turn.sine),
                       wide3_add_scaled(wide3_scale(unit.up, turn.cosine), unit.right, -turn.sine)};
    }
    if (design->model->mirror > 0) {
        const WideBits key = wide_random_key(these.source->key, bits_of(get(these, COLUMN_ID_LOW)),
                                             bits_of(get(these, COLUMN_ID_HIGH)));
        const WideMask flips = wide_less(wide_random_share(key, (uint32_t)SLOT_MIRROR),
                                         wide_splat((float)design->model->mirror));
        unit.right = wide3_select(flips, wide3_scale(unit.right, -WIDE_ONE), unit.right);
    }
    if (design->tumbles) {
        const WideTurn turn = wide_turn_by(get(these, COLUMN_TUMBLE) * age);
        const Wide3 axis = get3(these, COLUMN_TUMBLE_AXIS);
        unit = (Edges){wide3_turn(unit.right, axis, turn), wide3_turn(unit.up, axis, turn)};
    }
    return unit;
}

/* The full edges of a sprite `size` wide, in the file's units. Stretch lengthens it along as much
 * of the velocity as lies in its plane, so one that flies at the eye stays round. */
WIDE_INLINE Edges sprite_edges(const Sight *seen, Lanes these, State now, Wide3 position, Wide age,
                               Wide share, Wide size) {
    const Plan *design = these.source->plan;
    const bool needs_velocity = design->stretches || design->model->facing == FACING_VELOCITY;
    const Wide3 velocity = needs_velocity ? world_velocity(seen, these, now, share) : wide3_zero();
    const Edges unit =
        turned_edges(seen, these, facing_edges(seen, these, position, velocity, share), age, share);
    Edges full = {wide3_scale(unit.right, size * seen->to_world.scale),
                  wide3_scale(unit.up, height_at(these, share, size) * seen->to_world.scale)};
    if (design->stretches) {
        const Wide across = wide3_dot(velocity, unit.right), along = wide3_dot(velocity, unit.up);
        const Wide3 way = wide3_unit(
            wide3_add_scaled(wide3_scale(unit.right, across), unit.up, along), wide3_zero());
        full.right = wide3_add_scaled(full.right, way, across * get(these, COLUMN_STRETCH));
        full.up = wide3_add_scaled(full.up, way, along * get(these, COLUMN_STRETCH));
    }
    return full;
}

#endif
