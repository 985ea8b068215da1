#include "plan/attributes/columns.h"

#include <string.h>

static bool is_medium(Attribute attribute) {
    return attribute == ATTRIBUTE_GRAVITY || attribute == ATTRIBUTE_WIND ||
           attribute == ATTRIBUTE_DRAG;
}

static void list_sampled_columns(ColumnLayout *layout) {
    layout->sampled_count = 0;
    for (Attribute attribute = 0; attribute < (Attribute)KEPT_ATTRIBUTE_COUNT; attribute++) {
        for (uint32_t part = 0; part < attribute_rules[attribute].columns; part++) {
            if (!layout_stores(layout, attribute_columns[attribute] + part)) continue;
            layout->sampled[layout->sampled_count++] =
                (AttributePart){(uint8_t)attribute, (uint8_t)part};
            layout->stores_medium |= is_medium(attribute);
        }
    }
}

void layout_add(ColumnLayout *layout, Column first, uint32_t count) {
    for (Column column = first; column < first + count; column++) layout->offset[column] = 0;
    uint32_t named = 0;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (!layout_stores(layout, column)) continue;
        layout->offset[column] = (int32_t)(named++ * layout->stride);
        layout->stores_directions |= column >= COLUMN_CENTRE && column < COLUMN_NORMAL;
    }
    layout->follower_offset = named * layout->stride;
    layout->trail_offset = (named + layout->follower_columns) * layout->stride;
    layout->columns = named + layout->follower_columns + 3 * layout->trail_points;
    list_sampled_columns(layout);
}

/* Whether a new uniform value for a column must leave the living particles as they are. */
static bool keeps_birth_value(Column column) {
    if (column <= COLUMN_BEFORE_ATTRIBUTES) return true;
    Attribute attribute = (Attribute)(KEPT_ATTRIBUTE_COUNT - 1);
    while (attribute_columns[attribute] > column) attribute--;
    return attribute_rules[attribute].keeps_birth_value;
}

void layout_add_inherited(ColumnLayout *layout, const ColumnLayout *old) {
    layout->capacity = old->capacity;
    layout->stride = old->stride;
    layout->is_inherited = true;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const bool differs = layout->uniform[column] != old->uniform[column];
        if (layout_stores(old, column) || (differs && keeps_birth_value(column)))
            layout->offset[column] = 0;
    }
    /* The kernels take a position as a whole. */
    bool stores_position = false;
    for (Column column = COLUMN_POSITION; column < COLUMN_VELOCITY; column++)
        stores_position |= layout_stores(layout, column);
    layout_add(layout, COLUMN_POSITION, stores_position ? 3 : 0);
}

bool layout_stores_alike(const ColumnLayout *a, const ColumnLayout *b) {
    return a->capacity == b->capacity && a->trail_points == b->trail_points &&
           a->trail_ticks == b->trail_ticks && memcmp(a->offset, b->offset, sizeof a->offset) == 0;
}

/* Whether the layout stores each of these columns whose uniform value the other changes. */
static bool stores_what_differs(const ColumnLayout *layout, const ColumnLayout *other, Column first,
                                uint32_t count) {
    const void *values = &layout->uniform[first], *others = &other->uniform[first];
    if (memcmp(values, others, count * sizeof(float)) == 0) return true;
    for (Column column = first; column < first + count; column++) {
        if (layout->uniform[column] != other->uniform[column] && !layout_stores(layout, column))
            return false;
    }
    return true;
}

bool layout_takes_uniforms(const ColumnLayout *layout, const ColumnLayout *other) {
#pragma GCC unroll 64
    for (Attribute attribute = 0; attribute < (Attribute)KEPT_ATTRIBUTE_COUNT; attribute++) {
        const AttributeRule *rule = &attribute_rules[attribute];
        if (rule->keeps_birth_value &&
            !stores_what_differs(layout, other, attribute_columns[attribute], rule->columns))
            return false;
    }
    return stores_what_differs(layout, other, 0, COLUMN_BEFORE_ATTRIBUTES + 1) &&
           (layout_is_stepped(layout) || !layout_medium_differs(layout, other));
}

bool layout_medium_differs(const ColumnLayout *a, const ColumnLayout *b) {
    bool differs = false;
#pragma GCC unroll 64
    for (Attribute attribute = 0; attribute < (Attribute)KEPT_ATTRIBUTE_COUNT; attribute++) {
        const Column first = attribute_columns[attribute];
        for (uint32_t i = 0; is_medium(attribute) && i < attribute_rules[attribute].columns; i++)
            differs |= a->uniform[first + i] != b->uniform[first + i];
    }
    return differs;
}

uint32_t layout_trail_offset(const ColumnLayout *layout, int64_t point) {
    return layout->trail_offset +
           3 * layout->stride * (uint32_t)floor_remainder(point, layout->trail_points);
}
