#include "batch/ribbons/quads.h"

#include "batch/parts.h"

/* The cosine of the widest angle of one triangle in a round join's fan, which is 15 degrees. */
#define FAN_STEP 0.9659F

/* The segment that is being written. */
typedef struct Segment {
    QuadWriter *writer;
    const Spine *spine;
    uint32_t at;
} Segment;

/* One end of one edge of a segment. Both reaches are distances from the spine. */
typedef struct Corner {
    uint32_t point;
    Edge edge;
    Wide3 outwards; /* from the point, for a reach of 1 */
    float shared;   /* how far the neighbour goes along with it */
    float own;      /* how far this segment goes */
} Corner;

static float sign_of(Edge edge) {
    return edge == EDGE_RIGHT ? 1 : -1;
}

static Edge other_edge(Edge edge) {
    return edge == EDGE_RIGHT ? EDGE_LEFT : EDGE_RIGHT;
}

/* `share` is how much of the way to its edge it lies. */
static inline mote_vertex make_vertex(const Segment *segment, uint32_t i, Edge edge, Wide3 at,
                                      float share) {
    const Spine *spine = segment->spine;
    const float towards = (edge == EDGE_RIGHT) != segment->writer->is_flipped ? 0.5F : -0.5F;
    return (mote_vertex){
        {at.x, at.y, at.z},
        0.5F + towards * share,
        spine->along[i],
        {spine->color[0][i], spine->color[1][i], spine->color[2][i], spine->color[3][i]},
        spine->intensity[i]};
}

/* A vertex that falls short of the edge takes the texture that lies there, so nothing is
 * squeezed. */
static mote_vertex vertex_at(const Segment *segment, const Corner *corner, float reach) {
    const Wide3 centre = spine_vector(segment->spine->position, corner->point);
    const float half = segment->spine->half_width[corner->point];
    return make_vertex(segment, corner->point, corner->edge,
                       wide3_add_scaled(centre, corner->outwards, reach),
                       reach < half ? reach / half : 1);
}

/* Room for the next quad's four corners, or null. It is sorted by the segment's further end, so
 * that a trail stays under its own sprite. */
static inline mote_vertex *add_quad(const Segment *segment) {
    QuadWriter *writer = segment->writer;
    const size_t index = writer->count++;
    if (index >= writer->room) return NULL;
    if (writer->depths) {
        const mote_view *camera = &writer->ribbons->view->camera;
        const Wide3 from = spine_vector(segment->spine->position, segment->at),
                    to = spine_vector(segment->spine->position, segment->at + 1);
        writer->depths[index] = wide_max(parts_depth(camera, from.x, from.y, from.z),
                                         parts_depth(camera, to.x, to.y, to.z));
    }
    return writer->corners + 4 * index;
}

/* `point` is the segment's own number, or the next. */
static Corner find_corner(const Segment *segment, uint32_t point, Edge edge) {
    const Spine *spine = segment->spine;
    const bool is_start = point == segment->at, folds = spine->join[point] == JOIN_FOLD;
    const float own = wide_min(spine->reach[edge][segment->at], spine->half_width[point]);
    if (spine->join[point] == JOIN_ROUND) {
        const float trim = spine->trim[edge][point];
        const Wide3 out = wide3_scale(spine_vector(spine->right, segment->at), sign_of(edge));
        const Wide3 ahead = spine_vector(spine->ahead, segment->at);
        return (Corner){point, edge, wide3_add_scaled(out, ahead, is_start ? trim : -trim),
                        trim > 0 ? 0 : own, own};
    }
    const float neighbours = spine->reach[folds ? other_edge(edge) : edge][point - is_start];
    const float sign = folds && is_start ? -sign_of(edge) : sign_of(edge);
    return (Corner){point, edge, wide3_scale(spine_vector(spine->rib, point), sign),
                    wide_min(neighbours, own), own};
}

/* What a segment covers beyond the corners that it shares. As a quad of its own, it puts no corner
 * on the side of another, where rounding would open cracks. */
static void add_gusset(const Segment *segment, const Corner *start, const Corner *end) {
    mote_vertex *quad = add_quad(segment);
    if (!quad) return;
    quad[0] = vertex_at(segment, start, start->shared);
    quad[1] = vertex_at(segment, start, start->own);
    quad[2] = vertex_at(segment, end, end->shared);
    quad[3] = vertex_at(segment, end, end->own);
}

/* Fills the outside of the round join at a segment's end, from `outer` round to the next segment.
 * Halving the angle needs no trigonometry, and each spoke follows from the two before it. */
