/* mote_each_outline and mote_list_outline: line drawings of an emitter's shape, launch cone, path
 * and goal. Its forces and colliders draw themselves. */
#include "sim/instance.h"
#include "sim/kernels/colliders.h"
#include "sim/kernels/kernels.h"
#include "sim/motion/spaces.h"
#include "sim/table_outline.h"

enum { PATH_SEGMENTS = 256, CONE_RAYS = 8 };

static void draw_cylinder(const Pen *pen, const Attributes *sizes, Axes axes, double radius) {
    const Vector half = vector_scale(axes.axis, sizes->length.most / 2);
    const double start = sizes->arc_start.least, degrees = sizes->arc.most;
    if (pen->is_2d) {
        pen_box(pen, (Vector[]){vector_scale(axes.first, 2 * radius), vector_scale(half, 2),
                                VECTOR_ZERO});
        return;
    }
    pen_arc(pen, half, axes.first, axes.second, radius, start, degrees);
    pen_arc(pen, vector_scale(half, -1), axes.first, axes.second, radius, start, degrees);
    for (int i = 0; i <= 4 && radius > 0; i++) {
        const Vector out =
            vector_scale(vector_spoke(axes.first, axes.second, start + degrees * i / 4), radius);
        pen_line(pen, vector_add(out, half), vector_subtract(out, half));
    }
}

static void draw_round_shape(const Pen *pen, const EmitterPlan *plan, Axes axes, double radius) {
    const EmitterShape kind = plan->shape.kind;
    if (kind == SHAPE_DISC || (pen->is_2d && kind == SHAPE_SPHERE)) {
        pen_arc(pen, VECTOR_ZERO, pen->is_2d ? VECTOR_X : axes.first,
                pen->is_2d ? VECTOR_Y : axes.second, radius, plan->attributes.arc_start.least,
                plan->attributes.arc.most);
    } else if (kind == SHAPE_CYLINDER) {
        draw_cylinder(pen, &plan->attributes, axes, radius);
    } else {
        pen_sphere(pen, axes, radius, kind == SHAPE_SPHERE ? 360 : 180);
    }
}

static void draw_shape(Pen pen, const EmitterPlan *plan, Axes axes) {
    const Attributes *sizes = &plan->attributes;
    const Vector box = tuple_typical(&sizes->box_size);
    pen.kind = MOTE_OUTLINE_SHAPE;
    if (plan->shape.kind != SHAPE_POINT) pen.scale = tuple_typical(&sizes->shape_scale);
    switch (plan->shape.kind) {
    case SHAPE_POINT: pen_cross(&pen); break;
    case SHAPE_LINE: pen_diameter(&pen, vector_scale(axes.axis, sizes->length.most / 2)); break;
    case SHAPE_BOX:
        pen_box(&pen, (Vector[]){vector_scale(axes.first, box.x), vector_scale(axes.axis, box.y),
                                 vector_scale(axes.second, pen.is_2d ? 0 : box.z)});
        break;
    case SHAPE_IMAGE:
    case SHAPE_MESH: table_outline(&pen, plan->shape.source.table, axes, sizes->length.most); break;
    case SHAPE_DISC:
    case SHAPE_SPHERE:
    case SHAPE_HEMISPHERE:
    case SHAPE_CYLINDER:
        draw_round_shape(&pen, plan, axes, sizes->radius.most);
        if (sizes->inner_radius.least < sizes->radius.most)
            draw_round_shape(&pen, plan, axes, sizes->inner_radius.least);
        break;
    }
}

static void draw_cone(Pen pen, const EmitterPlan *plan, Vector aim) {
    if (plan->shape.aim == DIRECTION_OUTWARD || !plan->uses[ATTRIBUTE_SPEED]) return;
    const RandomNumber *angle = &plan->attributes.angle.start;
    double spread = plan->attributes.spread.most;
    if (plan->shape.aim == DIRECTION_VECTOR) aim = tuple_typical(&plan->attributes.direction);
    if (plan->shape.aim == DIRECTION_ANGLE) {
        aim = vector_spoke(VECTOR_X, VECTOR_Y, (angle->least + angle->most) / 2);
        spread = smaller(spread + (angle->most - angle->least) / 2, 180);
    }
    const Axes axes = pen_axes(aim);
    const Vector sideways = vector_clockwise(axes.axis);
    pen.kind = MOTE_OUTLINE_CONE;
    pen_line(&pen, VECTOR_ZERO, vector_scale(axes.axis, pen.reach));
    for (int i = 0; i < (pen.is_2d ? 2 : CONE_RAYS) && spread > 0; i++) {
        const Vector out = pen.is_2d ? vector_scale(sideways, 2 * i - 1)
                                     : vector_spoke(axes.first, axes.second, 360.0 * i / CONE_RAYS);
        pen_line(&pen, VECTOR_ZERO, vector_scale(vector_spoke(axes.axis, out, spread), pen.reach));
    }
    if (pen.is_2d) {
        pen_arc(&pen, VECTOR_ZERO, axes.axis, sideways, spread > 0 ? pen.reach : 0, -spread,
                2 * spread);
    } else {
        pen_arc(&pen, vector_scale(axes.axis, pen.reach * cosine_of_degrees(spread)), axes.first,
                axes.second, pen.reach * sine_of_degrees(spread), 0, 360);
    }
}

