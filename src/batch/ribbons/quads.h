/* From spines to the quads of mote.h.
 *
 * A segment is one quad, which shares its corners with its neighbours, so that no pixel between
 * them is missed or covered twice. On the inside of a bend that is tighter than the ribbon is wide,
 * a segment stops where the cuts at its two ends cross. So the outside of a bend is covered once,
 * and the inside only by each of its two arms. */
#ifndef MOTE_BATCH_RIBBONS_QUADS_H
#define MOTE_BATCH_RIBBONS_QUADS_H

#include "batch/parts.h"
#include "batch/ribbons/view.h"

typedef struct QuadWriter {
    const RibbonView *ribbons;
    mote_vertex *corners; /* four to a quad */
    float *values;        /* the material's, for each corner in turn; null if it has none */
    float *depths;        /* of each quad's further end; null if they are not wanted */
    size_t room;
    size_t count; /* it goes on past `room`, to tell how much is needed */
} QuadWriter;

/* Memory is fetched so many quads before it is written. */
enum { QUADS_AHEAD = 16 };

static inline float quads_point_depth(const QuadWriter *writer, const Spine *spine, uint32_t at) {
    return parts_depth(&writer->ribbons->view->camera, spine->position[0][at],
                       spine->position[1][at], spine->position[2][at]);
}

/* Room for the four corners of a segment's next quad, or null. It is sorted by the segment's
 * further end, so that a trail stays under its own sprite. */
static inline mote_vertex *quads_add(QuadWriter *writer, const Spine *spine, uint32_t segment) {
    const size_t index = writer->count++;
    if (index >= writer->room) return NULL;
    if (index + QUADS_AHEAD < writer->room) {
        const mote_vertex *ahead = writer->corners + 4 * (index + QUADS_AHEAD);
        __builtin_prefetch(ahead);
        __builtin_prefetch(&ahead[1].color);
        __builtin_prefetch(&ahead[3]);
    }
    if (writer->depths) {
        const float from = quads_point_depth(writer, spine, segment),
                    to = quads_point_depth(writer, spine, segment + 1);
        writer->depths[index] = from > to ? from : to;
    }
    return writer->corners + 4 * index;
}

/* Writes the quads of a segment that has a point which is not plain. */
void quads_add_tight_segment(QuadWriter *writer, const Spine *spine, uint32_t segment);

/* Gives their values to a segment's quads, which are those from number `first` on. */
void quads_give_values(const QuadWriter *writer, const Spine *spine, const SpineValues *values,
                       uint32_t segment, size_t first);

#endif
