/* From particles to the arrays of a draw batch.
 *
 * The work is done a tray at a time, in passes. One loop for all of it would be a single long chain
 * of dependent operations, ending in stores whose very addresses depend on it; short loops let the
 * processor overlap many vectors. */
#include "sim/kernels/facing.h"
#include "sim/kernels/tray.h"

WIDE_CALLED void find_ages(const portion *restrict from, tray *restrict to) {
    const moment when = from->seen->when;
    for (uint32_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        const wide age = age_at(these, when);
        to->shown[i] = is_alive(these, when, age);
        to->share[i] = life_share(these, age);
        to->age[i] = age;
    }
    to->shown[from->vectors - 1] &= mask_first(from->count - (from->vectors - 1) * WIDE_LANES);
}

/* Adding 2^23 leaves the nearest whole number in the low byte, under an exponent that a shift
 * drops. */
WIDE_INLINE wide_bits to_byte(wide share) {
    return bits_of(share * 255.0F + 0x1p23F);
}

WIDE_INLINE void lay_look(tray *to, uint32_t index, wide size, wide_color color, float faintest) {
    to->arrays[SPRITE_SIZE][index] = size;
    to->arrays[SPRITE_COLOR][index] =
        wide_of((to_byte(color.red) & 255U) | to_byte(color.green) << 8 |
                to_byte(color.blue) << 16 | to_byte(color.alpha) << 24);
    to->arrays[SPRITE_ALPHA][index] = color.alpha;
    to->shown[index] &=
        wide_less(WIDE_ZERO, size) & wide_at_most(wide_splat(faintest), color.alpha);
}

WIDE_INLINE float faintest_alpha(const portion *from) {
    return from->first.source->plan->has_fine_alpha ? 1e-6F : 0.501F / 255;
}

WIDE_CALLED void find_looks(const portion *restrict from, tray *restrict to) {
    for (uint32_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        fetch_while_coloring(from, i);
        lay_look(to, i, size_at(these, to->share[i]), color_at(these, to->share[i]),
                 faintest_alpha(from));
    }
}

/* The same for simple curves of up to `pieces` pieces, with every question asked before the loop.
 */
WIDE_INLINE void find_looks_of(const portion *restrict from, tray *restrict to, int pieces) {
    const model_emitter *keys = from->first.source->model;
    const curve *growth = keys->size.over_life, *tint = keys->color.over_life,
                *fade = keys->alpha.over_life;
    const held_pieces growth_pieces = hold_pieces(growth), tint_pieces = hold_pieces(tint),
                      fade_pieces = hold_pieces(fade);
    const held_channel grown = hold_channel(growth, 0), faded = hold_channel(fade, 0);
    const held_channel reds = hold_channel(tint, 0), greens = hold_channel(tint, 1),
                       blues = hold_channel(tint, 2);
    wide spare[6];
    const column_stream size = stream_of(from, COLUMN_SIZE, &spare[0]),
                        alpha = stream_of(from, COLUMN_ALPHA, &spare[1]);
    const column_stream red = stream_of(from, COLUMN_COLOR, &spare[2]),
                        green = stream_of(from, COLUMN_COLOR + 1, &spare[3]);
    const column_stream blue = stream_of(from, COLUMN_COLOR + 2, &spare[4]),
                        opacity = stream_of(from, COLUMN_COLOR + 3, &spare[5]);
    const float faintest = faintest_alpha(from);
    for (uint32_t i = 0; i < from->vectors; i++) {
        const wide share = to->share[i];
        const curve_lanes spot = held_locate(tint_pieces, pieces, share);
        const wide_color color = {
            stream_at(red, i) * held_value(reds, spot),
            stream_at(green, i) * held_value(greens, spot),
            stream_at(blue, i) * held_value(blues, spot),
            stream_at(opacity, i) *
                (stream_at(alpha, i) * held_value(faded, held_locate(fade_pieces, pieces, share)))};
        const wide width =
            stream_at(size, i) * held_value(grown, held_locate(growth_pieces, pieces, share));
        fetch_while_coloring(from, i);
        lay_look(to, i, wide_clamp(width, 0, FARTHEST), clamp_color(color), faintest);
    }
}

WIDE_CALLED void find_simple_looks(const portion *restrict from, tray *restrict to) {
    if (from->first.source->plan->look_pieces <= 2) {
        find_looks_of(from, to, 2);
    } else {
        find_looks_of(from, to, SIMPLE_CURVE_PIECES);
    }
}

WIDE_CALLED void find_extras(const portion *restrict from, tray *restrict to) {
    const plan *design = from->first.source->plan;
    for (uint32_t i = 0; i < from->vectors && design->has_intensity; i++) {
        to->arrays[SPRITE_INTENSITY][i] = intensity_at(vector_of_portion(from, i), to->share[i]);
    }
    for (uint32_t i = 0; i < from->vectors && design->has_frames; i++) {
        to->arrays[SPRITE_FRAME][i] = frame_at(vector_of_portion(from, i), to->age[i]);
    }
}

/* The stored velocity is left where the first edge will go. */
WIDE_CALLED void find_places(const portion *restrict from, tray *restrict to) {
    const sight *seen = from->seen;
    const bool has_edges = seen->source->plan->has_edges;
    for (uint32_t i = 0; i < from->vectors; i++) {
        const state now = state_at(vector_of_portion(from, i), seen->when, to->age[i]);
        fetch_while_placing(from, i);
        lay3(to, SPRITE_X, i, now.position);
        if (has_edges) lay3(to, SPRITE_RIGHT, i, now.velocity);
    }
}

