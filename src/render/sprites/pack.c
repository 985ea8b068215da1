#include "render/sprites/pack.h"

#include <math.h>

/* The shader widens what is thinner than three pixels, so what is just outside may show. */
static const float margin_pixels = 2;

/* A point or a direction in clip space, whose z is not needed. */
typedef struct Clip {
    float x, y, w;
} Clip;

/* What the inner loops need of the screen, by value so that it stays in registers. */
typedef struct Lens {
    Clip columns[4];
    float half_width, half_height;
    float limit_x, limit_y; /* the edges of the screen and its margin, as shares of w */
} Lens;

static Lens lens_of(const PackScreen *screen) {
    Lens made = {.half_width = screen->pixels[0] / 2, .half_height = screen->pixels[1] / 2};
    for (int i = 0; i < 4; i++) {
        const float *column = screen->world_to_clip[i];
        made.columns[i] = (Clip){column[0], column[1], column[3]};
    }
    made.limit_x = 1 + margin_pixels / made.half_width;
    made.limit_y = 1 + margin_pixels / made.half_height;
    return made;
}

static inline Clip direction_of(const Lens *eye, float x, float y, float z) {
    const Clip *c = eye->columns;
    return (Clip){c[0].x * x + c[1].x * y + c[2].x * z, c[0].y * x + c[1].y * y + c[2].y * z,
                  c[0].w * x + c[1].w * y + c[2].w * z};
}

static inline Clip point_of(const Lens *eye, float x, float y, float z) {
    Clip offset = direction_of(eye, x, y, z);
    const Clip *origin = &eye->columns[3];
    return (Clip){offset.x + origin->x, offset.y + origin->y, offset.w + origin->w};
}

/* Whether a box about `centre`, that reaches so far along each axis, touches the screen. */
static inline bool touches(const Lens *eye, Clip centre, Clip reach) {
    float furthest = centre.w + reach.w;
    return furthest > 0 && fabsf(centre.x) - reach.x <= furthest * eye->limit_x &&
           fabsf(centre.y) - reach.y <= furthest * eye->limit_y;
}

static inline float least(float a, float b) {
    return a < b ? a : b; /* unlike fminf, one instruction */
}

static inline Record sprite_record(const mote_batch *batch, size_t i, float size) {
    uint32_t color = batch->color[i];
    float frame = batch->frame ? batch->frame[i] : 0;
    return (Record){
        .sprite = {.position = {batch->x[i], batch->y[i], batch->z[i]},
                   .size = size,
                   .color = color,
                   .alpha = batch->alpha ? batch->alpha[i] : (float)(color >> 24) * (1.0F / 255),
                   .intensity = batch->intensity ? batch->intensity[i] : 1,
                   .frame = frame}};
}

static size_t pack_squares(const mote_batch *batch, size_t first, size_t end, Lens eye,
                           Record *records, PackMeasures *measures) {
    Clip right = direction_of(&eye, batch->view_right.x, batch->view_right.y, batch->view_right.z);
    Clip up = direction_of(&eye, batch->view_up.x, batch->view_up.y, batch->view_up.z);
    float area = 0;
    float smallest = INFINITY;
    float largest = measures->largest;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        Clip centre = point_of(&eye, batch->x[i], batch->y[i], batch->z[i]);
        float half = fabsf(batch->size[i]) / 2;
        if (!touches(&eye, centre, (Clip){half * right.x, half * up.y, 0})) continue;
        float side = 2 * half * up.y * eye.half_height / centre.w;
        area += side * side;
        smallest = least(side, smallest);
        largest = glm_max(side, largest);
        records[count++] = sprite_record(batch, i, batch->size[i]);
    }
    measures->area += area;
    measures->largest = largest;
    for (int axis = 0; axis < 2; axis++)
        measures->shortest[axis] = least(smallest, measures->shortest[axis]);
    return count;
}

static inline void measure_oriented(const Lens *eye, Clip centre, Clip right, Clip up, Clip reach,
                                    PackMeasures *measures) {
    float scale_x = eye->half_width / (centre.w + reach.w);
    float scale_y = eye->half_height / (centre.w + reach.w);
    float width = sqrtf(glm_pow2(right.x * scale_x) + glm_pow2(right.y * scale_y));
    float height = sqrtf(glm_pow2(up.x * scale_x) + glm_pow2(up.y * scale_y));
    measures->area += width * height;
    /* Parts of one that leans away from the camera may be squeezed by any amount. */
    bool leans = reach.w > 1e-4F * centre.w;
    float overlap = right.x * up.x * scale_x * scale_x + right.y * up.y * scale_y * scale_y;
    bool unknown = leans || fabsf(overlap) > 1e-2F * width * height;
    measures->shortest[0] = unknown ? 0 : least(width, measures->shortest[0]);
    measures->shortest[1] = unknown ? 0 : least(height, measures->shortest[1]);
}

