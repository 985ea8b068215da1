/* Death: finding who has died, counting who has not, and clearing the dead away. */
#include "sim/kernels/kernels.h"
#include "sim/kernels/lanes.h"

uint32_t WIDE_NAME(kernel_find_deaths)(const Emitter *emitter, const Block *block, uint32_t first,
                                       int64_t tick, uint16_t *dead, size_t *survivors) {
    uint32_t count = 0, alive = 0;
    for (uint32_t lane = first; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(emitter, block, lane);
        const WideMask exists = mask_first(block->count - lane);
        const WideMask is_dead = lanes_are_dead(lanes, tick);
        WideMask has_died = is_dead & mask_not(lanes_are_dead(lanes, tick - 1));
        /* A kill in the tick's first instant has the age of the tick before. */
        if (emitter->plan->motion.can_be_killed || emitter->surroundings)
            has_died |= wide_at_most(wide_splat(CONTACT_KILLED), lanes_load(lanes, COLUMN_CONTACT));
        alive += mask_count_bits(mask_lanes(exists & mask_not(is_dead)));
        for (uint32_t left = mask_lanes(exists & has_died); left != 0; left &= left - 1)
            dead[count++] = (uint16_t)(lane + (uint32_t)__builtin_ctz(left));
    }
    *survivors += alive;
    return count;
}

uint32_t WIDE_NAME(kernel_count)(const Emitter *emitter, const Block *block, Moment when,
                                 bool trails) {
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < block->count; lane += WIDE_LANES) {
        const Lanes lanes = lanes_at(emitter, block, lane);
        const Wide age = lanes_age(lanes, when);
        const WideMask counts =
            trails ? mask_not(lanes_have_vanished(lanes, age)) : lanes_are_alive(lanes, when, age);
        count += mask_count_bits(mask_lanes(counts & mask_first(block->count - lane)));
    }
    return count;
}

/* Moves a birth forward to OLDEST_TICKS ago, before the half of its tick that is stored wraps. */
WIDE_INLINE void limit_age(Lanes lanes, int64_t tick) {
    const Wide born = lanes_load_varying(lanes, COLUMN_BORN);
    const Wide ticks = wide_from_int((uint32_t)tick - wide_to_bits(born));
    const Wide oldest = wide_from_bits(bits_splat((uint32_t)(tick - OLDEST_TICKS)));
    lanes_store(lanes, COLUMN_BORN,
                wide_select(wide_less(wide_splat(OLDEST_TICKS), ticks), oldest, born));
}

void WIDE_NAME(kernel_sweep)(const Emitter *emitter, Block *block, int64_t tick) {
    const ColumnLayout *layout = emitter->pool.layout;
    const uint32_t count = block->count, vectors = lanes_vector_count(count);
    WidePacking packings[MOST_BLOCK_PARTICLES / WIDE_LANES];
    uint32_t destinations[MOST_BLOCK_PARTICLES / WIDE_LANES];
    uint32_t total = 0, intact = 0; /* the second counts the vectors that need not move */
    for (uint32_t i = 0; i < vectors; i++) {
        const Lanes lanes = lanes_at(emitter, block, i * WIDE_LANES);
        if (emitter->plan->forecast.life_with_trail * emitter->tick_rate > OLDEST_TICKS)
            limit_age(lanes, tick);
        const WideMask remains =
            mask_not(lanes_have_vanished(lanes, lanes_age_at_tick(lanes, tick)));
        const uint32_t kept = mask_lanes(remains & mask_first(count - i * WIDE_LANES));
        packings[i] = wide_packing_of(kept);
        destinations[i] = total;
        total += mask_count_bits(kept);
        if (total == (i + 1) * WIDE_LANES) intact = i + 1;
    }
    block->count = total;
    for (size_t column = 0; column < layout->columns && total > 0 && total < count; column++) {
        float *values = block->data + column * layout->stride;
#pragma GCC unroll 2
        for (size_t i = intact; i < vectors; i++) {
            __builtin_prefetch(values + layout->stride + i * WIDE_LANES); /* the next column */
            wide_pack(values + destinations[i], wide_load(values + i * WIDE_LANES), packings[i]);
        }
    }
}
