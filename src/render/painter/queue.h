/* Takes several effects' batches in the order of drawing: those of every effect that write depth,
 * and then the rest of each effect's in turn. Needs no OpenGL. */
#ifndef MOTE_RENDER_PAINTER_QUEUE_H
#define MOTE_RENDER_PAINTER_QUEUE_H

#include "mote.h"

/* What mote_draw gave for one instance, with the settings of its own that its pixels depend on. */
typedef struct EffectBatches {
    const mote_batch *first; /* may be null */
    float exposure;
    mote_light light;
} EffectBatches;

typedef struct BatchQueue {
    const mote_batch *batch;     /* the one at hand; null after the last */
    const EffectBatches *effect; /* which it belongs to */
    const EffectBatches *effects;
    size_t count, turn; /* each effect has two turns */
} BatchQueue;

BatchQueue queue_start(const EffectBatches *effects, size_t count);
void queue_advance(BatchQueue *queue);

#endif