static Vector path_point(const Curve *path, int step) {
    const double at = (double)step / PATH_SEGMENTS;
    return (Vector){curve_value(path, 0, at), curve_value(path, 1, at), curve_value(path, 2, at)};
}

/* A target, and a box around it where it is drawn from ranges. */
static void draw_goal(Pen pen, const RandomTuple *goal) {
    pen.kind = MOTE_OUTLINE_GOAL;
    for (uint32_t i = 0; i < goal->count; i++) {
        const RandomTuple option = {1, &goal->options[i]};
        const RandomNumber *parts = option.options->component;
        pen.centre = tuple_typical(&option);
        pen_cross(&pen);
        pen_sphere(&pen, pen_axes(VECTOR_Y), pen.reach / 8, 360);
        if (!tuple_varies(&option)) continue;
        pen_box(&pen, (Vector[]){{parts[0].most - parts[0].least, 0, 0},
                                 {0, parts[1].most - parts[1].least, 0},
                                 {0, 0, parts[2].most - parts[2].least}});
    }
}

static void draw_forces_and_colliders(Pen pen, const Emitter *emitter, const Kernels *kernels) {
    const MotionPlan *motion = &emitter->plan->motion;
    pen.kind = MOTE_OUTLINE_FORCE;
    for (uint32_t i = 0; i < motion->forces.count; i++) {
        const ForcePlan *force = emitter->forces[motion->forces.items[i]].plan;
        pen.centre = vector_of(force->keys.position);
        pen_cross(&pen);
        kernels->forces[force->keys.type]->outline(&pen, force);
    }
    pen.kind = MOTE_OUTLINE_COLLIDER;
    for (uint32_t i = 0; i < motion->colliders.count; i++) {
        const ModelCollider *keys = &motion->all_colliders[motion->colliders.items[i]].keys;
        pen.centre = vector_of(keys->position);
        collider_outline(&pen, keys);
    }
}

mote_status mote_each_outline(const mote_instance *instance, size_t index, float reach,
                              void (*visit)(void *user, mote_outline kind, mote_vector from,
                                            mote_vector to),
                              void *user) {
    if (!instance || index >= instance->simulation.emitter_count || !visit ||
        !(reach > 0 && isfinite(reach)))
        return MOTE_ERROR_ARGUMENT;
    const Simulation *simulation = &instance->simulation;
    const Emitter *emitter = &simulation->emitters[index];
    const EmitterPlan *plan = emitter->plan;
    Pen pen = {.visit = visit,
               .user = user,
               .kind = MOTE_OUTLINE_PATH,
               .to_world = host_file_in_world(&simulation->host, emitter),
               .centre = tuple_typical(&plan->attributes.position),
               .scale = {1, 1, 1},
               .is_2d = plan->is_2d};
    pen.reach = reach / pen.to_world.scale;
    draw_forces_and_colliders(pen, emitter, simulation->tick.kernels);
    if (!plan->family.rides) draw_goal(pen, &plan->attributes.goal);
    if (plan_has_parent(plan)) return MOTE_OK; /* a child has no one place */

    for (int i = 0; plan->timing.path && i < PATH_SEGMENTS; i++)
        pen_line(&pen, path_point(plan->timing.path, i), path_point(plan->timing.path, i + 1));
    const Vector axis = tuple_typical(&plan->attributes.axis);
    Axes axes = plan->shape.source.table ? pen_tilted_axes(axis) : pen_axes(axis);
    if (pen.is_2d) axes.first = vector_clockwise(axes.axis);
    pen.centre = vector_add(pen.centre, path_of_emitter(emitter, simulation->shown).position);
    draw_shape(pen, plan, axes);
    draw_cone(pen, plan, axes.axis);
    return MOTE_OK;
}

typedef struct SegmentList {
    mote_outline_segment *segments;
    size_t count, capacity;
} SegmentList;

static void add_segment(void *user, mote_outline kind, mote_vector from, mote_vector to) {
    SegmentList *list = user;
    if (list->count < list->capacity)
        list->segments[list->count] = (mote_outline_segment){kind, from, to};
    list->count++;
}

size_t mote_list_outline(const mote_instance *instance, size_t emitter, float reach,
                         mote_outline_segment *segments, size_t capacity) {
    SegmentList list = {segments, 0, segments ? capacity : 0};
    return mote_each_outline(instance, emitter, reach, add_segment, &list) == MOTE_OK ? list.count
                                                                                      : 0;
}
