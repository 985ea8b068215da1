/* The streams of a batch: its arrays, each with one entry for each sprite. */
#ifndef MOTE_PLAN_STREAMS_H
#define MOTE_PLAN_STREAMS_H

#include "mote.h"
#include "plan/attributes/list.h"

/* A stream that carries an attribute to the shader as it is. */
typedef struct ValueStream {
    const char *name; /* of its key, of its array in mote_batch, and of the value in a shader */
    size_t field;     /* the offset of that array's pointer in mote_batch */
    float fallback;   /* what a null array stands for */
} ValueStream;

#define AS_VALUE_STREAM(id, key, fallback) {#key, offsetof(mote_batch, key), fallback},
static const ValueStream value_streams[] = {EACH_STREAMED_ATTRIBUTE(AS_VALUE_STREAM)};
enum { VALUE_STREAM_COUNT = sizeof value_streams / sizeof *value_streams };

/* A batch's array for one of value_streams, or NULL. */
static inline const float *stream_values(const mote_batch *batch, size_t index) {
    return *(const float *const *)((const char *)batch + value_streams[index].field);
}

/* All of the streams, in the order that a sprite buffer holds them. */
typedef enum Stream {
    STREAM_X,
    STREAM_Y,
    STREAM_Z,
    STREAM_SIZE,
    STREAM_RIGHT,
    STREAM_UP = STREAM_RIGHT + 3,
    STREAM_FRONT = STREAM_UP + 3,
    STREAM_MESH = STREAM_FRONT + 3, /* which alternative of `mesh` it is; no batch has this one */
    STREAM_COLOR,
    STREAM_ALPHA,
    STREAM_RGB,
    STREAM_FRAME = STREAM_RGB + 3,
    STREAM_FIRST_VALUE,
    STREAM_MATERIAL = STREAM_FIRST_VALUE + VALUE_STREAM_COUNT, /* a row for each of its values */
    STREAM_COUNT
} Stream;

/* Sets of streams, with a bit for each. */
enum {
    STREAMS_OF_SQUARES = 7U << STREAM_X | 1U << STREAM_SIZE | 1U << STREAM_COLOR,
    STREAMS_WITH_EDGES = 7U << STREAM_X | 7U << STREAM_RIGHT | 7U << STREAM_UP | 1U << STREAM_COLOR,
    STREAMS_STAGED = (1U << STREAM_MATERIAL) - 1,
    STREAMS_AFTER_AXES = STREAMS_STAGED >> STREAM_MESH << STREAM_MESH
};

#endif
