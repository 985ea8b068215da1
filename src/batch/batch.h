/* Filling mote_batch lists, for draw.c and order.c. */
#ifndef MOTE_BATCH_BATCH_H
#define MOTE_BATCH_BATCH_H

#include "sim/instance.h"

/* A stretch of an emitter's sprites or ribbon quads. */
typedef struct Part {
    Emitter *source;
    bool is_ribbon;
    size_t first, count;
} Part;

/* Makes a buffer hold `count` of an emitter's sprites, losing what was in it. */
bool sprite_buffer_reserve(SpriteBuffer *buffer, const mote_instance *self, const Plan *design,
                           size_t count);

/* Appends a batch, from the emitter's sorted buffers or its unsorted ones, unless it is empty. */
bool batch_add(mote_instance *self, const mote_view *view, const Part *stretch, bool is_sorted);

/* Appends batches for all of `parts` together, far to near or else last to first. */
bool batch_add_in_order(mote_instance *self, const mote_view *view, const Part *parts, size_t count,
                        bool by_depth);

#endif
