/* The records that the sprite shader reads, and for each kind a loop that culls and fills them. */
#include "render/sprites/pack.h"

#include <math.h>

/* Red, green and blue in the low three bytes, and in the top one how often to halve them all. */
typedef uint32_t ScaledColor;

enum { COLOR_BYTES = 0xffffff, MOST_HALVINGS = 40 };

typedef struct SpriteRecord {
    float position[3], size;
    ScaledColor color;
    float alpha, frame, intensity;
} SpriteRecord;

typedef struct Edges {
    float right[4], up[4];
} Edges;

typedef struct OrientedRecord {
    SpriteRecord sprite;
    Edges edges;
} OrientedRecord;

typedef struct RibbonCorner {
    float position[3], intensity;
    ScaledColor color;
    float alpha, u, v;
} RibbonCorner;

/* The shader widens what is thinner than three pixels, so what is just off screen may show. */
static const float margin_pixels = 2;

/* A point or a direction in clip space, without its z. */
typedef struct Clip {
    float x, y, w;
} Clip;

/* What the loops need of the screen. They take it by value, so that it stays in registers. */
typedef struct Projection {
    Clip columns[4];
    float half_width, half_height;
    float limit_x, limit_y; /* the screen's edges plus the margin, as multiples of w */
} Projection;

static Projection projection_of(const DrawPass *pass) {
    Projection view = {.half_width = pass->pixels[0] / 2, .half_height = pass->pixels[1] / 2};
    for (int i = 0; i < 4; i++) {
        const float *column = pass->world_to_clip[i];
        view.columns[i] = (Clip){column[0], column[1], column[3]};
    }
    view.limit_x = 1 + margin_pixels / view.half_width;
    view.limit_y = 1 + margin_pixels / view.half_height;
    return view;
}

static inline Clip clip_direction(const Projection *view, float x, float y, float z) {
    const Clip *c = view->columns;
    return (Clip){c[0].x * x + c[1].x * y + c[2].x * z, c[0].y * x + c[1].y * y + c[2].y * z,
                  c[0].w * x + c[1].w * y + c[2].w * z};
}

static inline Clip clip_point(const Projection *view, float x, float y, float z) {
    Clip offset = clip_direction(view, x, y, z);
    const Clip *origin = &view->columns[3];
    return (Clip){offset.x + origin->x, offset.y + origin->y, offset.w + origin->w};
}

/* Whether a box that reaches so far each way from its centre touches the screen. */
static inline bool is_on_screen(const Projection *view, Clip centre, Clip reach) {
    float furthest = centre.w + reach.w;
    return furthest > 0 && fabsf(centre.x) - reach.x <= furthest * view->limit_x &&
           fabsf(centre.y) - reach.y <= furthest * view->limit_y;
}

/* The pixels of a rectangle at any angle, once the shader has widened it and the screen has cut it.
 * A side that is not a number counts as the longest there can be. */
static inline float coverage_of(const Projection *view, float width, float height) {
    float longest = 2 * (view->half_width + view->half_height);
    float area = glm_min(width + margin_pixels, longest) * glm_min(height + margin_pixels, longest);
    return glm_min(area, 4 * view->half_width * view->half_height);
}

static inline uint32_t color_byte(float value) {
    return (uint32_t)(glm_clamp(value, 0, 1) * UINT8_MAX + 0.5F);
}

/* The brightest channel fills at least half of its byte, however dim it is. */
static inline ScaledColor scaled_color(float red, float green, float blue) {
    const float brightest = glm_max(red, glm_max(green, blue));
    uint32_t halvings = 0;
    float scale = 1;
    for (; brightest > 0 && brightest * scale < 0.5F && halvings < MOST_HALVINGS; halvings++)
        scale *= 2;
    return color_byte(red * scale) | color_byte(green * scale) << 8 |
           color_byte(blue * scale) << 16 | halvings << 24;
}

static inline SpriteRecord sprite_record(const mote_batch *batch, size_t i, float size) {
    uint32_t color = batch->color[i];
    SpriteRecord record = {.position = {batch->x[i], batch->y[i], batch->z[i]},
                           .size = size,
                           .color = color & COLOR_BYTES,
                           .alpha =
                               batch->alpha ? batch->alpha[i] : (float)(color >> 24) * (1.0F / 255),
                           .frame = batch->frame ? batch->frame[i] : 0,
                           .intensity = batch->intensity ? batch->intensity[i] : 1};
    if (batch->rgb[0])
        record.color = scaled_color(batch->rgb[0][i], batch->rgb[1][i], batch->rgb[2][i]);
    return record;
}

