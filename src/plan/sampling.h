/* Drawing the attributes of newborn particles at random, by their rows in list.h. */
#ifndef MOTE_PLAN_SAMPLING_H
#define MOTE_PLAN_SAMPLING_H

#include "base/random.h"
#include "plan/attributes/curves.h"
#include "plan/plan.h"

/* All that decides the attributes of one vector of births. */
typedef struct Newborn {
    const EmitterPlan *plan;
    WideBits key, cycle_key; /* for random numbers: each one's own, and its cycle's */
    Wide phase;              /* how far through its cycle each is born */
    Wide tint[3];            /* the parent's colour, or white */
    Wide3 normal;            /* for `facing = outward` and `random` */
} Newborn;

/* A uniform number from 0 up to 1. `which` tells apart the up to sixteen of one slot. */
WIDE_INLINE Wide sample_uniform(WideBits key, int slot, uint32_t which) {
    return wide_random_share(key, slot_index(slot) + which);
}

enum { SAMPLE_NUMBER = -1, SAMPLE_WHOLE_NUMBER = -2 };

/* A choice among alternatives is rare enough to be made lane by lane. `what` is one of the two
 * above if `value` is a RandomNumber, or else the component of a RandomTuple. */
WIDE_CALLED Wide sample_each_lane(const void *value, int what, WideBits key, uint32_t index) {
    uint32_t keys[WIDE_LANES];
    float samples[WIDE_LANES];
    memcpy(keys, &key, sizeof keys);
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        samples[lane] = (float)(what == SAMPLE_NUMBER ? number_sample(value, keys[lane], index)
                                : what == SAMPLE_WHOLE_NUMBER
                                    ? whole_number_sample(value, keys[lane], index)
                                    : component_sample(value, (uint32_t)what, keys[lane], index));
    }
    return wide_load(samples);
}

/* These two are number_sample and component_sample, for a vector. */
WIDE_INLINE Wide sample_range(const RandomNumber *number, WideBits key, uint32_t index) {
    if (number->count > 1) return sample_each_lane(number, SAMPLE_NUMBER, key, index);
    if (number->count == 0) return WIDE_ZERO;
    if (number->least == number->most) return wide_splat((float)number->least);
    const NumberOption *range = number->options;
    return (float)range->low +
           (float)(range->high - range->low) * wide_random_share(key, index + 1);
}

WIDE_INLINE Wide sample_component(const RandomTuple *tuple, uint32_t component, WideBits key,
                                  uint32_t index) {
    if (tuple->count > 1) return sample_each_lane(tuple, (int)component, key, index);
    if (tuple->count == 0) return WIDE_ZERO;
    return sample_range(&tuple->options->component[component], key,
                        component_index(tuple->options, component, index));
}

WIDE_INLINE WideBits sample_key(const Newborn *newborn, const AttributeRule *rule) {
    return newborn->plan->per_cycle & rule->per_cycle ? newborn->cycle_key : newborn->key;
}

WIDE_INLINE Wide sample_clamp(Wide value, const AttributeRule *rule) {
    if (rule->clamp != CLAMP_NONE) value = wide_max(value, WIDE_ZERO);
    return rule->clamp == CLAMP_0_TO_1 ? wide_min(value, WIDE_ONE) : value;
}

/* An attribute of FORM_NUMBER. */
WIDE_INLINE Wide sample_number(const Newborn *newborn, Attribute attribute) {
    const AttributeRule *rule = &attribute_rules[attribute];
    const RandomNumber *number = attribute_field(&newborn->plan->attributes, attribute);
    return sample_clamp(sample_range(number, sample_key(newborn, rule), slot_index(rule->slot)),
                        rule);
}

/* One component of an attribute of FORM_VECTOR or FORM_COLOR. */
WIDE_INLINE Wide sample_tuple(const Newborn *newborn, Attribute attribute, uint32_t component) {
    const AttributeRule *rule = &attribute_rules[attribute];
    const RandomTuple *tuple = attribute_field(&newborn->plan->attributes, attribute);
    return sample_clamp(
        sample_component(tuple, component, sample_key(newborn, rule), slot_index(rule->slot)),
        rule);
}

WIDE_INLINE Wide3 sample_vector(const Newborn *newborn, Attribute attribute) {
    return (Wide3){sample_tuple(newborn, attribute, 0), sample_tuple(newborn, attribute, 1),
                   sample_tuple(newborn, attribute, 2)};
}

