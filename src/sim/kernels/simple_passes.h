/* The passes of sprites.c for the commonest keys, with every question asked before the loop. They
 * give the same bits as the general passes, except in lanes that are not shown. */
#ifndef MOTE_SIM_KERNELS_SIMPLE_PASSES_H
#define MOTE_SIM_KERNELS_SIMPLE_PASSES_H

#include "sim/kernels/motion.h"
#include "sim/kernels/tray.h"

/* ---- Ages ---- */

/* Whether each particle simply dies at the end of its life. */
WIDE_INLINE bool ages_simply(const layout *shape) {
    return !layout_stores(shape, COLUMN_DEATH) && !layout_stores(shape, COLUMN_DEATH_LEAD);
}

WIDE_CALLED void find_simple_ages(const portion *restrict from, tray *restrict to) {
    const moment when = from->seen->when;
    wide spare;
    const column_stream lives = stream_of(from, COLUMN_LIFE, &spare);
    for (size_t i = 0; i < from->vectors; i++) {
        const wide age = age_at(vector_of_portion(from, i), when), life = stream_at(lives, i);
        to->shown[i] = wide_at_most(WIDE_ZERO, age) & wide_less(age, life * NEARLY_ONE);
        to->share[i] = age / life;
        to->age[i] = age;
    }
}

/* ---- Places ---- */

/* Whether motion is in closed form from birth, and all fall and are slowed alike. */
WIDE_INLINE bool moves_simply(const emitter *source) {
    const layout *shape = source->particles.layout;
    return !layout_is_stepped(shape) && !shape->stores_medium && !source->is_anchored;
}

WIDE_INLINE void find_places_of(const portion *restrict from, tray *restrict to, bool has_drag,
                                bool has_edges) {
    const wide drag = get(from->first, COLUMN_DRAG), slowing = wide_max(drag, WIDE_ZERO),
               inverse = 1.0F / slowing;
    const wide3 acceleration = steady_acceleration(from->first, drag);
    const float *ahead = columns_ahead(from, COLUMN_BORN);
    wide spare[3];
    const column_stream x = stream_of(from, COLUMN_POSITION, &spare[0]);
    const column_stream y = stream_of(from, COLUMN_POSITION + 1, &spare[1]);
    const column_stream z = stream_of(from, COLUMN_POSITION + 2, &spare[2]);
    for (size_t i = 0; i < from->vectors; i++) {
        const glide by =
            has_drag ? glide_through(slowing, inverse, to->age[i]) : glide_freely(to->age[i]);
        const wide3 start = {stream_at(x, i), stream_at(y, i), stream_at(z, i)};
        const wide3 velocity = get_stored3(vector_of_portion(from, i), COLUMN_VELOCITY);
        fetch_ahead(from, ahead, i);
        lay3(to, SPRITE_X, i, wide3_add(start, glide_distance(by, velocity, acceleration)));
        if (has_edges) lay3(to, SPRITE_RIGHT, i, glide_velocity(by, velocity, acceleration));
    }
}

WIDE_CALLED void find_simple_places(const portion *restrict from, tray *restrict to) {
    const plan *design = from->first.source->plan;
    if (design->has_edges) {
        find_places_of(from, to, design->has_drag, true);
    } else if (design->has_drag) {
        find_places_of(from, to, true, false);
    } else {
        find_places_of(from, to, false, false);
    }
}

/* ---- Looks ---- */

/* One channel of a simple curve, held in registers for a loop. It gives the same bits as curve_at,
 * and an absent curve is 1. */
typedef struct held_channel {
    wide_table base, slope;
} held_channel;

typedef struct held_pieces {
    wide_table starts;
    wide later[SIMPLE_CURVE_PIECES - 1];
} held_pieces;

WIDE_INLINE held_pieces hold_pieces(const curve *shape) {
    static const float whole[CURVE_TABLE_PADDING] = {0, INFINITY, INFINITY, INFINITY};
    const float *starts = shape ? shape->starts : whole;
    return (held_pieces){table_load(starts),
                         {wide_splat(starts[1]), wide_splat(starts[2]), wide_splat(starts[3])}};
}

