/* From an emitter's built sprites and ribbon quads to the batches of mote.h. */
#ifndef MOTE_BATCH_PARTS_H
#define MOTE_BATCH_PARTS_H

#include "sim/instance.h"

/* What the stages of one mote_draw share. A function that takes it gives false if out of memory. */
typedef struct Drawing {
    DrawBuffers *buffers;
    const mote_view *camera;
    const mote_allocator *allocator;
    const Simulation *simulation;
    bool wants_headroom; /* the effect is still filling, so buffers are made larger than needed */
    Threads *threads;
} Drawing;

/* Some neighbouring sprites, or ribbon quads, in an emitter's buffers. */
typedef struct Part {
    const Emitter *emitter;
    EmitterBuffers *buffers;
    bool is_ribbon;
    size_t first, count;
} Part;

static inline bool look_sorts_by_depth(const LookPlan *look) {
    return look->sort == SORT_DEPTH || look->layer != MODEL_NONE;
}

/* Whether its sprites and strips have `rgb`. */
static inline bool look_has_rgb(const LookPlan *look) {
    return look->streams >> STREAM_RGB & 1;
}

/* The same for `intensity`. */
static inline bool look_has_intensity(const LookPlan *look) {
    return look->streams >> STREAM_FIRST_VALUE & 1;
}

/* Which alternative of `mesh` one of a buffer's sprites is. */
static inline uint32_t parts_mesh_option(const SpriteBuffer *buffer, size_t index) {
    return buffer->streams[STREAM_MESH] ? (uint32_t)buffer->streams[STREAM_MESH][index] : 0;
}

/* How far a point lies in front of the camera. */
static inline float parts_depth(const mote_view *camera, float x, float y, float z) {
    return (x - camera->position.x) * camera->forward.x +
           (y - camera->position.y) * camera->forward.y +
           (z - camera->position.z) * camera->forward.z;
}

/* Makes a buffer hold `count` of an emitter's sprites, and loses what was in it. */
bool parts_reserve_sprites(const Drawing *drawing, SpriteBuffer *buffer, const Emitter *emitter,
                           size_t count);

/* Makes a buffer hold at least `count` of an emitter's quads, with their values. */
bool parts_reserve_quads(const Drawing *drawing, QuadBuffer *buffer, const Emitter *emitter,
                         size_t count);

/* Appends a batch for a part, unless it is empty. Its meshes are all the same. Quads that
 * `is_sorted` lie in a buffer of their own, while sprites are sorted in place. */
bool parts_add_batch(const Drawing *drawing, const Part *part, bool is_sorted);

/* Appends a batch for a part of the emitter's strips, unless it is empty. */
bool parts_add_strip(const Drawing *drawing, const Part *part);

#endif
