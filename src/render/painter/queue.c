#include "render/painter/queue.h"

static bool is_due(const BatchQueue *queue) {
    const mote_material *material = queue->batch->material;
    return (material && material->writes_depth) == (queue->turn <= queue->count);
}

/* Stays at the batch at hand, if it is due in this turn. */
static void find_due(BatchQueue *queue) {
    for (;;) {
        while (queue->batch && !is_due(queue)) queue->batch = queue->batch->next;
        if (queue->batch || queue->turn == 2 * queue->count) return;
        queue->effect = &queue->effects[queue->turn++ % queue->count];
        queue->batch = queue->effect->first;
    }
}

BatchQueue queue_start(const EffectBatches *effects, size_t count) {
    BatchQueue queue = {.effects = effects, .count = count};
    find_due(&queue);
    return queue;
}

void queue_advance(BatchQueue *queue) {
    queue->batch = queue->batch->next;
    find_due(queue);
}
