/* Drawing a newborn particle's values from the model. */
#ifndef MOTE_PLAN_ATTRIBUTES_SAMPLING_H
#define MOTE_PLAN_ATTRIBUTES_SAMPLING_H

#include "base/random.h"
#include "plan/attributes/curves.h"

typedef struct Newborn {
    WideBits key, cycle_key;
    uint32_t per_cycle; /* the keys that are drawn with the second */
    Wide phase;         /* in the cycle */
    Wide tint[3];       /* the parent's colour, or white */
} Newborn;

WIDE_INLINE WideBits key_for(const Newborn *born, PerCycleKey name) {
    return born->per_cycle & name ? born->cycle_key : born->key;
}

WIDE_INLINE WideBits key_for_column(const Newborn *born, Column first) {
    if (first == COLUMN_SPEED) return key_for(born, PER_CYCLE_SPEED);
    if (first == COLUMN_ANGLE) return key_for(born, PER_CYCLE_ANGLE);
    return first == COLUMN_SIZE ? key_for(born, PER_CYCLE_SIZE) : born->key;
}

/* A choice is rare enough to be made lane by lane. `value` is a number, or a tuple if `component`
 * is not negative. */
WIDE_CALLED Wide draw_each_lane(const void *value, int component, bool is_whole, WideBits key,
                                int slot) {
    uint32_t keys[WIDE_LANES];
    float drawn[WIDE_LANES];
    memcpy(keys, &key, sizeof keys);
    for (int lane = 0; lane < WIDE_LANES; lane++) {
        if (component >= 0) {
            drawn[lane] = (float)component_draw(value, (uint32_t)component, keys[lane], slot);
        } else {
            drawn[lane] =
                (float)(is_whole ? whole_number_draw : number_draw)(value, keys[lane], slot);
        }
    }
    return wide_load(drawn);
}

WIDE_INLINE Wide draw_share(WideBits key, int slot) {
    return wide_random_share(key, (uint32_t)slot);
}

WIDE_INLINE Wide draw_number(const RandomNumber *number, WideBits key, int slot) {
    if (number->count > 1) return draw_each_lane(number, -1, false, key, slot);
    if (number->count == 0) return WIDE_ZERO;
    if (number->least == number->most) return wide_splat((float)number->least);
    const NumberOption *range = number->options;
    return (float)range->low + (float)(range->high - range->low) * draw_share(key, slot + 1);
}

WIDE_INLINE Wide draw_component(const RandomTuple *tuple, int component, WideBits key, int slot) {
    if (tuple->count > 1) return draw_each_lane(tuple, component, false, key, slot);
    if (tuple->count == 0) return WIDE_ZERO;
    const TupleOption *option = tuple->options;
    return draw_number(&option->component[component], key,
                       option->together ? slot : slot + 2 + 2 * component);
}

WIDE_INLINE Wide3 draw_vector(const RandomTuple *tuple, WideBits key, int slot) {
    return (Wide3){draw_component(tuple, 0, key, slot), draw_component(tuple, 1, key, slot),
                   draw_component(tuple, 2, key, slot)};
}

WIDE_INLINE Wide draw_track_part(const Track *source, const ColumnRule *rule, const Newborn *born,
                                 int slot) {
    const int end_slot = slot + SLOT_STEP;
    const WideBits key = key_for_column(born, (Column)(slot / SLOT_STEP));
    Wide value = draw_number(&source->start, key, slot);
    if (rule->part == 1) {
        value = source->end.count > 0 ? draw_number(&source->end, key, end_slot)
                                      : value + draw_number(&source->change, key, end_slot);
    }
    return scale_by(wide_clamp(value, rule->low, rule->high), source->over_cycle, born->phase);
}

WIDE_INLINE Wide draw_color_part(const ColorTrack *source, int part, const Newborn *born,
                                 int slot) {
    const int channel = part % 4;
    const WideBits key = key_for(born, PER_CYCLE_COLOR);
    const Wide drawn = part < 4 ? draw_component(&source->start, channel, key, slot)
                                : draw_component(&source->end, channel, key, slot + SLOT_STEP);
    Wide value = wide_clamp(drawn, 0, 1);
    if (source->over_cycle)
        value *= curve_channel(source->over_cycle, curve_locate(source->over_cycle, born->phase),
                               channel);
    return channel < 3 ? value * born->tint[channel] : value;
}

WIDE_CALLED Wide draw_column(const ModelEmitter *source, const Newborn *born, Column which) {
    const ColumnRule *rule = &column_rules[which];
    const void *field = rule_field(rule, source);
    const int slot = (int)(which - rule->part) * SLOT_STEP;
    switch (rule->kind) {
    case RULE_NUMBER: return wide_clamp(draw_number(field, born->key, slot), rule->low, rule->high);
    case RULE_WHOLE_NUMBER:
        return wide_clamp(draw_each_lane(field, -1, true, born->key, slot), rule->low, rule->high);
    case RULE_TRACK: return draw_track_part(field, rule, born, slot);
    case RULE_TUPLE:
        return wide_clamp(draw_component(field, (int)rule->part, born->key, slot), rule->low,
                          rule->high);
    case RULE_COLOR: return draw_color_part(field, (int)rule->part, born, slot);
    }
    return WIDE_ZERO;
}

WIDE_INLINE Wide draw_life(const ModelEmitter *source, const Newborn *born) {
    Wide life = draw_number(source->decay.count > 0 ? &source->decay : &source->life,
                            key_for(born, PER_CYCLE_LIFE), SLOT_LIFE);
    if (source->decay.count > 0) life = 1.0F / wide_max(life, WIDE_ZERO);
    life = scale_by(life, source->life_over_cycle, born->phase);
    return wide_select(wide_less(WIDE_ZERO, life), life, wide_splat(STILLBORN));
}

WIDE_CALLED Wide3 draw_direction(const RandomTuple *tuple, WideBits key, int slot, bool flat,
                                 Wide3 fallback) {
    Wide3 drawn = draw_vector(tuple, key, slot);
    if (flat) drawn.z = WIDE_ZERO;
    return wide3_unit(drawn, fallback);
}

WIDE_INLINE Wide3 draw_axis(const Plan *design, const Newborn *born) {
    return draw_direction(&design->model->axis, key_for(born, PER_CYCLE_AXIS), SLOT_AXIS,
                          design->flat, wide3_make(0, 1, 0));
}

WIDE_INLINE Wide3 draw_normal(const ModelEmitter *source, const Newborn *born) {
    return draw_direction(&source->normal, born->key, SLOT_NORMAL, false, wide3_make(0, 0, 1));
}

/* What discs lie across, and orbits turn about. */
WIDE_INLINE Wide3 turning_axis(const Plan *design, Wide3 axis) {
    return design->flat ? wide3_make(0, 0, 1) : axis;
}

#endif
