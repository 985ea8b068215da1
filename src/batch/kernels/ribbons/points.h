/* The points of a vector of trails, on their way to a spine.
 *
 * They come a row at a time, with a place in each row for each trail, which it may leave empty. The
 * rows are then turned over in square tiles, and each trail's points are packed together. */
#ifndef MOTE_BATCH_KERNELS_RIBBONS_POINTS_H
#define MOTE_BATCH_KERNELS_RIBBONS_POINTS_H

#include "batch/kernels/ribbons/knots.h"

/* The `along` of an empty place. At a ribbon's first point, `along` has its sign bit set. */
#define NO_POINT 2.0F

typedef struct PointTile {
    Wide position[3][WIDE_LANES], along[WIDE_LANES], repeats[WIDE_LANES];
} PointTile;

_Static_assert(sizeof(PointTile) == sizeof(Wide) * TRAIL_POINT_FLOATS * WIDE_LANES,
               "a tracer makes room for points");

typedef struct TrailPoint {
    Wide3 position;
    Wide ticks_ago;
} TrailPoint;

typedef struct PointRows {
    Wide3 last;                /* each ribbon's latest point */
    WideMask has_one, has_two; /* whether it has so many yet */
    PointTile *tiles;
    uint32_t count; /* it goes on past `room` */
    uint32_t room;
} PointRows;

WIDE_INLINE Wide *rows_along(PointTile *tiles, uint32_t row) {
    return &tiles[row / WIDE_LANES].along[row % WIDE_LANES];
}

WIDE_CALLED void drop_last_points(PointTile *tiles, uint32_t rows, WideMask drops) {
    while (rows > 0 && mask_any(drops)) {
        Wide *along = rows_along(tiles, --rows);
        const WideMask is_there = wide_less(*along, wide_splat(NO_POINT));
        *along = wide_select(drops, wide_splat(NO_POINT), *along);
        drops &= mask_not(is_there);
    }
}

/* Which of some lanes take their point, when not all can. */
WIDE_INLINE WideMask sift_points(PointRows *rows, WideMask wanted, WideMask is_far,
                                 WideMask is_repeated, Wide along) {
    /* The tail takes the other's place, so that the ribbon's curves run to their ends. */
    const WideMask is_sound = wanted & mask_not(is_far), replaces = is_sound & is_repeated &
                                                                    rows->has_two &
                                                                    wide_at_most(WIDE_ONE, along);
    if (mask_any(replaces)) drop_last_points(rows->tiles, rows->count - 1, replaces);
    rows->has_one &= mask_not(wanted & is_far);
    return (is_sound & mask_not(is_repeated)) | replaces;
}

/* Adds a point to some of the ribbons, unless it is all but on the one before. A point too far out
 * for floats ends its ribbon instead. Returns where the row's repeats go, or NULL. */
WIDE_INLINE Wide *rows_add(PointRows *rows, const Trails *trails, WideMask taken,
                           TrailPoint point) {
    const uint32_t row = rows->count++;
    if (RARELY(row >= rows->room)) return NULL;
    const Wide along = (point.ticks_ago - trails->start) / (trails->end - trails->start),
               step = wide3_extent(wide3_subtract(point.position, rows->last));
    const WideMask is_far = mask_not(wide_less(wide3_extent(point.position), wide_splat(FARTHEST))),
                   is_repeated = rows->has_one & wide_at_most(step, trails->least_step);
    if (RARELY(mask_any(taken & (is_far | is_repeated))))
        taken = sift_points(rows, taken, is_far, is_repeated, along);
    PointTile *tile = &rows->tiles[row / WIDE_LANES];
    tile->position[0][row % WIDE_LANES] = point.position.x;
    tile->position[1][row % WIDE_LANES] = point.position.y;
    tile->position[2][row % WIDE_LANES] = point.position.z;
    tile->along[row % WIDE_LANES] =
        wide_select(taken, wide_select(rows->has_one, along, -along), wide_splat(NO_POINT));
    rows->last = wide3_select(taken, point.position, rows->last);
    rows->has_two = (rows->has_two & mask_not(taken)) | (rows->has_one & taken);
    rows->has_one |= taken;
    return &tile->repeats[row % WIDE_LANES];
}

WIDE_CALLED void turn_over(Wide *square) {
    wide_transpose(square, (float *)square, WIDE_LANES);
}

/* Appends what a tile that has been turned over holds of one trail. */
WIDE_INLINE void append_points(Tracer *tracer, const Trails *trails, const PointTile *tile,
                               uint32_t lane, const Wide *ages) {
    const uint32_t present = mask_lanes(wide_less(tile->along[lane], wide_splat(NO_POINT)));
    if (present == 0) return;
    Spine *spine = &tracer->spine;
    const uint32_t at = tracer_make_room(tracer);
    const WidePacking packing = wide_packing_of(present);
    const Wide along = wide_abs(tile->along[lane]),
               follows = wide_from_int(~wide_to_bits(tile->along[lane]) >> 31);
    for (int axis = 0; axis < 3; axis++)
        wide_pack(&spine->position[axis][at], tile->position[axis][lane], packing);
    wide_pack(&spine->along[at], along, packing);
    wide_pack(&spine->age[at], wide_lane(&ages[0], lane) - along * wide_lane(&ages[1], lane),
              packing);
    wide_pack(&spine->goes_on[at - 1], follows, packing);
    if (RARELY(tracer->ribbons->is_measured))
        wide_pack(&spine->repeats[at], tile->repeats[lane], packing);
    tracer_copy_columns(tracer, at, trails->lanes.data + lane);
    spine->end = at + mask_count_bits(present);
}

/* Appends the points of so many rows to the spine, trail by trail. */
WIDE_CALLED void rows_append(Tracer *tracer, const Trails *restrict trails, uint32_t rows) {
    PointTile *tiles = tracer->scratch.points, *end = tiles + lanes_vector_count(rows);
    for (uint32_t row = rows; row % WIDE_LANES != 0; row++)
        *rows_along(tiles, row) = wide_splat(NO_POINT);
    for (PointTile *tile = tiles; tile < end; tile++) {
        for (int axis = 0; axis < 3; axis++) turn_over(tile->position[axis]);
        turn_over(tile->along);
        if (tracer->ribbons->is_measured) turn_over(tile->repeats);
    }
    /* The age at the start of each trail, and how much less it is at the end. */
    const float tick_rate = trails->lanes.emitter->tick_rate;
    const Wide ages[] = {(trails->head_ticks - trails->start) / tick_rate,
                         (trails->end - trails->start) / tick_rate};
    for (uint32_t lane = 0; lane < WIDE_LANES; lane++) {
        for (const PointTile *tile = tiles; tile < end; tile++)
            append_points(tracer, trails, tile, lane, ages);
    }
    tracer_end_ribbon(tracer);
}

#endif