WIDE_INLINE Wide sample_track(const Newborn *newborn, const Track *track, const AttributeRule *rule,
                              bool is_end) {
    const WideBits key = sample_key(newborn, rule);
    const uint32_t end_index = slot_index(rule->end_slot);
    Wide value = sample_range(&track->start, key, slot_index(rule->slot));
    if (is_end) {
        value = track->end.count > 0 ? sample_range(&track->end, key, end_index)
                                     : value + sample_range(&track->change, key, end_index);
    }
    return curve_scale(sample_clamp(value, rule), track->over_cycle, newborn->phase);
}

WIDE_INLINE Wide sample_color_track(const Newborn *newborn, const ColorTrack *track,
                                    const AttributeRule *rule, uint32_t part) {
    const uint32_t channel = part % 4;
    const uint32_t index = slot_index(part < 4 ? rule->slot : rule->end_slot);
    const RandomTuple *tuple = part < 4 ? &track->start : &track->end;
    Wide value =
        sample_clamp(sample_component(tuple, channel, sample_key(newborn, rule), index), rule);
    if (track->over_cycle) {
        value *= curve_channel(track->over_cycle, curve_locate(track->over_cycle, newborn->phase),
                               channel);
    }
    return channel < 3 ? value * newborn->tint[channel] : value;
}

/* Column number `part` of an attribute of any form. */
WIDE_CALLED Wide sample_column(const Newborn *newborn, Attribute attribute, uint32_t part) {
    const AttributeRule *rule = &attribute_rules[attribute];
    const void *field = attribute_field(&newborn->plan->attributes, attribute);
    switch (rule->form) {
    case FORM_NUMBER: return sample_number(newborn, attribute);
    case FORM_WHOLE_NUMBER:
        return sample_clamp(sample_each_lane(field, SAMPLE_WHOLE_NUMBER, sample_key(newborn, rule),
                                             slot_index(rule->slot)),
                            rule);
    case FORM_TRACK: return sample_track(newborn, field, rule, part == 1);
    case FORM_VECTOR:
    case FORM_COLOR: return sample_tuple(newborn, attribute, part);
    case FORM_COLOR_TRACK: return sample_color_track(newborn, field, rule, part);
    }
    return WIDE_ZERO;
}

WIDE_INLINE Wide sample_life(const Newborn *newborn) {
    const EmitterPlan *plan = newborn->plan;
    const Wide drawn = plan->attributes.decay.count > 0
                           ? 1.0F / sample_number(newborn, ATTRIBUTE_DECAY)
                           : sample_number(newborn, ATTRIBUTE_LIFE);
    const Wide life = curve_scale(drawn, plan->timing.life_over_cycle, newborn->phase);
    return wide_select(wide_less(WIDE_ZERO, life), life, wide_splat(STILLBORN));
}

/* A vector attribute at length 1, in the xy plane if `is_2d`, or `fallback` where it is zero. */
WIDE_CALLED Wide3 sample_direction(const Newborn *newborn, Attribute attribute, bool is_2d,
                                   Wide3 fallback) {
    Wide3 direction = sample_vector(newborn, attribute);
    if (is_2d) direction.z = WIDE_ZERO;
    return wide3_unit(direction, fallback);
}

WIDE_INLINE Wide3 sample_axis(const Newborn *newborn) {
    return sample_direction(newborn, ATTRIBUTE_AXIS, newborn->plan->is_2d, wide3_make(0, 1, 0));
}

/* What a sprite lies across, or where a mesh's y axis points before anything else aims it. */
WIDE_INLINE Wide3 sample_normal(const Newborn *newborn) {
    const LookPlan *look = &newborn->plan->look;
    if (look->normal_source != NORMAL_GIVEN) return newborn->normal;
    const Wide3 own = plan_keeps_axes(newborn->plan) ? wide3_make(0, 1, 0) : wide3_make(0, 0, 1);
    return look->facing == FACING_NORMAL ? sample_direction(newborn, ATTRIBUTE_NORMAL, false, own)
                                         : own;
}

/* The x axis of a mesh with that y axis. */
WIDE_INLINE Wide3 sample_tangent(Wide3 normal) {
    return wide3_carry(wide3_make(1, 0, 0), wide3_make(0, 1, 0), normal);
}

WIDE_INLINE Wide3 sample_trail_normal(const Newborn *newborn) {
    return sample_direction(newborn, ATTRIBUTE_TRAIL_NORMAL, false, wide3_make(0, 0, 1));
}

#endif
