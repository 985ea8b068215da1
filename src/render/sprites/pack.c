/* The records that shaders/sprite.glsl and ribbon.glsl read. */
#include "render/sprites/pack.h"

/* Red, green and blue in the low three bytes, and in the top one how often to halve them all. */
typedef uint32_t ScaledColor;

enum { COLOR_BYTES = 0xffffff, MOST_HALVINGS = 40 };

typedef struct SpriteRecord {
    float position[3], size;
    ScaledColor color;
    float alpha, frame, intensity;
} SpriteRecord;

/* A mesh has the x of its front in place of a size. */
typedef struct OrientedRecord {
    SpriteRecord sprite;
    mote_vector right;
    float front_y;
    mote_vector up;
    float front_z;
} OrientedRecord;

typedef struct RibbonCorner {
    float position[3], intensity;
    ScaledColor color;
    float alpha, u, v;
} RibbonCorner;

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

static RibbonCorner ribbon_corner(const mote_vertex *vertex) {
    const mote_color *color = &vertex->color;
    return (RibbonCorner){{vertex->position.x, vertex->position.y, vertex->position.z},
                          vertex->intensity,
                          scaled_color(color->red, color->green, color->blue),
                          color->alpha,
                          vertex->u,
                          vertex->v};
}

/* Each of these writes one record, and returns where it ends. */
static inline void *put_square(const mote_batch *batch, size_t i, SpriteRecord *record) {
    *record = sprite_record(batch, i, batch->size[i]);
    return record + 1;
}

static inline void *put_oriented(const mote_batch *batch, size_t i, OrientedRecord *record) {
    const mote_vector front = batch->mesh ? entry_vector(batch->front, i) : (mote_vector){0};
    *record = (OrientedRecord){sprite_record(batch, i, front.x), entry_right(batch, i), front.y,
                               entry_up(batch, i), front.z};
    return put_values(batch, i, record + 1);
}

static inline void *put_segment(const mote_batch *batch, size_t i, RibbonCorner *corners) {
    mote_vertex room[4];
    const mote_vertex *vertices = entry_corners(batch, i, room);
    for (size_t k = 0; k < 4; k++) corners[k] = ribbon_corner(&vertices[k]);
    void *end = corners + 4;
    for (size_t k = 0; k < 4; k++) end = put_values(batch, 4 * i + k, end);
    return end;
}

size_t pack_record_bytes(const mote_batch *batch, RecordKind kind) {
    const size_t values = value_texels(batch) * TEXEL_BYTES;
    if (kind == RECORD_RIBBON) return 4 * (sizeof(RibbonCorner) + values);
    return kind == RECORD_SQUARE ? sizeof(SpriteRecord) : sizeof(OrientedRecord) + values;
}

size_t pack_entries(const Entries *entries, float *coverage, void *records) {
    const mote_batch *batch = entries->batch;
    const RecordKind kind = entries->kind;
    size_t count = 0;
    for (size_t i = 0, entry = entries->first; i < entries->count; i++, entry++) {
        if (coverage[i] == 0) continue;
        coverage[count++] = coverage[i];
        records = kind == RECORD_SQUARE   ? put_square(batch, entry, records)
                  : kind == RECORD_RIBBON ? put_segment(batch, entry, records)
                                          : put_oriented(batch, entry, records);
    }
    return count;
}
