/* From particles to the arrays of a draw batch.
 *
 * The work is done a tray at a time, in passes. One loop for all of it would be a single long chain
 * of dependent operations, ending in stores whose very addresses depend on it; short loops let the
 * processor overlap many vectors. The general passes are here, and leaner ones for the commonest
 * keys in simple_*.h. */
#include "batch/kernels/edges.h"
#include "batch/kernels/fast_squares.h"

WIDE_CALLED void find_ages(const Portion *restrict from, Tray *restrict to) {
    const Moment when = from->seen->when;
    const float *ahead = columns_ahead(from, COLUMN_BORN);
    for (size_t i = 0; i < from->vectors; i++) {
        const Lanes these = vector_of_portion(from, i);
        const Wide age = age_at(these, when);
        to->shown[i] = is_alive(these, when, age);
        to->share[i] = life_share(these, age);
        to->age[i] = age;
        fetch_ahead(ahead, i);
    }
}

WIDE_CALLED void find_looks(const Portion *restrict from, Tray *restrict to) {
    for (size_t i = 0; i < from->vectors; i++) {
        const Lanes these = vector_of_portion(from, i);
        const Wide size = size_at(these, to->share[i]);
        const WideColor color = color_at(these, to->share[i]);
        to->arrays[SPRITE_SIZE][i] = size;
        to->arrays[SPRITE_COLOR][i] = wide_of(wide_to_bytes(
            color.red * 255.0F, color.green * 255.0F, color.blue * 255.0F, color.alpha * 255.0F));
        to->arrays[SPRITE_ALPHA][i] = color.alpha;
        to->shown[i] &= is_visible(size, color.alpha, faintest_alpha(from));
    }
}

WIDE_CALLED void find_extras(const Portion *restrict from, Tray *restrict to) {
    const Plan *design = from->first.source->plan;
    for (size_t i = 0; i < from->vectors && design->has_intensity; i++) {
        to->arrays[SPRITE_INTENSITY][i] = intensity_at(vector_of_portion(from, i), to->share[i]);
    }
    for (size_t i = 0; i < from->vectors && design->has_frames; i++) {
        to->arrays[SPRITE_FRAME][i] = frame_at(vector_of_portion(from, i), to->age[i]);
    }
}

WIDE_CALLED void find_any_places(const Portion *restrict from, Tray *restrict to) {
    for (size_t i = 0; i < from->vectors; i++) {
        lay_state(to, i, state_at(vector_of_portion(from, i), from->seen->when, to->age[i]));
        fetch_ahead(motion_ahead(from), i);
    }
}

WIDE_INLINE void find_places(const Portion *from, Tray *to) {
    const Emitter *source = from->first.source;
    if (moves_simply(source)) {
        find_simple_places(from, to);
    } else if (layout_is_stepped(from->first.layout) && has_one_medium(source) &&
               from->seen->when.lead != 0) {
        find_places_within_step(from, to);
    } else {
        find_any_places(from, to);
    }
}

WIDE_INLINE WideMask is_finite_sprite(Wide3 centre, Wide breadth) {
    return wide_less(wide3_extent(centre) + breadth, wide_splat(LARGEST_SPRITE));
}

/* What is stored cannot overflow by itself, so squares need this only if they are placed. */
WIDE_CALLED void place_squares(const Portion *restrict from, Tray *restrict to) {
    const FloatPose *to_world = &from->seen->to_world;
    for (size_t i = 0; i < from->vectors; i++) {
        const Wide3 centre = wide3_place(to_world, take3(to, SPRITE_X, i));
        lay3(to, SPRITE_X, i, centre);
        to->arrays[SPRITE_SIZE][i] *= to_world->scale;
        to->shown[i] &= is_finite_sprite(centre, to->arrays[SPRITE_SIZE][i]);
    }
}

