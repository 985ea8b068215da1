/* A vector's worth of neighbouring particles, and their ages. */
#ifndef MOTE_SIM_KERNELS_LANES_H
#define MOTE_SIM_KERNELS_LANES_H

#include "base/wide_maths.h"
#include "sim/state/emitter.h"

/* Stored positions and velocities stop here, where their squares are still finite. */
#define FARTHEST 1e18F

typedef struct Lanes {
    const Emitter *source;
    const Layout *layout;
    float *data; /* the first lane's place in the first column */
} Lanes;

WIDE_INLINE Lanes lanes_at(const Emitter *source, const Block *particles, uint32_t lane) {
    return (Lanes){source, source->particles.layout, particles->data + lane};
}

WIDE_INLINE Lanes lanes_of_seat(const Emitter *source, Seat place) {
    return lanes_at(source, pool_block(&source->particles, place.block), place.lane);
}

WIDE_INLINE Lanes lanes_after(Lanes first, size_t vectors) {
    return (Lanes){first.source, first.layout, first.data + vectors * WIDE_LANES};
}

WIDE_INLINE uint32_t vectors_for(uint32_t particles) {
    return (particles + WIDE_LANES - 1) / WIDE_LANES;
}

/* Three neighbouring columns, by their offset. */
WIDE_INLINE Wide3 load_columns(Lanes these, uint32_t offset) {
    return wide3_load(these.data + offset, these.layout->stride);
}

WIDE_INLINE void store_columns(Lanes these, uint32_t offset, Wide3 point) {
    const size_t stride = these.layout->stride;
    float *x = these.data + offset, *y = x + stride;
    wide_store(x, point.x);
    wide_store(y, point.y);
    wide_store(y + stride, point.z);
}

/* For a column that is known to be stored. */
WIDE_INLINE Wide get_stored(Lanes these, Column which) {
    return wide_load(these.data + these.layout->offset[which]);
}

WIDE_INLINE Wide3 get_stored3(Lanes these, Column first) {
    return load_columns(these, (uint32_t)these.layout->offset[first]);
}

WIDE_INLINE Wide get(Lanes these, Column which) {
    return layout_stores(these.layout, which) ? get_stored(these, which)
                                              : wide_splat(these.layout->uniform[which]);
}

WIDE_INLINE Wide3 get3(Lanes these, Column first) {
    return (Wide3){get(these, first), get(these, first + 1), get(these, first + 2)};
}

WIDE_INLINE void put_stored3(Lanes these, Column first, Wide3 value) {
    store_columns(these, (uint32_t)these.layout->offset[first], value);
}

/* Does nothing to a column that is not stored. */
WIDE_INLINE void put(Lanes these, Column which, Wide value) {
    if (layout_stores(these.layout, which))
        wide_store(these.data + these.layout->offset[which], value);
}

WIDE_INLINE void put3(Lanes these, Column first, Wide3 value) {
    put(these, first, value.x);
    put(these, first + 1, value.y);
    put(these, first + 2, value.z);
}

/* Negative before the birth. Dividing makes 6 ticks exactly the float nearest 0.1 seconds. */
WIDE_INLINE Wide age_from(Wide born, Wide lead, Moment when, float tick_rate) {
    return (wide_from_int((uint32_t)when.tick - bits_of(born)) + (lead - when.lead)) / tick_rate;
}

WIDE_INLINE Wide age_at(Lanes these, Moment when) {
    return age_from(get_stored(these, COLUMN_BORN), get_stored(these, COLUMN_LEAD), when,
                    these.source->tick_rate);
}

WIDE_INLINE Wide age_at_tick(Lanes these, int64_t tick) {
    return age_at(these, (Moment){tick, 0});
}

WIDE_INLINE Wide death_age(Lanes these) {
    return layout_stores(these.layout, COLUMN_DEATH) ? get_stored(these, COLUMN_DEATH)
                                                     : get(these, COLUMN_LIFE);
}

WIDE_INLINE WideMask has_reached(Wide age, Wide limit) {
    return wide_at_most(limit * NEARLY_ONE, age);
}

WIDE_INLINE WideMask is_alive(Lanes these, Moment when, Wide age) {
    const WideMask is_born = wide_at_most(WIDE_ZERO, age);
    const Wide limit = death_age(these) * NEARLY_ONE;
    if (!layout_stores(these.layout, COLUMN_DEATH_LEAD)) return is_born & wide_less(age, limit);
    return is_born & wide_less(age_at_tick(these, when.tick - 1), limit) &
           wide_less(get_stored(these, COLUMN_DEATH_LEAD), wide_splat(when.lead));
}

/* Whether the particle and its trail are both gone. */
WIDE_INLINE WideMask has_vanished(Lanes these, Wide age) {
    const Wide last = death_age(these);
    if (these.layout->trail_points == 0) return has_reached(age, last);
    return has_reached(
        age, wide_select(wide_less(last, WIDE_ZERO), last, last + get(these, COLUMN_TRAIL)));
}

/* Age over life, from 0 to 1. */
WIDE_INLINE Wide life_share(Lanes these, Wide age) {
    return wide_clamp(age / get(these, COLUMN_LIFE), 0, 1);
}

#if WIDE_LANES == 1

static inline int64_t tick_of_birth(Lanes one, int64_t tick) {
    return tick - (int32_t)((uint32_t)tick - bits_of(get_stored(one, COLUMN_BORN)));
}

/* The age in ticks, without a float's rounding. */
static inline double ticks_since_birth(Lanes one, int64_t tick) {
    return (double)(tick - tick_of_birth(one, tick)) + get_stored(one, COLUMN_LEAD);
}

static inline uint64_t id_of(Lanes one) {
    return (uint64_t)bits_of(get_stored(one, COLUMN_ID_HIGH)) << 32 |
           bits_of(get_stored(one, COLUMN_ID_LOW));
}

static inline Vector vector_of_lane(Wide3 v) {
    return (Vector){v.x, v.y, v.z};
}

#endif

#endif
