/* Generated textures. A Pattern is only a recipe, until mote_pattern_paint is called. */
#ifndef MOTE_GENERATE_PATTERNS_PATTERN_H
#define MOTE_GENERATE_PATTERNS_PATTERN_H

#include "base/memory.h"

typedef enum PatternType {
    PATTERN_NOISE,
    PATTERN_CELLS,
    PATTERN_HEXAGONS,
    PATTERN_TEXT,  /* in the built-in font */
    PATTERN_BITMAP /* a text that the host's decoder has drawn */
} PatternType;

/* The keys of a [texture] section that decide its pixels. */
typedef struct Pattern {
    mote_pattern described; /* first, so that the host's pointer to it is one to the Pattern */
    PatternType type;
    uint32_t frequency[2]; /* from 1; hexagons have an even number of rows */
    uint32_t detail;       /* from 1 */
    uint64_t seed;
    bool has_plates; /* `gap` was given */
    double gap, variation;
    const char *text; /* printable ASCII and newlines, with something to see */
    mote_bitmap bitmap;
    double thicken; /* of either kind of text */
} Pattern;

static inline bool pattern_is_text(const Pattern *pattern) {
    return pattern->type == PATTERN_TEXT || pattern->type == PATTERN_BITMAP;
}

/* Fills in `described` from the rest. No side is above LIMIT_PATTERN_SIDE. */
void pattern_describe(Pattern *pattern);

#endif
