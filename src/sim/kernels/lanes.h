/* One SIMD vector of neighbouring particles: reading and writing their columns, their ages, and
 * their attributes. A file outside kernels/ gets one lane, which is one particle. */
#ifndef MOTE_SIM_KERNELS_LANES_H
#define MOTE_SIM_KERNELS_LANES_H

#include "base/random.h"
#include "plan/attributes/means.h"
#include "sim/state/emitter.h"

/* Stored positions and velocities stop here, where their squares are still finite. */
#define FARTHEST 1e18F

typedef struct Lanes {
    const Emitter *emitter;
    const ColumnLayout *layout;
    float *data; /* the first lane's place in the first column */
} Lanes;

WIDE_INLINE Lanes lanes_at(const Emitter *emitter, const Block *block, uint32_t lane) {
    return (Lanes){emitter, emitter->pool.layout, block->data + lane};
}

WIDE_INLINE Lanes lanes_at_index(const Emitter *emitter, ParticleIndex index) {
    return lanes_at(emitter, pool_block(&emitter->pool, index.block), index.lane);
}

WIDE_INLINE Lanes lanes_after(Lanes first, size_t vectors) {
    return (Lanes){first.emitter, first.layout, first.data + vectors * WIDE_LANES};
}

WIDE_INLINE uint32_t lanes_vector_count(uint32_t particles) {
    return (particles + WIDE_LANES - 1) / WIDE_LANES;
}

/* ---- Columns ---- */

/* The `_varying` forms are for columns that are known to be stored. */
WIDE_INLINE float *lanes_column(Lanes lanes, Column column) {
    return lanes.data + lanes.layout->offset[column];
}

WIDE_INLINE Wide lanes_load_varying(Lanes lanes, Column column) {
    return wide_load(lanes_column(lanes, column));
}

WIDE_INLINE Wide3 lanes_load_varying3(Lanes lanes, Column first) {
    return wide3_load(lanes_column(lanes, first), lanes.layout->stride);
}

WIDE_INLINE void lanes_store_varying3(Lanes lanes, Column first, Wide3 value) {
    wide3_store(lanes_column(lanes, first), lanes.layout->stride, value);
}

WIDE_INLINE Wide lanes_load(Lanes lanes, Column column) {
    return layout_stores(lanes.layout, column) ? lanes_load_varying(lanes, column)
                                               : wide_splat(lanes.layout->uniform[column]);
}

WIDE_INLINE Wide3 lanes_load3(Lanes lanes, Column first) {
    return (Wide3){lanes_load(lanes, first), lanes_load(lanes, first + 1),
                   lanes_load(lanes, first + 2)};
}

/* This does nothing to a uniform column. */
WIDE_INLINE void lanes_store(Lanes lanes, Column column, Wide value) {
    if (layout_stores(lanes.layout, column)) wide_store(lanes_column(lanes, column), value);
}

WIDE_INLINE void lanes_store3(Lanes lanes, Column first, Wide3 value) {
    lanes_store(lanes, first, value.x);
    lanes_store(lanes, first + 1, value.y);
    lanes_store(lanes, first + 2, value.z);
}

/* A point of the trails, whose `offset` comes from layout_trail_offset. */
WIDE_INLINE Wide3 lanes_load_trail(Lanes lanes, uint32_t offset) {
    return wide3_load(lanes.data + offset, lanes.layout->stride);
}

WIDE_INLINE void lanes_store_trail(Lanes lanes, uint32_t offset, Wide3 point) {
    wide3_store(lanes.data + offset, lanes.layout->stride, point);
}

/* How many times `trail_repeat` a length of ribbon is. It is finite, whatever the length. */
WIDE_INLINE Wide lanes_trail_repeats(Lanes lanes, Wide length) {
    return wide_clamp(length / lanes_load(lanes, COLUMN_TRAIL_REPEAT), 0, 1e6F);
}

/* The key of the particles' own random numbers, as at their birth. */
WIDE_INLINE WideBits lanes_random_key(Lanes lanes) {
    return wide_random_key(lanes.emitter->key, wide_to_bits(lanes_load(lanes, COLUMN_ID_LOW)),
                           wide_to_bits(lanes_load(lanes, COLUMN_ID_HIGH)));
}

