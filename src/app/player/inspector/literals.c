#include "app/player/inspector/literals.h"

static bool is_same_place(Span one, Span other) {
    return one.start == other.start && one.end == other.end;
}

const ColorPart *literal_color(const IndexValue *value, Span text) {
    for (size_t i = 0; i < value->color_count; i++) {
        if (is_same_place(value->colors[i].text, text)) return &value->colors[i];
    }
    return NULL;
}

static bool is_number(const IndexValue *value, Span text) {
    for (size_t i = 0; i < value->number_count; i++) {
        if (is_same_place(value->numbers[i].text, text)) return true;
    }
    return false;
}

bool literal_key(const IndexValue *curve, size_t index) {
    const Span text = curve->keys[index].text;
    return !curve->has_expression || is_number(curve, text) || literal_color(curve, text);
}

bool literal_positions(NamedValue named) {
    const IndexValue *curve = named.value;
    if (!named.row || (named.row->kind != KIND_CURVE && named.row->kind != KIND_GRADIENT))
        return false;
    for (size_t i = 0; curve->has_expression && i < curve->key_count; i++) {
        const Span position = curve->keys[i].position;
        if (position.start && !is_number(curve, position)) return false;
    }
    return curve->curve && curve->key_count > 0;
}

/* One with a range has sliders, and one that an include or --set gives no longer has its own
 * colour. */
bool literal_parameter(const Snapshot *snapshot, const IndexParameter *parameter) {
    const IndexValue *value = &parameter->value;
    if (!parameter->is_valid || parameter->range_text.start) return false;
    const ColorPart *color = literal_color(value, value->text);
    if (!color || parameter->quantity.count != QUANTITY_COLOR) return false;
    for (int i = 0; i < QUANTITY_COLOR; i++) {
        if (color->value[i] != parameter->quantity.value[i]) return false;
    }
    return snapshot_bytes(snapshot, named_parameter(parameter).id).data != NULL;
}

/* A use's place leaves out the `$`. */
static bool find_parameter(const Snapshot *snapshot, Span text, SwatchColor *color) {
    const EffectIndex *index = snapshot->index;
    for (const IndexUse *use = index->uses; use < index->uses + index->use_count; use++) {
        if (!use->parameter || use->text.end != text.end || use->text.start - 1 != text.start)
            continue;
        *color = (SwatchColor){named_parameter(use->parameter), 0};
        return literal_parameter(snapshot, use->parameter);
    }
    return false;
}

bool literal_swatch(const Snapshot *snapshot, NamedValue named, size_t swatch, SwatchColor *color) {
    const IndexValue *value = named.value;
    const bool is_gradient = named.row && named.row->kind == KIND_GRADIENT;
    const size_t count = is_gradient             ? value->key_count
                         : value->has_expression ? 1
                                                 : value->color_count;
    if (swatch >= count) return false;
    const Span text = is_gradient             ? value->keys[swatch].text
                      : value->has_expression ? value->text
                                              : value->colors[swatch].text;
    const ColorPart *part = literal_color(value, text);
    if (!part) return find_parameter(snapshot, text, color);
    *color = (SwatchColor){named, (size_t)(part - value->colors)};
    return true;
}