static inline Clip clip_vector(const Projection *view, mote_vector vector) {
    return clip_direction(view, vector.x, vector.y, vector.z);
}

static size_t pack_squares(const mote_batch *batch, size_t first, size_t end, Projection view,
                           PackOutput output, PackMeasures *measures) {
    SpriteRecord *records = output.records;
    const float reach_x = fabsf(clip_vector(&view, batch->view_right).x) / 2;
    const float reach_y = fabsf(clip_vector(&view, batch->view_up).y) / 2;
    const float scale[2] = {2 * reach_x * view.half_width, 2 * reach_y * view.half_height};
    float area = 0, coverage = 0, smallest = INFINITY, largest = 0;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        Clip centre = clip_point(&view, batch->x[i], batch->y[i], batch->z[i]);
        float size = fabsf(batch->size[i]);
        if (!is_on_screen(&view, centre, (Clip){size * reach_x, size * reach_y, 0})) continue;
        float seen = size / centre.w, width = seen * scale[0], height = seen * scale[1];
        area += width * height;
        coverage += output.coverage[count] = coverage_of(&view, width, height);
        smallest = glm_min(seen, smallest); /* unlike fminf, one instruction */
        largest = glm_max(seen, largest);
        records[count++] = sprite_record(batch, i, batch->size[i]);
    }
    measures->area += area;
    measures->coverage += coverage;
    for (int axis = 0; axis < 2; axis++) {
        measures->largest = glm_max(largest * scale[axis], measures->largest);
        measures->shortest[axis] = glm_min(smallest * scale[axis], measures->shortest[axis]);
    }
    return count;
}

/* Returns the sprite's coverage. */
static inline float measure_oriented(const Projection *view, Clip centre, Clip right, Clip up,
                                     Clip reach, PackMeasures *measures) {
    float scale_x = view->half_width / (centre.w + reach.w);
    float scale_y = view->half_height / (centre.w + reach.w);
    float width = sqrtf(glm_pow2(right.x * scale_x) + glm_pow2(right.y * scale_y));
    float height = sqrtf(glm_pow2(up.x * scale_x) + glm_pow2(up.y * scale_y));
    measures->area += width * height;
    /* Parts of a sprite that is sheared, or leans away, may be squeezed by any amount. */
    bool leans = reach.w > 1e-4F * centre.w;
    float shear = right.x * up.x * scale_x * scale_x + right.y * up.y * scale_y * scale_y;
    bool unknown = leans || fabsf(shear) > 1e-2F * width * height;
    measures->shortest[0] = unknown ? 0 : glm_min(width, measures->shortest[0]);
    measures->shortest[1] = unknown ? 0 : glm_min(height, measures->shortest[1]);
    /* Those sizes hold at its far end. At its near end it is this many times larger. */
    float growth = centre.w > reach.w ? (centre.w + reach.w) / (centre.w - reach.w) : INFINITY;
    return coverage_of(view, width * growth, height * growth);
}

static inline Edges edges_of(const mote_batch *batch, size_t i) {
    if (!batch->size)
        return (Edges){{batch->right[0][i], batch->right[1][i], batch->right[2][i]},
                       {batch->up[0][i], batch->up[1][i], batch->up[2][i]}};
    const mote_vector right = batch->view_right, up = batch->view_up;
    const float size = batch->size[i];
    return (Edges){{right.x * size, right.y * size, right.z * size},
                   {up.x * size, up.y * size, up.z * size}};
}

static size_t value_texels(const mote_batch *batch) {
    return batch->material ? ((size_t)batch->material->value_count + 3) / 4 : 0;
}

/* Writes the values of a sprite, a mesh or a corner, and returns where they end. */
static inline void *put_values(const mote_batch *batch, size_t i, void *to) {
    if (!batch->material) return to;
    float *values = to;
    const size_t count = (size_t)batch->material->value_count, room = 4 * value_texels(batch);
    for (size_t k = 0; k < room; k++)
        values[k] =
            k < count ? batch->values[k * batch->value_stride + i * batch->entry_stride] : 0;
    return values + room;
}

