/* mote_each_outline: line drawings of shapes, cones, paths, forces and colliders. */
#include "base/wide_maths.h"
#include "plan/attributes/values.h"
#include "sim/motion/spaces.h"

enum { CIRCLE_SEGMENTS = 48, PATH_SEGMENTS = 256, CONE_RAYS = 8, GRID_CELLS = 4 };

typedef struct Pen {
    void (*visit)(void *user, mote_outline kind, mote_vector from, mote_vector to);
    void *user;
    mote_outline kind;
    Pose to_world;
    Vector centre, stretch; /* what is drawn is stretched, then moved to the centre */
    double reach;
    bool flat;
} Pen;

typedef struct Axes {
    Vector first, second, axis;
} Axes;

static const Vector origin = {0, 0, 0}, unit_x = {1, 0, 0}, unit_y = {0, 1, 0}, unit_z = {0, 0, 1};

/* The same frame as births use. */
static Axes axes_about(Vector axis) {
    axis = vector_unit(axis, unit_y);
    const WideFrame frame =
        wide_frame_about(wide3_make((float)axis.x, (float)axis.y, (float)axis.z));
    return (Axes){{frame.first.x, frame.first.y, frame.first.z},
                  {frame.second.x, frame.second.y, frame.second.z},
                  axis};
}

static mote_vector in_world(const Pen *ink, Vector point) {
    const Vector stretched = {point.x * ink->stretch.x, point.y * ink->stretch.y,
                              point.z * ink->stretch.z};
    return vector_public(pose_place(&ink->to_world, vector_add(ink->centre, stretched)));
}

static void line(const Pen *ink, Vector from, Vector to) {
    ink->visit(ink->user, ink->kind, in_world(ink, from), in_world(ink, to));
}

static Vector spoke(Vector first, Vector second, double degrees) {
    return vector_add_scaled(vector_scale(first, cosine_of_degrees(degrees)), second,
                             sine_of_degrees(degrees));
}

static void arc(const Pen *ink, Vector centre, Vector first, Vector second, double radius,
                double start, double degrees) {
    for (int i = 0; i < CIRCLE_SEGMENTS && radius > 0; i++) {
        line(ink,
             vector_add_scaled(centre, spoke(first, second, start + degrees * i / CIRCLE_SEGMENTS),
                               radius),
             vector_add_scaled(centre,
                               spoke(first, second, start + degrees * (i + 1) / CIRCLE_SEGMENTS),
                               radius));
    }
}

static void ball(const Pen *ink, Axes frame, double radius, double degrees) {
    if (ink->flat) {
        arc(ink, origin, (Vector){frame.axis.y, -frame.axis.x, 0}, frame.axis, radius, 0, degrees);
        return;
    }
    arc(ink, origin, frame.first, frame.second, radius, 0, 360);
    arc(ink, origin, frame.first, frame.axis, radius, 0, degrees);
    arc(ink, origin, frame.second, frame.axis, radius, 0, degrees);
}

/* `edges` are its three full edges. */
static void box(const Pen *ink, const Vector *edges) {
    for (int along = 0; along < 3; along++) {
        for (int corner = 0; corner < 4; corner++) {
            const Vector partway = vector_scale(edges[(along + 1) % 3], (corner & 1) - 0.5);
            const Vector middle =
                vector_add_scaled(partway, edges[(along + 2) % 3], (corner >> 1) - 0.5);
            line(ink, vector_add_scaled(middle, edges[along], -0.5),
                 vector_add_scaled(middle, edges[along], 0.5));
        }
    }
}

static void cross_mark(const Pen *ink, double size) {
    const Vector directions[] = {unit_x, unit_y, unit_z};
    for (int i = 0; i < (ink->flat ? 2 : 3); i++)
        line(ink, vector_scale(directions[i], -size), vector_scale(directions[i], size));
}