WIDE_CALLED void place_with_edges(const Portion *restrict from, Tray *restrict to) {
    const Sight *seen = from->seen;
    for (size_t i = 0; i < from->vectors; i++) {
        const Lanes these = vector_of_portion(from, i);
        const State now = {take3(to, SPRITE_X, i), take3(to, SPRITE_RIGHT, i)};
        Wide3 centre = wide3_place(&seen->to_world, now.position);
        const Edges full = sprite_edges(seen, these, now, centre, to->age[i], to->share[i],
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

WIDE_INLINE void begin_tray(const Portion *from, Tray *sprites, bool glides) {
    const Plan *design = from->first.source->plan;
    if (from->vectors == 0) __builtin_unreachable(); /* for the analyser */
    if (glides) {
        find_ages_and_glides(from, sprites);
    } else {
        (ages_simply(from->first.layout) ? find_simple_ages : find_ages)(from, sprites);
    }
    sprites->shown[from->vectors - 1] &= mask_first(from->in_last);
    sprites->shown[from->vectors] = mask_none(); /* for a pass that works a vector ahead */
    sprites->share[from->vectors] = WIDE_ZERO;
    if (design->has_intensity || design->has_frames) find_extras(from, sprites);
}

/* Both of these return how many sprites they wrote. */
WIDE_INLINE size_t build_simple_squares(const Portion *from, Tray *sprites) {
    const bool glides = squares_glide(from->first.source);
    const uint32_t extras = from->buffer->present & ~(uint32_t)SQUARE_ARRAYS;
    begin_tray(from, sprites, glides);
    if (squares_are_lean(from)) return finish_lean_squares(from, sprites);
    if (!glides && !squares_are_stored(from->seen)) find_places(from, sprites);
    const size_t count = finish_simple_squares(from, sprites);
    return extras ? pack_arrays(from, sprites, extras) : count;
}

WIDE_INLINE size_t build_any_sprites(const Portion *from, Tray *sprites) {
    begin_tray(from, sprites, false);
    find_places(from, sprites);
    (looks_simply(from->first.source) ? find_simple_looks : find_looks)(from, sprites);
    if (from->first.source->plan->has_edges) {
        place_with_edges(from, sprites);
    } else if (from->seen->to_world.changes) {
        place_squares(from, sprites);
    }
    return pack_arrays(from, sprites, from->buffer->present);
}

/* Cuts `count` lanes into even pieces of whole cache lines and at most a tray, and returns
 * the first's length. Each piece fetches as much as it uses, so they had better be alike. */
WIDE_INLINE uint32_t first_piece(uint32_t count) {
    if (count <= TRAY_PARTICLES) return count;
    const uint32_t pieces = (count + TRAY_PARTICLES - 1) / TRAY_PARTICLES;
    return (count / pieces + CACHE_LINE_FLOATS - 1) / CACHE_LINE_FLOATS * CACHE_LINE_FLOATS;
}

/* A pool this large is unlikely to be in any cache by the time it is drawn. */
WIDE_INLINE bool needs_fetching(const Pool *particles) {
    return particles->layout->stride == LARGEST_STRIDE &&
           particles->stored * particles->layout->columns * sizeof(float) > 4 << 20;
}

/* The lanes from number `lane` of a block on, which may be the next block's first. */
WIDE_INLINE const float *lanes_from(const Block *own, uint32_t lane, const Block *end) {
    if (lane < own->count) return own->data + lane;
    return (own + 1 < end ? own + 1 : own)->data;
}

size_t WIDE_NAME(sprites)(const Sight *seen, const Block *blocks, size_t block_count,
                          const SpriteBuffer *to, size_t at) {
    const bool fetches = needs_fetching(&seen->source->particles);
    const bool are_simple = has_simple_squares(seen);
    size_t written = 0;
    Tray sprites;
    for (const Block *own = blocks, *end = blocks + block_count; own < end; own++) {
        for (uint32_t lane = 0, count = 0; lane < own->count; lane += count) {
            count = first_piece(own->count - lane);
            const Portion some = {.seen = seen,
                                  .first = lanes_at(seen->source, own, lane),
                                  .vectors = vectors_for(count),
                                  .in_last = (count - 1) % WIDE_LANES + 1,
                                  .next = fetches ? lanes_from(own, lane + count, end) : NULL,
                                  .buffer = to,
                                  .at = at + written};
            written += are_simple ? build_simple_squares(&some, &sprites)
                                  : build_any_sprites(&some, &sprites);
        }
    }
    return written;
}
