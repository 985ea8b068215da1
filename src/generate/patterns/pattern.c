#include "generate/patterns/pattern.h"

#include "base/limits.h"
#include "base/random.h"
#include "generate/patterns/cells.h"
#include "generate/patterns/lettering.h"
#include "generate/patterns/noise.h"
#include "generate/patterns/thickening.h"

enum {
    TEXELS_PER_FEATURE = 8, /* of noise's finest octave */
    TEXELS_PER_CELL = 48,
    /* A few features are usually shown large, with sharp edges cut from them. So they get more
     * texels, up to this many along a side. */
    SMOOTH_SIDE = 512,
    SMOOTH_TEXELS_PER_FEATURE = 32,
    LEAST_SIDE = 256
};

/* A power of two, so that each mipmap tiles too. */
static unsigned tiling_side(uint32_t least) {
    unsigned side = LEAST_SIDE;
    while (side < least && side < LIMIT_PATTERN_SIDE) side *= 2;
    return side;
}

static unsigned noise_side(uint32_t features) {
    if (features * SMOOTH_TEXELS_PER_FEATURE <= LEAST_SIDE) return LEAST_SIDE;
    const unsigned side = tiling_side(features * TEXELS_PER_FEATURE);
    return side > SMOOTH_SIDE ? side : SMOOTH_SIDE;
}

static unsigned cells_side(uint32_t cells) {
    const unsigned side = tiling_side(cells * TEXELS_PER_CELL);
    return side > SMOOTH_SIDE ? side : SMOOTH_SIDE;
}

static uint64_t hash_frequency(const Pattern *pattern) {
    const uint64_t hash = hash_combine(0, pattern->type);
    return hash_combine(hash_combine(hash, pattern->frequency[0]), pattern->frequency[1]);
}

static mote_pattern describe_noise(const Pattern *pattern) {
    const uint32_t octaves = noise_octaves(pattern);
    return (mote_pattern){
        .id = hash_combine(hash_combine(hash_frequency(pattern), octaves), pattern->seed),
        .width = noise_side(pattern->frequency[0] << (octaves - 1)),
        .height = noise_side(pattern->frequency[1] << (octaves - 1))};
}

static mote_pattern describe_cells(const Pattern *pattern) {
    uint64_t id = hash_number(hash_frequency(pattern), pattern->variation);
    id = hash_number(id, pattern->has_plates ? pattern->gap : -1);
    if (pattern->type == PATTERN_CELLS || pattern->variation != 0)
        id = hash_combine(id, pattern->seed);
    return (mote_pattern){id, cells_side(pattern->frequency[0]), cells_side(pattern->frequency[1])};
}

static mote_pattern describe_text(const char *text) {
    mote_pattern described = lettering_measure(text);
    described.id = hash_text(hash_combine(0, PATTERN_TEXT), text);
    return described;
}

static unsigned divide_up(unsigned count, unsigned by) {
    return count / by + (count % by != 0);
}

/* The side of the square of a bitmap's pixels that makes one texel. */
static unsigned bitmap_reduction(const mote_bitmap *bitmap) {
    const unsigned side = bitmap->width > bitmap->height ? bitmap->width : bitmap->height;
    return side > LIMIT_PATTERN_SIDE ? divide_up(side, LIMIT_PATTERN_SIDE) : 1;
}

static mote_pattern describe_bitmap(const mote_bitmap *bitmap) {
    uint64_t id = hash_combine(hash_combine(0, PATTERN_BITMAP), bitmap->width);
    id = hash_combine(id, bitmap->height);
    const size_t count = (size_t)bitmap->width * bitmap->height;
    for (size_t start = 0; start < count; start += sizeof id) {
        uint64_t word = 0;
        for (size_t i = start; i < count && i < start + sizeof id; i++)
            word = word << 8 | bitmap->values[i];
        id = hash_combine(id, word);
    }
    const unsigned reduction = bitmap_reduction(bitmap);
    return (mote_pattern){id, divide_up(bitmap->width, reduction),
                          divide_up(bitmap->height, reduction)};
}

static void paint_bitmap(const Pattern *pattern, float *values) {
    const mote_bitmap *bitmap = &pattern->bitmap;
    const unsigned reduction = bitmap_reduction(bitmap);
    const size_t width = pattern->described.width, count = width * pattern->described.height;
    memset(values, 0, count * sizeof *values);
    for (unsigned y = 0; y < bitmap->height; y++) {
        const unsigned char *pixels = bitmap->values + (size_t)y * bitmap->width;
        float *row = values + y / reduction * width;
        for (unsigned x = 0; x < bitmap->width; x++) row[x / reduction] += (float)pixels[x];
    }
    const float full = 255 * (float)reduction * (float)reduction;
    for (size_t i = 0; i < count; i++) values[i] /= full;
}

static bool is_thickened(const Pattern *pattern) {
    return pattern_is_text(pattern) && pattern->thicken > 0;
}

void pattern_describe(Pattern *pattern) {
    switch (pattern->type) {
    case PATTERN_NOISE: pattern->described = describe_noise(pattern); break;
    case PATTERN_CELLS:
    case PATTERN_HEXAGONS: pattern->described = describe_cells(pattern); break;
    case PATTERN_TEXT: pattern->described = describe_text(pattern->text); break;
    case PATTERN_BITMAP: pattern->described = describe_bitmap(&pattern->bitmap); break;
    }
    if (is_thickened(pattern))
        pattern->described.id = hash_number(pattern->described.id, pattern->thicken);
}

mote_status mote_pattern_paint(const mote_pattern *pattern, const mote_allocator *allocator,
                               float *values) {
    if (!pattern || !values) return MOTE_ERROR_ARGUMENT;
    const Pattern *recipe = (const Pattern *)pattern;
    const mote_allocator scratch = allocator ? *allocator : (mote_allocator){0};
    bool had_memory = true;
    switch (recipe->type) {
    case PATTERN_NOISE: had_memory = noise_paint(recipe, &scratch, values); break;
    case PATTERN_CELLS:
    case PATTERN_HEXAGONS: cells_paint(recipe, values); break;
    case PATTERN_TEXT: lettering_paint(recipe->text, values); break;
    case PATTERN_BITMAP: paint_bitmap(recipe, values); break;
    }
    if (is_thickened(recipe))
        had_memory = thickening_apply(pattern, recipe->thicken, &scratch, values);
    return had_memory ? MOTE_OK : MOTE_ERROR_MEMORY;
}