/* ---- Ages, in seconds ---- */

/* It is negative before the birth. Dividing makes 6 ticks exactly the float nearest 0.1 seconds. */
WIDE_INLINE Wide age_since(Wide born, Wide lead, Moment when, float tick_rate) {
    return (wide_from_int((uint32_t)when.tick - wide_to_bits(born)) + (lead - when.lead)) /
           tick_rate;
}

WIDE_INLINE WideMask age_has_reached(Wide age, Wide limit) {
    return wide_at_most(limit * NEARLY_ONE, age);
}

WIDE_INLINE Wide lanes_age(Lanes lanes, Moment when) {
    return age_since(lanes_load_varying(lanes, COLUMN_BORN), lanes_load_varying(lanes, COLUMN_LEAD),
                     when, lanes.emitter->tick_rate);
}

WIDE_INLINE Wide lanes_age_at_tick(Lanes lanes, int64_t tick) {
    return lanes_age(lanes, (Moment){tick, 0});
}

WIDE_INLINE Wide lanes_death_age(Lanes lanes) {
    return layout_stores(lanes.layout, COLUMN_DEATH) ? lanes_load_varying(lanes, COLUMN_DEATH)
                                                     : lanes_load(lanes, COLUMN_LIFE);
}

WIDE_INLINE WideMask lanes_are_dead(Lanes lanes, int64_t tick) {
    return age_has_reached(lanes_age_at_tick(lanes, tick), lanes_death_age(lanes));
}

WIDE_INLINE WideMask lanes_are_alive(Lanes lanes, Moment when, Wide age) {
    const WideMask is_born = wide_at_most(WIDE_ZERO, age);
    const Wide limit = lanes_death_age(lanes) * NEARLY_ONE;
    if (!layout_stores(lanes.layout, COLUMN_DEATH_LEAD)) return is_born & wide_less(age, limit);
    return is_born & wide_less(lanes_age_at_tick(lanes, when.tick - 1), limit) &
           wide_less(lanes_load_varying(lanes, COLUMN_DEATH_LEAD), wide_splat(when.lead));
}

/* Whether the particle and its trail are both gone. */
WIDE_INLINE WideMask lanes_have_vanished(Lanes lanes, Wide age) {
    const Wide last = lanes_death_age(lanes);
    if (lanes.layout->trail_points == 0) return age_has_reached(age, last);
    return age_has_reached(
        age, wide_select(wide_less(last, WIDE_ZERO), last, last + lanes_load(lanes, COLUMN_TRAIL)));
}

/* Age over life, from 0 to 1. This is the `share` that other functions take. */
WIDE_INLINE Wide lanes_life_share(Lanes lanes, Wide age) {
    return wide_clamp(age / lanes_load(lanes, COLUMN_LIFE), 0, 1);
}

/* Some seconds of a life, from an age on. They must not go past its end. */
WIDE_INLINE CurveSpan lanes_life_span(Lanes lanes, Wide first_age, Wide seconds) {
    const Wide half = 0.5F * seconds;
    return (CurveSpan){lanes_life_share(lanes, first_age + half),
                       half / lanes_load(lanes, COLUMN_LIFE)};
}

/* ---- Attributes that are one number ---- */

/* A track on its way from its start to its end, without its curve over life. */
WIDE_INLINE Wide lanes_eased(Lanes lanes, Attribute attribute, Wide share) {
    const Track *track = attribute_field(&lanes.emitter->plan->attributes, attribute);
    const Column first = attribute_columns[attribute];
    const Wide start = lanes_load(lanes, first);
    return track_has_end(track)
               ? wide_mix(start, lanes_load(lanes, first + 1), curve_ease(track->ease, share))
               : start;
}

/* The attribute's value, with all of its suffixes applied. */
WIDE_INLINE Wide lanes_attribute(Lanes lanes, Attribute attribute, Wide share) {
    if (attribute_rules[attribute].form != FORM_TRACK)
        return lanes_load(lanes, attribute_columns[attribute]);
    const Track *track = attribute_field(&lanes.emitter->plan->attributes, attribute);
    return curve_scale(lanes_eased(lanes, attribute, share), track->over_life, share);
}

