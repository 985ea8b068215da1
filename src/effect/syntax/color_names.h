/* The named colours of CSS. */
#ifndef MOTE_EFFECT_SYNTAX_COLOR_NAMES_H
#define MOTE_EFFECT_SYNTAX_COLOR_NAMES_H

#include "effect/text/source.h"

/* Gives red, green, blue and alpha from 0 to 1. False if there is no such name, in any case. */
bool color_names_find(Span name, double color[4]);

/* The name that is spelt most like it, or NULL if none is close. */
const char *color_names_nearest(Span name);

#endif
