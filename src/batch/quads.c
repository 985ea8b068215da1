/* From the points of ribbons to quads. Neighbouring quads share their corners, so a bend leaves no
 * gap. */
#include "batch/ribbon.h"

/* Where two quads meet. */
typedef struct Joint {
    mote_vertex left, right;
    bool has_width;
} Joint;

/* The ribbon that is being built. */
typedef struct Strip {
    const mote_view *camera;
    const mote_allocator *allocator;
    Array *quads;
    bool is_out_of_memory;
    size_t points;      /* so far in this ribbon */
    Joint behind;       /* the last whose side is settled */
    RibbonPoint latest; /* the one after it */
    Vector side;        /* of the segment between the two */
} Strip;

static mote_vertex corner(const RibbonPoint *point, Vector side, float u) {
    const Vector at = vector_add_scaled(point->position, side, (u - 0.5) * point->width);
    return (mote_vertex){
        {(float)at.x, (float)at.y, (float)at.z}, u, point->along, point->color, point->intensity};
}

static void add_quad(Strip *strip, const Joint *from, const Joint *to) {
    Array *quads = strip->quads;
    if (!(from->has_width || to->has_width) || from->left.color.alpha + to->left.color.alpha <= 0)
        return;
    if (quads->count == quads->capacity &&
        !array_reserve(quads, strip->allocator, quads->count + 1, 4 * sizeof(mote_vertex))) {
        strip->is_out_of_memory = true;
        return;
    }
    mote_vertex *corners = (mote_vertex *)quads->items + 4 * quads->count++;
    corners[0] = from->left;
    corners[1] = from->right;
    corners[2] = to->left;
    corners[3] = to->right;
}

/* Settles the latest point. `side` leads from it to the ribbon's right edge, at width 2. */
static void add_joint(Strip *strip, Vector side) {
    const Joint next = {corner(&strip->latest, side, 0), corner(&strip->latest, side, 1),
                        strip->latest.width > 0};
    if (strip->points > 1) add_quad(strip, &strip->behind, &next);
    strip->behind = next;
}

/* At a bend sharper than a right angle the ribbon folds over, as a paper one would. Turning it
 * round instead would cross its edges, and stretch the joint without bound. */
static Vector side_towards(const Strip *strip, Vector next) {
    const mote_view *camera = strip->camera;
    const Vector middle = vector_mix(strip->latest.position, next, 0.5);
    const Vector eye = camera->orthographic
                           ? vector_scale(vector_of_public(camera->forward), -1)
                           : vector_subtract(vector_of_public(camera->position), middle);
    const Vector before = strip->points > 1 ? strip->side : vector_of_public(camera->right);
    const Vector side =
        vector_unit(vector_cross(eye, vector_subtract(next, strip->latest.position)), before);
    return strip->points > 1 && vector_dot(side, before) < 0 ? vector_scale(side, -1) : side;
}

static void add_point(void *context, const RibbonPoint *point) {
    Strip *strip = context;
    if (!ribbon_point_is_drawn(point)) {
        if (strip->points > 1) add_joint(strip, strip->side);
        strip->points = 0;
        return;
    }
    if (strip->points > 0) {
        /* A step that is lost in a float's rounding has no direction to go by. */
        const Vector step = vector_subtract(point->position, strip->latest.position);
        if (vector_dot(step, step) <= 1e-13 * vector_dot(point->position, point->position)) return;
        const Vector side = side_towards(strip, point->position);
        const Vector mitre =
            vector_scale(vector_add(side, strip->side), 1 / (1 + vector_dot(side, strip->side)));
        add_joint(strip, strip->points > 1 ? mitre : side);
        strip->side = side;
    }
    strip->latest = *point;
    strip->points++;
}

bool ribbon_build_quads(const EmitterView *view, const Host *host, const mote_allocator *allocator,
                        Array *sort_space, Array *quads) {
    Strip strip = {.camera = &view->camera, .allocator = allocator, .quads = quads};
    quads->count = 0;
    return ribbon_each_point(view, host, allocator, sort_space, add_point, &strip) &&
           !strip.is_out_of_memory;
}
