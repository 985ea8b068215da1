/* Finds what is written out in a value that also has expressions. Only that is ever changed. */
#ifndef MOTE_APP_PLAYER_INSPECTOR_LITERALS_H
#define MOTE_APP_PLAYER_INSPECTOR_LITERALS_H

#include "app/player/files/snapshot.h"

/* The colour that is written at just this place in a value, or NULL. */
const ColorPart *literal_color(const IndexValue *value, Span text);

/* Whether the value of a curve's or a gradient's key is a plain number or colour. */
bool literal_key(const IndexValue *curve, size_t index);

/* Whether it is a valid curve or gradient in which no key's position is an expression. */
bool literal_positions(NamedValue named);

/* A value's swatches are its keys if it is a gradient, the whole of it if it has an expression, and
 * else its colours. One stands for a colour of that value, or of a parameter that it only names. */
typedef struct SwatchColor {
    NamedValue named;
    size_t part; /* among the colours of `named` */
} SwatchColor;

/* False if the value has no such swatch, or its colour is worked out. */
bool literal_swatch(const Snapshot *snapshot, NamedValue named, size_t swatch, SwatchColor *color);

/* Whether a parameter is one colour that its file writes out, and that nothing overrides. */
bool literal_parameter(const Snapshot *snapshot, const IndexParameter *parameter);

static inline const ColorPart *swatch_part(SwatchColor color) {
    return &color.named.value->colors[color.part];
}

#endif
