/* Death: finding who has died, counting who has not, and clearing the dead away. */
#include "sim/kernels/kernels.h"
#include "sim/kernels/lanes.h"

uint32_t WIDE_NAME(reap)(const Emitter *source, const Block *particles, uint32_t first,
                         int64_t tick, uint16_t *found, size_t *survivors) {
    uint32_t count = 0, alive = 0;
    for (uint32_t lane = first; lane < particles->count; lane += WIDE_LANES) {
        const Lanes these = lanes_at(source, particles, lane);
        const WideMask exists = mask_first(particles->count - lane);
        const WideMask is_dead = has_reached(age_at_tick(these, tick), death_age(these));
        WideMask has_died =
            is_dead & mask_not(has_reached(age_at_tick(these, tick - 1), death_age(these)));
        /* A kill in the tick's first instant has the age of the tick before. */
        if (source->plan->can_be_killed)
            has_died |= wide_at_most(wide_splat(CONTACT_KILLED), get(these, COLUMN_CONTACT));
        alive += count_lanes(mask_lanes(exists & mask_not(is_dead)));
        for (uint32_t left = mask_lanes(exists & has_died); left != 0; left &= left - 1) {
            found[count++] = (uint16_t)(lane + (uint32_t)__builtin_ctz(left));
        }
    }
    *survivors += alive;
    return count;
}

uint32_t WIDE_NAME(count)(const Emitter *source, const Block *particles, Moment when, bool trails) {
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < particles->count; lane += WIDE_LANES) {
        const Lanes these = lanes_at(source, particles, lane);
        const Wide age = age_at(these, when);
        const WideMask counts =
            trails ? mask_not(has_vanished(these, age)) : is_alive(these, when, age);
        count += count_lanes(mask_lanes(counts & mask_first(particles->count - lane)));
    }
    return count;
}

WIDE_INLINE void limit_age(Lanes these, int64_t tick) {
    const Wide born = get_stored(these, COLUMN_BORN),
               oldest = wide_of(bits_splat((uint32_t)(tick - OLDEST_TICKS)));
    put(these, COLUMN_BORN,
        wide_select(
            wide_less(wide_splat(OLDEST_TICKS), wide_from_int((uint32_t)tick - bits_of(born))),
            oldest, born));
}

void WIDE_NAME(sweep)(const Emitter *source, Block *particles, int64_t tick) {
    const Layout *shape = source->particles.layout;
    const uint32_t count = particles->count, vectors = vectors_for(count);
    WidePacking packings[MOST_BLOCK_PARTICLES / WIDE_LANES];
    uint32_t places[MOST_BLOCK_PARTICLES / WIDE_LANES];
    uint32_t total = 0, intact = 0;
    for (uint32_t i = 0; i < vectors; i++) {
        const Lanes these = lanes_at(source, particles, i * WIDE_LANES);
        if (source->plan->outlook.stay * source->tick_rate > OLDEST_TICKS) limit_age(these, tick);
        const uint32_t kept = mask_lanes(mask_not(has_vanished(these, age_at_tick(these, tick))) &
                                         mask_first(count - i * WIDE_LANES));
        packings[i] = packing_of(kept);
        places[i] = total;
        total += count_lanes(kept);
        if (total == (i + 1) * WIDE_LANES) intact = i + 1;
    }
    particles->count = total;
    for (size_t index = 0; index < shape->columns && total > 0 && total < count; index++) {
        float *values = particles->data + index * shape->stride;
#pragma GCC unroll 2
        for (size_t i = intact; i < vectors; i++) {
            __builtin_prefetch(values + shape->stride + i * WIDE_LANES); /* the next column */
            wide_pack(values + places[i], wide_load(values + i * WIDE_LANES), packings[i]);
        }
    }
}
