#include "batch/ribbons/quads.h"

/* The cosine of the widest angle of one triangle in a round join's fan, which is 15 degrees. */
#define FAN_STEP 0.9659F

/* The segment that is being written. */
typedef struct Segment {
    QuadWriter *writer;
    const Spine *spine;
    uint32_t at;
    bool is_flipped; /* the ribbon has folded over, and shows its back */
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

/* A vertex that falls short of the edge takes the texture that lies there, so nothing is
 * squeezed. */
static inline void put_vertex(mote_vertex *vertex, const Segment *segment, const Corner *corner,
                              float reach) {
    const Spine *spine = segment->spine;
    const uint32_t i = corner->point;
    const Wide3 at = wide3_add_scaled(spine_vector(spine->position, i), corner->outwards, reach);
    const float half = spine->half_width[i], share = reach < half ? reach / half : 1,
                towards = (corner->edge == EDGE_RIGHT) != segment->is_flipped ? 0.5F : -0.5F;
    *vertex = (mote_vertex){
        {at.x, at.y, at.z},
        0.5F + towards * share,
        spine->along[i],
        {spine->color[0][i], spine->color[1][i], spine->color[2][i], spine->color[3][i]},
        spine->intensity[i]};
}

static mote_vertex *add_quad(const Segment *segment) {
    return quads_add(segment->writer, segment->spine, segment->at);
}

/* `point` is the segment's own number, or the next. */
static inline Corner find_corner(const Segment *segment, uint32_t point, Edge edge) {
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
    put_vertex(&quad[0], segment, start, start->shared);
    put_vertex(&quad[1], segment, start, start->own);
    put_vertex(&quad[2], segment, end, end->shared);
    put_vertex(&quad[3], segment, end, end->own);
}

/* Fills the outside of the round join at a segment's end, from `outer` round to the next segment.
 * Halving the angle needs no trigonometry, and each spoke follows from the two before it. */
static void add_fan(const Segment *segment, Corner outer) {
    const Spine *spine = segment->spine;
    const Segment next = {segment->writer, spine, outer.point, segment->is_flipped};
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
            put_vertex(&quad[0], segment, &outer, 0);
            put_vertex(&quad[2], segment, &outer, 0);
            put_vertex(&quad[1], segment, &outer, outer.own);
            put_vertex(&quad[3], segment, &to, to.own);
        }
        spoke = wide3_subtract(wide3_scale(spoke, twice_cosine), outer.outwards);
        outer = to;
    }
}

static void add_segment(const Segment *segment) {
    const uint32_t at = segment->at;
    const Corner corners[4] = {
        find_corner(segment, at, EDGE_LEFT), find_corner(segment, at, EDGE_RIGHT),
        find_corner(segment, at + 1, EDGE_LEFT), find_corner(segment, at + 1, EDGE_RIGHT)};
    mote_vertex *quad = add_quad(segment);
    if (quad) {
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++)
            put_vertex(&quad[i ^ segment->is_flipped], segment, &corners[i], corners[i].shared);
    }
    for (Edge edge = 0; edge < EDGE_COUNT; edge++) {
        const Corner *start = &corners[edge], *end = &corners[2 + edge];
        if (start->shared < start->own || end->shared < end->own) add_gusset(segment, start, end);
    }
    if (segment->spine->join[at + 1] == JOIN_ROUND)
        add_fan(segment, corners[segment->spine->trim[EDGE_LEFT][at + 1] > 0 ? 3 : 2]);
}

void quads_add_tight_segment(QuadWriter *writer, const Spine *spine, uint32_t segment) {
    add_segment(&(Segment){writer, spine, segment, spine->side[segment + 1] < 0});
}

/* Each corner of a segment's quads belongs to one of its two points, and its v tells which. */
void quads_give_values(const QuadWriter *writer, const Spine *spine, const SpineValues *values,
                       uint32_t segment, size_t first) {
    const uint32_t rows =
        material_value_count(writer->ribbons->view->emitter->plan->look.trail_material);
    for (size_t corner = 4 * first; corner < 4 * writer->count && corner < 4 * writer->room;
         corner++) {
        const uint32_t point = segment + (writer->corners[corner].v != spine->along[segment]);
        for (uint32_t row = 0; row < rows; row++)
            writer->values[corner * rows + row] = values->rows[row][point];
    }
}