WIDE_INLINE held_channel hold_channel(const curve *shape, int channel) {
    static const float one[CURVE_TABLE_PADDING] = {1}, level[CURVE_TABLE_PADDING] = {0};
    return (held_channel){table_load(shape ? shape->tables[channel][0] : one),
                          table_load(shape ? shape->tables[channel][1] : level)};
}

WIDE_INLINE curve_lanes held_locate(held_pieces pieces, int most, wide at) {
    wide_bits piece = bits_splat(0);
#pragma GCC unroll 3
    for (int i = 1; i < most; i++) piece = bits_count(piece, wide_at_most(pieces.later[i - 1], at));
    return (curve_lanes){piece, at - table_pick(pieces.starts, most, piece)};
}

WIDE_INLINE wide held_value(held_channel channel, int most, curve_lanes spot) {
    return table_pick(channel.base, most, spot.piece) +
           spot.offset * table_pick(channel.slope, most, spot.piece);
}

/* For curves of up to `most` pieces. If `is_white`, colour and alpha are 1 before their curves. A
 * gradient leaves 0 to 1 only by rounding, which a byte does not show. */
WIDE_INLINE void find_looks_of(const portion *restrict from, tray *restrict to, int most,
                               bool is_white) {
    const model_emitter *keys = from->first.source->model;
    const curve *growth = keys->size.over_life, *tint = keys->color.over_life,
                *fade = keys->alpha.over_life;
    const held_pieces pieces[] = {hold_pieces(growth), hold_pieces(tint), hold_pieces(fade)};
    const held_channel grown = hold_channel(growth, 0), faded = hold_channel(fade, 0);
    const held_channel tints[] = {hold_channel(tint, 0), hold_channel(tint, 1),
                                  hold_channel(tint, 2)};
    wide spare[6];
    const column_stream size = stream_of(from, COLUMN_SIZE, &spare[0]);
    const column_stream alpha = stream_of(from, COLUMN_ALPHA, &spare[1]);
    column_stream own[4];
    for (column i = 0; i < 4 && !is_white; i++)
        own[i] = stream_of(from, COLUMN_COLOR + i, &spare[2 + i]);
    const float faintest = faintest_alpha(from), *ahead = motion_ahead(from);
    for (size_t i = 0; i < from->vectors; i++) {
        const wide share = to->share[i];
        const wide width =
            stream_at(size, i) * held_value(grown, most, held_locate(pieces[0], most, share));
        const curve_lanes spot = held_locate(pieces[1], most, share);
        wide_color color = {held_value(tints[0], most, spot), held_value(tints[1], most, spot),
                            held_value(tints[2], most, spot),
                            held_value(faded, most, held_locate(pieces[2], most, share))};
        if (!is_white) {
            color = clamp_color(
                (wide_color){stream_at(own[0], i) * color.red, stream_at(own[1], i) * color.green,
                             stream_at(own[2], i) * color.blue,
                             stream_at(own[3], i) * (stream_at(alpha, i) * color.alpha)});
        }
        color.alpha = wide_min(color.alpha, WIDE_ONE);
        fetch_ahead(from, ahead, i);
        lay_look(to, i, wide_min(width, wide_splat(FARTHEST)), color, faintest);
    }
}

WIDE_INLINE bool is_one(const layout *shape, column which) {
    return !layout_stores(shape, which) && shape->uniform[which] == 1;
}

/* For a plan with `has_simple_look`. */
WIDE_CALLED void find_simple_looks(const portion *restrict from, tray *restrict to) {
    const plan *design = from->first.source->plan;
    const curve *tint = design->model->color.over_life;
    bool is_white = is_one(from->first.layout, COLUMN_ALPHA) && (!tint || tint->holds_shares);
    for (column i = 0; i < 4; i++) is_white &= is_one(from->first.layout, COLUMN_COLOR + i);
    if (design->look_pieces <= 2) {
        is_white ? find_looks_of(from, to, 2, true) : find_looks_of(from, to, 2, false);
    } else {
        is_white ? find_looks_of(from, to, SIMPLE_CURVE_PIECES, true)
                 : find_looks_of(from, to, SIMPLE_CURVE_PIECES, false);
    }
}

#endif