static void cylinder(const Pen *ink, const ModelEmitter *keys, Axes frame, double radius) {
    const Vector half = vector_scale(frame.axis, keys->length.most / 2);
    if (ink->flat) {
        box(ink, (Vector[]){vector_scale(frame.first, 2 * radius), vector_scale(half, 2), origin});
        return;
    }
    arc(ink, half, frame.first, frame.second, radius, keys->arc_start.least, keys->arc.most);
    arc(ink, vector_scale(half, -1), frame.first, frame.second, radius, keys->arc_start.least,
        keys->arc.most);
    for (int i = 0; i <= 4 && radius > 0; i++) {
        const Vector out = vector_scale(
            spoke(frame.first, frame.second, keys->arc_start.least + keys->arc.most * i / 4),
            radius);
        line(ink, vector_add(out, half), vector_subtract(out, half));
    }
}

static void round_shape(const Pen *ink, const ModelEmitter *keys, Axes frame, double radius) {
    const bool is_disc = keys->shape == SHAPE_DISC || (ink->flat && keys->shape == SHAPE_SPHERE);
    if (is_disc) {
        arc(ink, origin, ink->flat ? unit_x : frame.first, ink->flat ? unit_y : frame.second,
            radius, keys->arc_start.least, keys->arc.most);
    } else if (keys->shape == SHAPE_CYLINDER) {
        cylinder(ink, keys, frame, radius);
    } else {
        ball(ink, frame, radius, keys->shape == SHAPE_SPHERE ? 360 : 180);
    }
}

static void draw_shape(Pen ink, const ModelEmitter *keys, Axes frame) {
    const Vector size = tuple_typical(&keys->box_size);
    ink.kind = MOTE_OUTLINE_SHAPE;
    if (keys->shape != SHAPE_POINT) ink.stretch = tuple_typical(&keys->shape_scale);
    if (keys->shape == SHAPE_POINT) {
        cross_mark(&ink, ink.reach / 10);
    } else if (keys->shape == SHAPE_LINE) {
        line(&ink, vector_scale(frame.axis, -keys->length.most / 2),
             vector_scale(frame.axis, keys->length.most / 2));
    } else if (keys->shape == SHAPE_BOX) {
        box(&ink, (Vector[]){vector_scale(frame.first, size.x), vector_scale(frame.axis, size.y),
                             vector_scale(frame.second, ink.flat ? 0 : size.z)});
    } else {
        round_shape(&ink, keys, frame, keys->radius.most);
        if (keys->inner_radius.least < keys->radius.most)
            round_shape(&ink, keys, frame, keys->inner_radius.least);
    }
}

static void draw_cone(Pen ink, const ModelEmitter *keys, Vector aim) {
    if (keys->aim == DIRECTION_OUTWARD || track_is_zero(&keys->speed)) return;
    double spread = keys->spread.most;
    if (keys->aim == DIRECTION_VECTOR) aim = tuple_typical(&keys->direction);
    if (keys->aim == DIRECTION_ANGLE) {
        aim = spoke(unit_x, unit_y, (keys->angle.start.least + keys->angle.start.most) / 2);
        spread = smaller(spread + (keys->angle.start.most - keys->angle.start.least) / 2, 180);
    }
    const Axes frame = axes_about(aim);
    const Vector sideways = {frame.axis.y, -frame.axis.x, 0};
    ink.kind = MOTE_OUTLINE_CONE;
    line(&ink, origin, vector_scale(frame.axis, ink.reach));
    for (int i = 0; i < (ink.flat ? 2 : CONE_RAYS) && spread > 0; i++) {
        const Vector out = ink.flat ? vector_scale(sideways, 2 * i - 1)
                                    : spoke(frame.first, frame.second, 360.0 * i / CONE_RAYS);
        line(&ink, origin, vector_scale(spoke(frame.axis, out, spread), ink.reach));
    }
    if (ink.flat) {
        arc(&ink, origin, frame.axis, sideways, spread > 0 ? ink.reach : 0, -spread, 2 * spread);
    } else {
        arc(&ink, vector_scale(frame.axis, ink.reach * cosine_of_degrees(spread)), frame.first,
            frame.second, ink.reach * sine_of_degrees(spread), 0, 360);
    }
}

static Vector path_point(const Curve *path, int step) {
    const double at = (double)step / PATH_SEGMENTS;
    return (Vector){curve_value(path, 0, at), curve_value(path, 1, at), curve_value(path, 2, at)};
}

