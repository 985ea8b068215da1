#include "batch/fading.h"

#include "sim/time/stop.h"

/* A batch's arrays are the instance's own, and constant only to the host. Null is allowed. */
static void scale_stream(const float *stream, size_t count, float by) {
    float *values = (float *)stream;
    for (size_t i = 0; values && i < count; i++) values[i] *= by;
}

static void dim_sprites(const mote_batch *batch, float strength) {
    uint32_t *colors = (uint32_t *)batch->color;
    for (size_t i = 0; i < batch->count; i++) {
        const uint32_t alpha = (uint32_t)((float)(colors[i] >> 24) * strength + 0.5F);
        colors[i] = (colors[i] & 0xFFFFFFU) | alpha << 24;
    }
    scale_stream(batch->alpha, batch->count, strength);
}

static void shrink_sprites(const mote_batch *batch, float strength) {
    scale_stream(batch->size, batch->count, strength);
    for (int axis = 0; axis < 3; axis++) {
        scale_stream(batch->right[axis], batch->count, strength);
        scale_stream(batch->up[axis], batch->count, strength);
        if (batch->mesh) scale_stream(batch->front[axis], batch->count, strength);
    }
}

static void dim_quads(const mote_batch *batch, float strength) {
    mote_vertex *corners = (mote_vertex *)batch->corners;
    for (size_t i = 0; i < 4 * batch->count; i++) corners[i].color.alpha *= strength;
}

/* Each end of a segment is a pair of corners, and the ribbon's middle is where u is a half. */
static void narrow_quads(const mote_batch *batch, float strength) {
    mote_vertex *const corners = (mote_vertex *)batch->corners;
    for (mote_vertex *pair = corners; pair < corners + 4 * batch->count; pair += 2) {
        const Vector left = vector_of_public(pair[0].position),
                     right = vector_of_public(pair[1].position);
        const double span = pair[1].u - pair[0].u;
        const Vector middle = vector_mix(left, right, span != 0 ? (0.5 - pair[0].u) / span : 0);
        pair[0].position = vector_public(vector_mix(middle, left, strength));
        pair[1].position = vector_public(vector_mix(middle, right, strength));
    }
}

void fading_apply(const Simulation *simulation, const mote_batch *first) {
    for (const mote_batch *batch = first; batch; batch = batch->next) {
        const float strength = stop_strength(simulation, &simulation->emitters[batch->emitter]);
        if (strength == 1) continue;
        if (batch->blend == MOTE_BLEND_OPAQUE) {
            (batch->corners ? narrow_quads : shrink_sprites)(batch, strength);
        } else {
            (batch->corners ? dim_quads : dim_sprites)(batch, strength);
        }
    }
}
