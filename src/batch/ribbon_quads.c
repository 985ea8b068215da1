/* Ribbon points to quads. Neighbouring quads share their corners, so a bend leaves no gap. */
#include "batch/ribbon.h"

#define LARGEST_COORDINATE 1e29

/* Where two quads meet. */
typedef struct Joint {
    mote_vertex left, right;
    bool has_width;
} Joint;

typedef struct Strip {
    const mote_view *view;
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

static void add_quad(Strip *band, const Joint *from, const Joint *to) {
    Array *quads = band->quads;
    if (!(from->has_width || to->has_width) || from->left.color.alpha + to->left.color.alpha <= 0)
        return;
    if (quads->count == quads->capacity &&
        !array_reserve(quads, band->allocator, quads->count + 1, 4 * sizeof(mote_vertex))) {
        band->is_out_of_memory = true;
        return;
    }
    mote_vertex *corners = (mote_vertex *)quads->items + 4 * quads->count++;
    corners[0] = from->left;
    corners[1] = from->right;
    corners[2] = to->left;
    corners[3] = to->right;
}

/* Settles the latest point. `side` leads from it to the ribbon's right edge, at width 2. */
static void add_joint(Strip *band, Vector side) {
    const Joint next = {corner(&band->latest, side, 0), corner(&band->latest, side, 1),
                        band->latest.width > 0};
    if (band->points > 1) add_quad(band, &band->behind, &next);
    band->behind = next;
}

/* At a bend sharper than a right angle the ribbon folds over, as a paper one would. Turning it
 * round instead would cross its edges, and stretch the joint without bound. */
static Vector side_towards(const Strip *band, Vector next) {
    const mote_view *view = band->view;
    const Vector middle = vector_mix(band->latest.position, next, 0.5);
    const Vector eye = view->orthographic
                           ? vector_scale(vector_of_public(view->forward), -1)
                           : vector_subtract(vector_of_public(view->position), middle);
    const Vector before = band->points > 1 ? band->side : vector_of_public(view->right);
    const Vector side =
        vector_unit(vector_cross(eye, vector_subtract(next, band->latest.position)), before);
    return band->points > 1 && vector_dot(side, before) < 0 ? vector_scale(side, -1) : side;
}

static void add_point(void *context, const RibbonPoint *point) {
    Strip *band = context;
    if (!point || !(vector_length(point->position) + point->width < LARGEST_COORDINATE)) {
        if (band->points > 1) add_joint(band, band->side);
        band->points = 0;
        return;
    }
    if (band->points > 0) {
        /* A step that is lost in a float's rounding has no direction to go by. */
        const Vector step = vector_subtract(point->position, band->latest.position);
        if (vector_dot(step, step) <= 1e-13 * vector_dot(point->position, point->position)) return;
        const Vector side = side_towards(band, point->position);
        const Vector mitre =
            vector_scale(vector_add(side, band->side), 1 / (1 + vector_dot(side, band->side)));
        add_joint(band, band->points > 1 ? mitre : side);
        band->side = side;
    }
    band->latest = *point;
    band->points++;
}

bool ribbon_build_quads(mote_instance *self, Emitter *source, const Sight *seen) {
    Strip band = {.view = &seen->view, .allocator = &self->allocator, .quads = &source->ribbons};
    source->ribbons.count = 0;
    return ribbon_each_point(self, seen, &self->sort_space, add_point, &band) &&
           !band.is_out_of_memory;
}