/* The same for closed-form motion from birth, where all fall and are slowed alike. The dead are not
 * stopped, since they are not shown. */
WIDE_CALLED void find_simple_places(const portion *restrict from, tray *restrict to) {
    const plan *design = from->first.source->plan;
    const wide drag = get(from->first, COLUMN_DRAG), slowing = wide_max(drag, WIDE_ZERO),
               inverse = 1.0F / slowing;
    const wide3 acceleration = steady_acceleration(from->first, drag);
    wide spare[3];
    const column_stream x = stream_of(from, COLUMN_POSITION, &spare[0]),
                        y = stream_of(from, COLUMN_POSITION + 1, &spare[1]),
                        z = stream_of(from, COLUMN_POSITION + 2, &spare[2]);
    for (uint32_t i = 0; i < from->vectors; i++) {
        const glide by = design->has_drag ? glide_through(slowing, inverse, to->age[i])
                                          : glide_freely(to->age[i]);
        const wide3 start = {stream_at(x, i), stream_at(y, i), stream_at(z, i)},
                    velocity = get_stored3(vector_of_portion(from, i), COLUMN_VELOCITY);
        fetch_while_placing(from, i);
        lay3(to, SPRITE_X, i, wide3_add(start, glide_distance(by, velocity, acceleration)));
        if (design->has_edges)
            lay3(to, SPRITE_RIGHT, i, glide_velocity(by, velocity, acceleration));
    }
}

WIDE_INLINE wide_mask is_finite_sprite(wide3 centre, wide breadth) {
    return wide_less(wide3_extent(centre) + breadth, wide_splat(LARGEST_SPRITE));
}

WIDE_CALLED void finish_squares(const portion *restrict from, tray *restrict to) {
    const float_pose *to_world = &from->seen->to_world;
    for (uint32_t i = 0; i < from->vectors && to_world->changes; i++) {
        lay3(to, SPRITE_X, i, wide3_place(to_world, take3(to, SPRITE_X, i)));
        to->arrays[SPRITE_SIZE][i] *= to_world->scale;
    }
    for (uint32_t i = 0; i < from->vectors; i++)
        to->shown[i] &= is_finite_sprite(take3(to, SPRITE_X, i), to->arrays[SPRITE_SIZE][i]);
}

WIDE_CALLED void finish_with_edges(const portion *restrict from, tray *restrict to) {
    const sight *seen = from->seen;
    for (uint32_t i = 0; i < from->vectors; i++) {
        const lanes these = vector_of_portion(from, i);
        const state now = {take3(to, SPRITE_X, i), take3(to, SPRITE_RIGHT, i)};
        wide3 centre = wide3_place(&seen->to_world, now.position);
        const edges full = sprite_edges(seen, these, now, centre, to->age[i], to->share[i],
                                        to->arrays[SPRITE_SIZE][i]);
        if (seen->source->plan->has_pivot) {
            centre = wide3_add_scaled(centre, full.right, -get(these, COLUMN_PIVOT));
            centre = wide3_add_scaled(centre, full.up, -get(these, COLUMN_PIVOT + 1));
        }
        lay3(to, SPRITE_X, i, centre);
        lay3(to, SPRITE_RIGHT, i, full.right);
        lay3(to, SPRITE_UP, i, full.up);
        to->shown[i] &= is_finite_sprite(centre, wide3_extent(full.right) + wide3_extent(full.up));
    }
}

WIDE_INLINE size_t build_tray(const portion *from, leftovers *waiting) {
    const emitter *source = from->first.source;
    const plan *design = source->plan;
    const bool moves_simply = !layout_is_stepped(from->first.layout) &&
                              !from->first.layout->stores_medium && !source->is_anchored;
    tray sprites;
    find_ages(from, &sprites);
    (moves_simply ? find_simple_places : find_places)(from, &sprites);
    (design->has_simple_look ? find_simple_looks : find_looks)(from, &sprites);
    if (design->has_intensity || design->has_frames) find_extras(from, &sprites);
    (design->has_edges ? finish_with_edges : finish_squares)(from, &sprites);
    return send(from, &sprites, waiting);
}

size_t WIDE_NAME(sprites)(const sight *seen, const block *blocks, size_t block_count,
                          const sprite_buffer *to, size_t at) {
    size_t written = 0;
    leftovers waiting;
    if (to->is_streamed) waiting = (leftovers){0};
    for (const block *own = blocks, *end = blocks + block_count; own < end; own++) {
        for (uint32_t lane = 0; lane < own->count; lane += TRAY_PARTICLES) {
            const bool is_last = own->count - lane <= TRAY_PARTICLES;
            const uint32_t count = is_last ? own->count - lane : TRAY_PARTICLES;
            const float *next =
                is_last ? (own + 1 < end ? own + 1 : own)->data : own->data + lane + count;
            const portion some = {seen,        lanes_at(seen->source, own, lane),
                                  count,       (count + WIDE_LANES - 1) / WIDE_LANES,
                                  next,        to,
                                  at + written};
            written += build_tray(&some, &waiting);
        }
    }
    send_leftovers(to, at + written, &waiting);
    return written;
}