static size_t pack_oriented(const mote_batch *batch, size_t first, size_t end, Projection view,
                            PackOutput output, PackMeasures *measures) {
    OrientedRecord *record = output.records;
    PackMeasures sum = *measures;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        Edges edges = edges_of(batch, i);
        Clip centre = clip_point(&view, batch->x[i], batch->y[i], batch->z[i]);
        Clip right = clip_direction(&view, edges.right[0], edges.right[1], edges.right[2]);
        Clip up = clip_direction(&view, edges.up[0], edges.up[1], edges.up[2]);
        Clip reach = {(fabsf(right.x) + fabsf(up.x)) / 2, (fabsf(right.y) + fabsf(up.y)) / 2,
                      (fabsf(right.w) + fabsf(up.w)) / 2};
        if (!is_on_screen(&view, centre, reach)) continue;
        sum.coverage += output.coverage[count++] =
            measure_oriented(&view, centre, right, up, reach, &sum);
        *record = (OrientedRecord){sprite_record(batch, i, 0), edges};
        record = put_values(batch, i, record + 1);
    }
    *measures = sum;
    return count;
}

static void axes_of(const mote_batch *batch, size_t i, mat3 axes) {
    for (int k = 0; k < 3; k++) {
        axes[0][k] = batch->right[k][i];
        axes[1][k] = batch->up[k][i];
        axes[2][k] = batch->front[k][i];
    }
}

/* Finds the middle of a mesh's box, and how far the box reaches from there. */
static Clip mesh_reach(const Projection *view, const mote_mesh *mesh, mat3 axes, Clip *centre) {
    const vec3 low = {mesh->low.x, mesh->low.y, mesh->low.z};
    const vec3 high = {mesh->high.x, mesh->high.y, mesh->high.z};
    Clip reach = {0};
    for (int k = 0; k < 3; k++) {
        const Clip axis = clip_direction(view, axes[k][0], axes[k][1], axes[k][2]);
        const float middle = (low[k] + high[k]) / 2, half = (high[k] - low[k]) / 2;
        *centre = (Clip){centre->x + axis.x * middle, centre->y + axis.y * middle,
                         centre->w + axis.w * middle};
        reach = (Clip){reach.x + fabsf(axis.x) * half, reach.y + fabsf(axis.y) * half,
                       reach.w + fabsf(axis.w) * half};
    }
    return reach;
}

static size_t pack_meshes(const mote_batch *batch, size_t first, size_t end, Projection view,
                          PackOutput output, PackMeasures *measures) {
    const bool may_be_anywhere = batch->material->shader && batch->material->shader->displaces;
    OrientedRecord *record = output.records;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        mat3 axes;
        axes_of(batch, i, axes);
        Clip centre = clip_point(&view, batch->x[i], batch->y[i], batch->z[i]);
        const Clip reach = mesh_reach(&view, batch->mesh, axes, &centre);
        if (!may_be_anywhere && !is_on_screen(&view, centre, reach)) continue;
        const float nearness = centre.w > reach.w ? 2 / (centre.w - reach.w) : INFINITY;
        measures->coverage += output.coverage[count++] = coverage_of(
            &view, reach.x * nearness * view.half_width, reach.y * nearness * view.half_height);
        *record = (OrientedRecord){sprite_record(batch, i, axes[2][0]), edges_of(batch, i)};
        record->edges.right[3] = axes[2][1];
        record->edges.up[3] = axes[2][2];
        record = put_values(batch, i, record + 1);
    }
    return count;
}

bool pack_is_mirrored(const mote_batch *batch, size_t i, const DrawPass *pass) {
    mat3 axes, view;
    axes_of(batch, i, axes);
    for (int k = 0; k < 3; k++) glm_vec3_copy((float *)pass->view[k], view[k]);
    const vec4 *lens = pass->projection;
    const bool flips = lens[0][0] * lens[1][1] < lens[0][1] * lens[1][0];
    return (glm_mat3_det(axes) * glm_mat3_det(view) < 0) != flips;
}

static RibbonCorner ribbon_corner(const mote_vertex *vertex) {
    const mote_color *color = &vertex->color;
    return (RibbonCorner){{vertex->position.x, vertex->position.y, vertex->position.z},
                          vertex->intensity,
                          scaled_color(color->red, color->green, color->blue),
                          color->alpha,
                          vertex->u,
                          vertex->v};
}

/* One bit for each edge of the screen that the point lies beyond. */
static unsigned outcode(const Projection *view, Clip at) {
    float x = at.w * view->limit_x;
    float y = at.w * view->limit_y;
    return (at.x < -x ? 1U : 0) | (at.x > x ? 2U : 0) | (at.y < -y ? 4U : 0) | (at.y > y ? 8U : 0);
}

