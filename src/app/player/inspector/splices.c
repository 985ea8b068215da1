#include "app/player/inspector/splices.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "app/player/canvas/text.h"
#include "app/player/inspector/literals.h"
#include "effect/syntax/parser.h"

__attribute__((format(printf, 3, 4))) static void replace(Splices *splices, Span part,
                                                          const char *format, ...) {
    Splice *splice = &splices->list[splices->count++];
    splice->part = part;
    va_list values;
    va_start(values, format);
    vsnprintf(splice->text, sizeof splice->text, format, values);
    va_end(values);
}

static Span start_of(Span text) {
    return span_part(text, text.start, text.start);
}

/* Ten digits hide what rounding to a step leaves behind, and adding 0 turns -0 into 0. */
static Label number_text(double value) {
    return text_format("%.10g", value + 0.0);
}

static double thousandths(double value) {
    return round(value * 1000) / 1000;
}

void splices_number(Splices *splices, const NumberPart *number, double value) {
    if (value != number->value) replace(splices, number->text, "%s", number_text(value).text);
}

void splices_color(Splices *splices, const ColorPart *color, const double value[4]) {
    if (rgba_pack(value) != rgba_pack(color->value))
        replace(splices, color->text, "%s", color_spell(color->notation, value).text);
}

/* ---- Keys ---- */

/* A key with its position, if it has one. */
static Span whole_key(const CurvePart *key) {
    return span_part(key->text, key->position.start ? key->position.start : key->text.start,
                     key->text.end);
}

/* Gives each of these keys that has no position in the text the one that it has now. */
static void pin_keys(Splices *splices, const IndexValue *curve, size_t first, size_t end) {
    for (const CurvePart *key = curve->keys + first; key < curve->keys + end; key++) {
        if (!key->position.start)
            replace(splices, start_of(key->text), "%g: ", thousandths(key->key.at));
    }
}

void splices_move_key(Splices *splices, const IndexValue *curve, size_t index, CurveKey to) {
    const CurvePart *key = &curve->keys[index];
    const bool moves = to.at != key->key.at;
    if (moves) pin_keys(splices, curve, 0, index);
    if (moves && key->position.start)
        replace(splices, key->position, "%s", number_text(to.at).text);
    if (moves && !key->position.start)
        replace(splices, start_of(key->text), "%g: ", thousandths(to.at));
    if (literal_key(curve, index) && to.value[0] != key->key.value[0])
        replace(splices, key->text, "%s", number_text(to.value[0]).text);
    if (moves) pin_keys(splices, curve, index + 1, curve->key_count);
}

size_t splices_add_key(Splices *splices, const IndexValue *curve, CurveKey key) {
    size_t index = 0;
    while (index < curve->key_count && curve->keys[index].key.at <= key.at) index++;
    const size_t neighbour = index > 0 ? index - 1 : 0;
    const ColorPart *model = literal_color(curve, curve->keys[neighbour].text);
    const Phrase value = curve->curve->channels > 1
                             ? color_spell(model ? model->notation : NOTATION_HEX, key.value)
                             : phrase_number(key.value[0] + 0.0);
    const Span beside = whole_key(&curve->keys[neighbour]);
    pin_keys(splices, curve, 0, index);
    if (index > 0) {
        replace(splices, span_part(beside, beside.end, beside.end), ", %g: %s", key.at, value.text);
    } else {
        replace(splices, start_of(beside), "%g: %s, ", key.at, value.text);
    }
    pin_keys(splices, curve, index, curve->key_count);
    return index;
}

/* What lies between a key and the one before it. */
static Span gap_before(const IndexValue *curve, size_t index) {
    const Span key = whole_key(&curve->keys[index]);
    return span_part(key, curve->keys[index - 1].text.end, key.start);
}

/* A key goes with the gap on one side of it, but only with the comma of a gap that has a comment.
 * At either end of the value, that would leave the comment outside it. */
const char *splices_remove_key(Splices *splices, const IndexValue *curve, size_t index) {
    if (curve->key_count == 1) return "it is the only one";
    if (!literal_key(curve, index)) return "it is an expression";
    const bool is_first = index == 0, is_last = index + 1 == curve->key_count;
    const Span key = whole_key(&curve->keys[index]);
    Span gap = gap_before(curve, is_first ? 1 : index);
    if (!is_first && !is_last && span_find(gap, '\n') < gap.end) gap = gap_before(curve, index + 1);
    if (index_has_comment(gap) && (is_first || is_last)) return "a comment is in the way";
    if (index_has_comment(gap)) gap = span_part(gap, span_find(gap, ','), span_find(gap, ',') + 1);
    pin_keys(splices, curve, 0, index);
    replace(splices, gap.start < key.start ? gap : key, "%s", "");
    replace(splices, gap.start < key.start ? key : gap, "%s", "");
    pin_keys(splices, curve, index + 1, curve->key_count);
    return NULL;
}

/* ---- Commas ---- */

bool splices_space_commas(Splices *splices, Span value) {
    const Splices given = *splices;
    size_t room = COUNT_OF(given.list) - given.count;
    splices->count = 0;
    const char *at = value.start;
    for (size_t i = 0; i <= given.count; i++) {
        for (; at < (i < given.count ? given.list[i].part.start : value.end); at++) {
            if (*at != ',' || room == 0 || isspace((unsigned char)at[1])) continue;
            replace(splices, span_part(value, at, at + 1), ", ");
            room--;
        }
        if (i == given.count) break;
        splices->list[splices->count++] = given.list[i];
        at = given.list[i].part.end;
    }
    return splices->count > given.count;
}