static void add_fan(const Segment *segment, Corner outer) {
    const Spine *spine = segment->spine;
    const Segment next = {segment->writer, spine, outer.point};
    const Corner last = find_corner(&next, outer.point, outer.edge);
    const Wide3 ahead = spine_vector(spine->ahead, segment->at);
    Wide3 spoke = last.outwards;
    uint32_t pieces = 1;
    for (; wide3_dot(outer.outwards, spoke) < FAN_STEP &&
           2 * pieces <= segment->writer->ribbons->most_pieces;
         pieces *= 2) {
        /* The first half of a turn right round is lost in rounding, but it can only lie ahead. */
        const Wide3 sum = wide3_add(outer.outwards, spoke);
        spoke = wide3_dot(sum, sum) < 1e-4F ? ahead : wide3_unit(sum, ahead);
    }
    const float twice_cosine = 2 * wide3_dot(outer.outwards, spoke);
    for (uint32_t piece = 1; piece <= pieces; piece++) {
        Corner to = last;
        if (piece < pieces) to = (Corner){outer.point, outer.edge, spoke, outer.own, outer.own};
        mote_vertex *quad = add_quad(segment);
        if (quad) {
            quad[0] = quad[2] = vertex_at(segment, &outer, 0);
            quad[1] = vertex_at(segment, &outer, outer.own);
            quad[3] = vertex_at(segment, &to, to.own);
        }
        spoke = wide3_subtract(wide3_scale(spoke, twice_cosine), outer.outwards);
        outer = to;
    }
}

WIDE_CALLED void add_any_segment(const Segment *segment) {
    const uint32_t at = segment->at;
    const Corner corners[4] = {
        find_corner(segment, at, EDGE_LEFT), find_corner(segment, at, EDGE_RIGHT),
        find_corner(segment, at + 1, EDGE_LEFT), find_corner(segment, at + 1, EDGE_RIGHT)};
    mote_vertex *quad = add_quad(segment);
    for (int i = 0; quad && i < 4; i++)
        quad[i ^ segment->writer->is_flipped] = vertex_at(segment, &corners[i], corners[i].shared);
    for (Edge edge = 0; edge < EDGE_COUNT; edge++) {
        const Corner *start = &corners[edge], *end = &corners[2 + edge];
        if (start->shared < start->own || end->shared < end->own) add_gusset(segment, start, end);
    }
    if (segment->spine->join[at + 1] == JOIN_ROUND)
        add_fan(segment, corners[segment->spine->trim[EDGE_LEFT][at + 1] > 0 ? 3 : 2]);
}

/* The faster form, for a segment between two plain mitres that shows its front. */
static inline void add_plain_segment(const Segment *segment) {
    const Spine *spine = segment->spine;
    mote_vertex *quad = add_quad(segment);
    if (!quad) return;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < 4; i++) {
        const uint32_t point = segment->at + i / 2;
        const Edge edge = i % 2;
        quad[i] = make_vertex(segment, point, edge, spine_vector(spine->corner[edge], point), 1);
    }
}

static bool can_be_seen(const Spine *spine, uint32_t at) {
    return spine->half_width[at] + spine->half_width[at + 1] > 0 &&
           spine->color[3][at] + spine->color[3][at + 1] > 0;
}

WIDE_CALLED void add_segments(QuadWriter *writer, const Spine *spine, uint32_t first,
                              uint32_t end) {
    for (uint32_t at = first; at < end; at++) {
        if (spine->goes_on[at] == 0) {
            writer->is_flipped = false;
            continue;
        }
        writer->is_flipped ^= spine->join[at] == JOIN_FOLD;
        if (!can_be_seen(spine, at)) continue;
        const Segment segment = {writer, spine, at};
        if (USUALLY(spine->is_plain[at] + spine->is_plain[at + 1] == 2 && !writer->is_flipped)) {
            add_plain_segment(&segment);
        } else {
            add_any_segment(&segment);
        }
    }
}

/* Each corner of a segment's quads belongs to one of its two points, and its v tells which. */
WIDE_CALLED void add_segments_with_values(QuadWriter *writer, const Spine *spine, uint32_t first,
                                          uint32_t end) {
    const EmitterView *view = writer->ribbons->view;
    const uint32_t rows = material_value_count(view->emitter->plan->look.trail_material);
    SpineValues values;
    writer->ribbons->kernels->value_spine(view, spine, &values);
    for (uint32_t at = first; at < end; at++) {
        size_t corner = 4 * writer->count;
        add_segments(writer, spine, at, at + 1);
        for (; corner < 4 * writer->count && corner < 4 * writer->room; corner++) {
            const uint32_t point = writer->corners[corner].v == spine->along[at] ? at : at + 1;
            for (uint32_t row = 0; row < rows; row++)
                writer->values[corner * rows + row] = values.rows[row][point];
        }
    }
}

void quads_write(void *context, Spine *spine, uint32_t first, uint32_t end) {
    QuadWriter *writer = context;
    writer->ribbons->kernels->join_spine(writer->ribbons->view, spine);
    (writer->values ? add_segments_with_values : add_segments)(writer, spine, first, end);
}