static void draw_force(Pen ink, const ModelForce *force) {
    const Axes frame = axes_about(ink.flat ? unit_z : vector_of(force->axis));
    const double radius = isinf(force->radius) ? ink.reach / 2 : force->radius;
    ink.kind = MOTE_OUTLINE_FORCE;
    ink.centre = vector_of(force->position);
    cross_mark(&ink, ink.reach / 10);
    if (force->type == FORCE_VORTEX) {
        arc(&ink, origin, frame.first, frame.second, radius, 0, 360);
        if (!ink.flat)
            line(&ink, vector_scale(frame.axis, -ink.reach), vector_scale(frame.axis, ink.reach));
    } else {
        ball(&ink, axes_about(unit_y), isinf(force->radius) ? ink.reach / 10 : radius, 360);
    }
}

static void draw_plane(const Pen *ink, Axes frame) {
    const Vector along = ink->flat ? (Vector){frame.axis.y, -frame.axis.x, 0} : frame.first;
    const double half = 2 * ink->reach;
    line(ink, origin, vector_scale(frame.axis, ink->reach / 4));
    line(ink, vector_scale(along, -half), vector_scale(along, half));
    for (int i = 0; i <= GRID_CELLS && !ink->flat; i++) {
        const double offset = half * (2.0 * i / GRID_CELLS - 1);
        const Vector a = vector_scale(frame.first, offset), b = vector_scale(frame.second, offset);
        line(ink, vector_add_scaled(a, frame.second, -half),
             vector_add_scaled(a, frame.second, half));
        line(ink, vector_add_scaled(b, frame.first, -half),
             vector_add_scaled(b, frame.first, half));
    }
}

static void draw_collider(Pen ink, const ModelCollider *collider) {
    const double *size = collider->box_size;
    ink.kind = MOTE_OUTLINE_COLLIDER;
    ink.centre = vector_of(collider->position);
    if (collider->type == COLLIDER_PLANE) draw_plane(&ink, axes_about(vector_of(collider->normal)));
    if (collider->type == COLLIDER_SPHERE) ball(&ink, axes_about(unit_y), collider->radius, 360);
    if (collider->type == COLLIDER_BOX)
        box(&ink, (Vector[]){{size[0], 0, 0}, {0, size[1], 0}, {0, 0, ink.flat ? 0 : size[2]}});
}

mote_status mote_each_outline(const mote_instance *instance, size_t index, float reach,
                              void (*visit)(void *user, mote_outline kind, mote_vector from,
                                            mote_vector to),
                              void *user) {
    if (!instance || index >= instance->emitter_count || !visit || !(reach > 0 && isfinite(reach)))
        return MOTE_ERROR_ARGUMENT;
    const Emitter *source = &instance->emitters[index];
    const ModelEmitter *keys = source->model;
    const Model *whole = instance->design->model;
    Pen ink = {visit,
               user,
               MOTE_OUTLINE_PATH,
               carrier_file_in_world(instance, source),
               tuple_typical(&keys->position),
               {1, 1, 1},
               0,
               source->plan->flat};
    ink.reach = reach / ink.to_world.scale;
    for (uint32_t i = 0; i < keys->forces.count; i++)
        draw_force(ink, &whole->forces[keys->forces.items[i]]);
    for (uint32_t i = 0; i < keys->colliders.count; i++)
        draw_collider(ink, &whole->colliders[keys->colliders.items[i]]);
    if (keys->parent != MODEL_NONE) return MOTE_OK; /* a child has no one place */

    for (int i = 0; keys->path && i < PATH_SEGMENTS; i++)
        line(&ink, path_point(keys->path, i), path_point(keys->path, i + 1));
    Axes frame = axes_about(tuple_typical(&keys->axis));
    if (ink.flat) frame.first = (Vector){frame.axis.y, -frame.axis.x, 0};
    ink.centre = vector_add(ink.centre, carrier_on_path(instance, source, instance->shown).place);
    draw_shape(ink, keys, frame);
    draw_cone(ink, keys, frame.axis);
    return MOTE_OK;
}
