/* The value streams of a batch: the numbers that each sprite hands to the shader as they are. */
#ifndef MOTE_PLAN_STREAMS_H
#define MOTE_PLAN_STREAMS_H

#include "mote.h"

typedef struct ValueStream {
    const char *name; /* of its key, of its array in mote_batch, and of the value in a shader */
    size_t field;     /* the offset of that array's pointer in mote_batch */
    float fallback;   /* what a null array stands for */
} ValueStream;

enum { VALUE_STREAM_COUNT = 1 };

static const ValueStream value_streams[VALUE_STREAM_COUNT] = {
    {"intensity", offsetof(mote_batch, intensity), 1}};

/* A batch's array for one of value_streams, or NULL. */
static inline const float *stream_values(const mote_batch *batch, size_t index) {
    return *(const float *const *)((const char *)batch + value_streams[index].field);
}

#endif