/* How fast those two change, for each second. */
WIDE_INLINE Wide lanes_eased_rate(Lanes lanes, Attribute attribute, Wide share) {
    const Track *track = attribute_field(&lanes.emitter->plan->attributes, attribute);
    const Column first = attribute_columns[attribute];
    if (!track_has_end(track)) return WIDE_ZERO;
    return (lanes_load(lanes, first + 1) - lanes_load(lanes, first)) *
           curve_ease_rate(track->ease, share) / lanes_load(lanes, COLUMN_LIFE);
}

WIDE_INLINE Wide lanes_rate(Lanes lanes, Attribute attribute, Wide share) {
    const Track *track = attribute_field(&lanes.emitter->plan->attributes, attribute);
    const Wide rate = lanes_eased_rate(lanes, attribute, share);
    if (!track->over_life) return rate;
    return rate * curve_at(track->over_life, share) + lanes_eased(lanes, attribute, share) *
                                                          curve_rate(track->over_life, share) /
                                                          lanes_load(lanes, COLUMN_LIFE);
}

/* The means of the same two over a span, for a track. */
WIDE_INLINE Wide lanes_mean_eased(Lanes lanes, Attribute attribute, CurveSpan span) {
    const Track *track = attribute_field(&lanes.emitter->plan->attributes, attribute);
    const Column first = attribute_columns[attribute];
    if (!track_has_end(track)) return lanes_load(lanes, first);
    return wide_mix(lanes_load(lanes, first), lanes_load(lanes, first + 1),
                    track->ease ? curve_mean(track->ease, span) : span.middle);
}

WIDE_INLINE Wide lanes_mean(Lanes lanes, Attribute attribute, CurveSpan span) {
    const Track *track = attribute_field(&lanes.emitter->plan->attributes, attribute);
    return curve_scale_by_mean(lanes_mean_eased(lanes, attribute, span), track->over_life, span);
}

/* A track's integral over some seconds from an age on, or over as many as are left of the life. */
WIDE_INLINE Wide lanes_integral(Lanes lanes, Attribute attribute, Wide first_age, Wide seconds) {
    seconds = wide_max(wide_min(lanes_load(lanes, COLUMN_LIFE) - first_age, seconds), WIDE_ZERO);
    return lanes_mean(lanes, attribute, lanes_life_span(lanes, first_age, seconds)) * seconds;
}

/* An attribute's value within its clamp, which a curve may overshoot, and finite. */
WIDE_INLINE Wide attribute_clamp(Attribute attribute, Wide value) {
    const AttributeClamp range = attribute_rules[attribute].clamp;
    return wide_clamp(value, range == CLAMP_NONE ? -FARTHEST : 0,
                      range == CLAMP_0_TO_1 ? 1 : FARTHEST);
}

WIDE_INLINE Wide lanes_clamped(Lanes lanes, Attribute attribute, Wide share) {
    return attribute_clamp(attribute, lanes_attribute(lanes, attribute, share));
}

#if WIDE_LANES == 1

static inline int64_t particle_birth_tick(Lanes particle, int64_t tick) {
    const uint32_t born = wide_to_bits(lanes_load_varying(particle, COLUMN_BORN));
    return tick - (int32_t)((uint32_t)tick - born);
}

/* The age in ticks, without a float's rounding. */
static inline double particle_ticks_lived(Lanes particle, int64_t tick) {
    return (double)(tick - particle_birth_tick(particle, tick)) +
           lanes_load_varying(particle, COLUMN_LEAD);
}

/* For one that died in the tick. */
static inline float particle_death_lead(Lanes particle, int64_t tick) {
    return clock_lead(particle_ticks_lived(particle, tick) -
                      lanes_death_age(particle) * particle.emitter->plan->tick_rate);
}

static inline uint64_t particle_id(Lanes particle) {
    return (uint64_t)wide_to_bits(lanes_load_varying(particle, COLUMN_ID_HIGH)) << 32 |
           wide_to_bits(lanes_load_varying(particle, COLUMN_ID_LOW));
}

#endif

#endif
