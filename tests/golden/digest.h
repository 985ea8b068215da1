/* A hash of every bit that an instance shows: its particles and its draw batches. Where batches
 * divide depends on the number of threads, so that is left out. */
#ifndef MOTE_TESTS_DIGEST_H
#define MOTE_TESTS_DIGEST_H

#include "mote.h"

static inline void digest_bytes(uint64_t *hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        *hash = (*hash ^ ((const unsigned char *)bytes)[i]) * 0x100000001B3U;
}

static inline void digest_particle(void *hash, const mote_particle *particle) {
    const size_t rest =
        offsetof(mote_particle, frame) + sizeof particle->frame - offsetof(mote_particle, id);
    digest_bytes(hash, (const char *)particle + offsetof(mote_particle, id), rest);
}

/* The time is left out, since in a loop it comes round only to within rounding. */
static inline void digest_surface(uint64_t *hash, const mote_batch *batch, size_t index) {
    const size_t entries = batch->corners ? 4 : 1;
    if (batch->mesh) digest_bytes(hash, &batch->mesh->id, sizeof batch->mesh->id);
    for (size_t axis = 0; batch->mesh && axis < 3; axis++)
        digest_bytes(hash, &batch->front[axis][index], sizeof(float));
    for (size_t value = 0; value < (size_t)batch->material->value_count; value++) {
        for (size_t entry = index * entries; entry < (index + 1) * entries; entry++)
            digest_bytes(hash,
                         &batch->values[value * batch->value_stride + entry * batch->entry_stride],
                         sizeof(float));
    }
}

static inline void digest_batch(uint64_t *hash, const mote_batch *batch) {
    const void *arrays[] = {batch->x,         batch->y,        batch->z,        batch->size,
                            batch->right[0],  batch->right[1], batch->right[2], batch->up[0],
                            batch->up[1],     batch->up[2],    batch->color,    batch->alpha,
                            batch->intensity, batch->frame,    batch->rgb[0],   batch->rgb[1],
                            batch->rgb[2]};
    for (size_t i = 0; i < batch->count; i++) {
        if (batch->corners) digest_bytes(hash, batch->corners + 4 * i, 4 * sizeof(mote_vertex));
        for (size_t which = 0; which < sizeof arrays / sizeof *arrays; which++) {
            if (arrays[which]) digest_bytes(hash, (const float *)arrays[which] + i, sizeof(float));
        }
        if (batch->material) digest_surface(hash, batch, i);
    }
}

/* 0 if the instance cannot be drawn. */
static inline uint64_t digest(mote_instance *instance) {
    const mote_view view = {{3, 4, 12},
                            {0.96F, 0, -0.28F},
                            {-0.0784F, 0.96F, -0.2688F},
                            {-0.2688F, -0.28F, -0.9216F},
                            false};
    const mote_batch *batch;
    uint64_t hash = 0xCBF29CE484222325U;
    if (mote_each_particle(instance, digest_particle, &hash) != MOTE_OK ||
        mote_draw(instance, &view, &batch) != MOTE_OK)
        return 0;
    for (; batch; batch = batch->next) digest_batch(&hash, batch);
    return hash;
}

#endif