static inline float segment_coverage(const Projection *view, const Clip corners[4]) {
    float x[4], y[4];
    for (int k = 0; k < 4; k++) {
        if (corners[k].w <= 0) return coverage_of(view, INFINITY, INFINITY);
        float nearness = 1 / corners[k].w;
        x[k] = corners[k].x * nearness * view->half_width;
        y[k] = corners[k].y * nearness * view->half_height;
    }
    float width =
        glm_max(fabsf(x[1] - x[0]) + fabsf(y[1] - y[0]), fabsf(x[3] - x[2]) + fabsf(y[3] - y[2]));
    float length =
        glm_max(fabsf(x[2] - x[0]) + fabsf(y[2] - y[0]), fabsf(x[3] - x[1]) + fabsf(y[3] - y[1]));
    return coverage_of(view, width, length);
}

static size_t pack_ribbons(const mote_batch *batch, size_t first, size_t end, Projection view,
                           PackOutput output, PackMeasures *measures) {
    RibbonCorner *corners = output.records;
    float coverage = 0;
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        const mote_vertex *vertices = &batch->corners[4 * i];
        unsigned all_beyond = ~0U;
        Clip clipped[4];
        for (size_t k = 0; k < 4; k++) {
            mote_vector at = vertices[k].position;
            clipped[k] = clip_point(&view, at.x, at.y, at.z);
            all_beyond &= outcode(&view, clipped[k]);
        }
        if (all_beyond) continue;
        coverage += output.coverage[count++] = segment_coverage(&view, clipped);
        for (size_t k = 0; k < 4; k++) *corners++ = ribbon_corner(&vertices[k]);
        for (size_t k = 0; k < 4; k++) corners = put_values(batch, 4 * i + k, corners);
    }
    measures->coverage += coverage;
    measures->shortest[0] = measures->shortest[1] = 0;
    return count;
}

static bool any_between_frames(const mote_batch *batch, size_t first, size_t end) {
    if (!batch->frame || batch->nearest) return false;
    for (size_t i = first; i < end; i++)
        if (batch->frame[i] != floorf(batch->frame[i])) return true;
    return false;
}

/* Whether an edge lies along one axis of the screen, and so keeps its depth. */
static bool is_along(const DrawPass *pass, mote_vector edge, int axis) {
    const float slack = 1e-4F;
    float clip[4], reach[4];
    for (int row = 0; row < 4; row++) {
        vec3 along = {pass->world_to_clip[0][row], pass->world_to_clip[1][row],
                      pass->world_to_clip[2][row]};
        clip[row] = fabsf(glm_vec3_dot(along, (vec3){edge.x, edge.y, edge.z}));
        reach[row] = slack * glm_vec3_norm(along);
    }
    return clip[1 - axis] <= reach[1 - axis] && clip[2] <= reach[2] && clip[3] <= reach[3];
}

RecordKind pack_record_kind(const mote_batch *batch, const DrawPass *pass) {
    if (batch->corners) return RECORD_RIBBON;
    if (batch->material) return batch->mesh ? RECORD_MESH : RECORD_ORIENTED;
    return batch->size && is_along(pass, batch->view_right, 0) && is_along(pass, batch->view_up, 1)
               ? RECORD_SQUARE
               : RECORD_ORIENTED;
}

void pack_square_scale(const mote_batch *batch, const DrawPass *pass, float scale[2]) {
    const Projection view = projection_of(pass);
    scale[0] = clip_vector(&view, batch->view_right).x * view.half_width;
    scale[1] = clip_vector(&view, batch->view_up).y * view.half_height;
}

size_t pack_record_bytes(const mote_batch *batch, RecordKind kind) {
    const size_t values = value_texels(batch) * TEXEL_BYTES;
    if (kind == RECORD_RIBBON) return 4 * (sizeof(RibbonCorner) + values);
    return kind == RECORD_SQUARE ? sizeof(SpriteRecord) : sizeof(OrientedRecord) + values;
}

size_t pack_batch(const mote_batch *batch, size_t first, size_t end, const DrawPass *pass,
                  PackOutput output, PackMeasures *measures) {
    Projection view = projection_of(pass);
    size_t count = 0;
    switch (pack_record_kind(batch, pass)) {
    case RECORD_SQUARE: count = pack_squares(batch, first, end, view, output, measures); break;
    case RECORD_ORIENTED: count = pack_oriented(batch, first, end, view, output, measures); break;
    case RECORD_RIBBON: count = pack_ribbons(batch, first, end, view, output, measures); break;
    case RECORD_MESH: count = pack_meshes(batch, first, end, view, output, measures); break;
    }
    measures->count += count;
    measures->between_frames = measures->between_frames || any_between_frames(batch, first, end);
    return count;
}