static size_t pack_oriented(const mote_batch *batch, size_t first, size_t end, Lens eye,
                            Record *records, PackMeasures *measures) {
    PackMeasures sum = *measures;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        Record edges = {.edges = {{batch->right[0][i], batch->right[1][i], batch->right[2][i]},
                                  {batch->up[0][i], batch->up[1][i], batch->up[2][i]}}};
        Clip centre = point_of(&eye, batch->x[i], batch->y[i], batch->z[i]);
        Clip right = direction_of(&eye, batch->right[0][i], batch->right[1][i], batch->right[2][i]);
        Clip up = direction_of(&eye, batch->up[0][i], batch->up[1][i], batch->up[2][i]);
        Clip reach = {(fabsf(right.x) + fabsf(up.x)) / 2, (fabsf(right.y) + fabsf(up.y)) / 2,
                      (fabsf(right.w) + fabsf(up.w)) / 2};
        if (!touches(&eye, centre, reach)) continue;
        measure_oriented(&eye, centre, right, up, reach, &sum);
        records[2 * count] = sprite_record(batch, i, 0);
        records[2 * count + 1] = edges;
        count++;
    }
    *measures = sum;
    return count;
}

static uint16_t fraction_of(float value) {
    return (uint16_t)(glm_clamp(value, 0, 1) * UINT16_MAX + 0.5F);
}

static Record corner_record(const mote_vertex *corner) {
    const mote_color *color = &corner->color;
    return (Record){
        .corner = {.position = {corner->position.x, corner->position.y, corner->position.z},
                   .intensity = corner->intensity,
                   .color = {fraction_of(color->red), fraction_of(color->green),
                             fraction_of(color->blue), fraction_of(color->alpha)},
                   .u = corner->u,
                   .v = corner->v}};
}

/* One bit for each edge of the screen that the point lies beyond. */
static unsigned edges_passed(const Lens *eye, mote_vector position) {
    Clip at = point_of(eye, position.x, position.y, position.z);
    float x = at.w * eye->limit_x;
    float y = at.w * eye->limit_y;
    return (at.x < -x ? 1U : 0) | (at.x > x ? 2U : 0) | (at.y < -y ? 4U : 0) | (at.y > y ? 8U : 0);
}

static size_t pack_ribbons(const mote_batch *batch, size_t first, size_t end, Lens eye,
                           Record *records, PackMeasures *measures) {
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const mote_vertex *corners = &batch->corners[4 * i];
        unsigned passed_by_all = ~0U;
        for (size_t k = 0; k < 4; k++) passed_by_all &= edges_passed(&eye, corners[k].position);
        if (passed_by_all) continue;
        for (size_t k = 0; k < 4; k++) records[4 * count + k] = corner_record(&corners[k]);
        count++;
    }
    measures->shortest[0] = measures->shortest[1] = 0;
    return count;
}

static bool any_between_frames(const mote_batch *batch, size_t first, size_t end) {
    if (!batch->frame || batch->nearest) return false;
    for (size_t i = first; i < end; i++)
        if (batch->frame[i] != floorf(batch->frame[i])) return true;
    return false;
}

PackLayout pack_layout_of(const mote_batch *batch) {
    if (batch->corners) return PACK_RIBBON;
    return batch->size ? PACK_SQUARE : PACK_ORIENTED;
}

size_t pack_records_each(PackLayout layout) {
    static const size_t counts[] = {[PACK_SQUARE] = 1, [PACK_ORIENTED] = 2, [PACK_RIBBON] = 4};
    return counts[layout];
}

size_t pack_items(const mote_batch *batch, size_t first, size_t end, const PackScreen *screen,
                  Record *records, PackMeasures *measures) {
    PackLayout layout = pack_layout_of(batch);
    Lens eye = lens_of(screen);
    size_t count = 0;
    switch (layout) {
    case PACK_SQUARE: count = pack_squares(batch, first, end, eye, records, measures); break;
    case PACK_ORIENTED: count = pack_oriented(batch, first, end, eye, records, measures); break;
    case PACK_RIBBON: count = pack_ribbons(batch, first, end, eye, records, measures); break;
    }
    measures->count += count;
    measures->between_frames = measures->between_frames || any_between_frames(batch, first, end);
    return count * pack_records_each(layout);
}
