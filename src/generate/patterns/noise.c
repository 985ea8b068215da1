/* Each point of a lattice has a random slope, which fades with distance. Perlin's noise has one
 * point to a feature, and shows its lattice, since it is 0 at every point. This has three along
 * each axis, with fades that overlap so far that no place differs from another. The fade is a
 * product of one for each axis, so an octave is spread along rows first, and then down columns. */
#define WIDE_LANES 4

#include "generate/patterns/noise.h"

#include "base/geometry.h"
#include "base/limits.h"
#include "base/random.h"

enum {
    POINTS_PER_FEATURE = 3,
    REACH = 3, /* of a point's fade, in points */
    TAPS = 2 * REACH,
    LEAST_TEXELS_PER_FEATURE = 4,
    LONGEST_LATTICE_ROW = LIMIT_PATTERN_SIDE / LEAST_TEXELS_PER_FEATURE * POINTS_PER_FEATURE,
    HISTOGRAM_BINS = 256
};

/* How the points from `first` on reach one texel, along one axis. */
typedef struct Taps {
    uint32_t first;
    float fades[TAPS];
    float ramps[TAPS]; /* the fade times the distance */
} Taps;

/* A row of the lattice, spread over a row of texels: its height there, and its slope along v. */
typedef struct SpreadRow {
    float heights[LIMIT_PATTERN_SIDE], slopes[LIMIT_PATTERN_SIDE];
} SpreadRow;

typedef struct Octave {
    uint32_t width, height; /* in texels */
    uint32_t columns, rows; /* of the lattice */
    uint32_t key;
    float amplitude;
    Taps across[LIMIT_PATTERN_SIDE];
    float gradients[LONGEST_LATTICE_ROW + TAPS][2]; /* of one row, running on past the seam */
    SpreadRow spread[TAPS];                         /* the latest rows, as a ring */
} Octave;

uint32_t noise_octaves(const Pattern *pattern) {
    const uint32_t *frequency = pattern->frequency;
    const uint32_t highest = frequency[0] > frequency[1] ? frequency[0] : frequency[1];
    uint32_t octaves = 1;
    while (octaves < pattern->detail &&
           highest << octaves <= LIMIT_PATTERN_SIDE / LEAST_TEXELS_PER_FEATURE)
        octaves++;
    return octaves;
}

static Taps taps_at(uint32_t texel, uint32_t texels, uint32_t points) {
    const double place = (texel + 0.5) * points / texels;
    Taps taps = {.first = (uint32_t)place};
    for (int i = 0; i < TAPS; i++) {
        const double distance = place - taps.first + (REACH - 1 - i);
        const double bell = 1 - distance * distance / (REACH * REACH), cube = bell * bell * bell;
        /* The seventh power is close to a Gaussian, whose product over two axes is round. */
        taps.fades[i] = (float)(cube * cube * bell);
        taps.ramps[i] = taps.fades[i] * (float)distance;
    }
    return taps;
}

static void draw_gradients(Octave *octave, uint32_t row) {
    const uint32_t key = (uint32_t)hash_combine(octave->key, row % octave->rows);
    for (uint32_t i = 0; i < octave->columns; i++) {
        for (uint32_t axis = 0; axis < 2; axis++)
            octave->gradients[i][axis] =
                octave->amplitude * (random_share(key, 2 * i + axis) - 0.5F);
    }
    for (uint32_t i = 0; i < TAPS; i++)
        memcpy(octave->gradients[octave->columns + i], octave->gradients[i], sizeof(float[2]));
}

static void spread_row(Octave *octave, uint32_t row) {
    draw_gradients(octave, row);
    SpreadRow *spread = &octave->spread[row % TAPS];
    for (uint32_t x = 0; x < octave->width; x++) {
        const Taps *taps = &octave->across[x];
        float height = 0, slope = 0;
#pragma GCC unroll 6
        for (size_t i = 0; i < TAPS; i++) {
            height += octave->gradients[taps->first + i][0] * taps->ramps[i];
            slope += octave->gradients[taps->first + i][1] * taps->fades[i];
        }
        spread->heights[x] = height;
        spread->slopes[x] = slope;
    }
}

static void add_row(const Octave *octave, Taps taps, float *values) {
    const SpreadRow *rows[TAPS];
    for (uint32_t i = 0; i < TAPS; i++) rows[i] = &octave->spread[(taps.first + i) % TAPS];
    for (size_t x = 0; x < octave->width; x += WIDE_LANES) {
        Wide sum = wide_load(values + x);
#pragma GCC unroll 6
        for (int i = 0; i < TAPS; i++) {
            sum += wide_load(rows[i]->heights + x) * taps.fades[i] +
                   wide_load(rows[i]->slopes + x) * taps.ramps[i];
        }
        wide_store(values + x, sum);
    }
}

static void add_octave(Octave *octave, float *values) {
    for (uint32_t x = 0; x < octave->width; x++)
        octave->across[x] = taps_at(x, octave->width, octave->columns);
    uint32_t rows_spread = 0;
    for (uint32_t y = 0; y < octave->height; y++) {
        const Taps taps = taps_at(y, octave->height, octave->rows);
        while (rows_spread < taps.first + TAPS) spread_row(octave, rows_spread++);
        add_row(octave, taps, values + (size_t)y * octave->width);
    }
}

/* Scales the values to run from 0 to just below HISTOGRAM_BINS. */
static void stretch_over_bins(float *values, size_t count) {
    Wide lows = wide_load(values), highs = lows;
    for (size_t i = 0; i < count; i += WIDE_LANES) {
        lows = wide_min(lows, wide_load(values + i));
        highs = wide_max(highs, wide_load(values + i));
    }
    double low = lows[0], high = highs[0];
    for (int lane = 1; lane < WIDE_LANES; lane++) {
        low = smaller(low, lows[lane]);
        high = larger(high, highs[lane]);
    }
    const float scale = (float)((HISTOGRAM_BINS - 0.01) / larger(high - low, LIMIT_TINY));
    for (size_t i = 0; i < count; i += WIDE_LANES)
        wide_store(values + i, (wide_load(values + i) - (float)low) * scale);
}

/* Replaces each value by the share of the values that lie below it. */
static void equalise(float *values, size_t count) {
    stretch_over_bins(values, count);
    uint32_t counts[HISTOGRAM_BINS] = {0}, total = 0;
    for (size_t i = 0; i < count; i++) counts[(int)values[i]]++;
    float below[HISTOGRAM_BINS + 1] = {0};
    for (int bin = 0; bin < HISTOGRAM_BINS; bin++) {
        total += counts[bin];
        below[bin + 1] = (float)total / (float)count;
    }
    for (size_t i = 0; i < count; i++) {
        const int bin = (int)values[i];
        values[i] = below[bin] + (below[bin + 1] - below[bin]) * (values[i] - (float)bin);
    }
}

bool noise_paint(const Pattern *pattern, const mote_allocator *allocator, float *values) {
    Octave *octave = memory_allocate(allocator, 1, sizeof *octave);
    if (!octave) return false;
    octave->width = pattern->described.width;
    octave->height = pattern->described.height;
    const size_t count = (size_t)octave->width * octave->height;
    memset(values, 0, count * sizeof *values);
    for (uint32_t i = 0; i < noise_octaves(pattern); i++) {
        octave->columns = POINTS_PER_FEATURE * pattern->frequency[0] << i;
        octave->rows = POINTS_PER_FEATURE * pattern->frequency[1] << i;
        octave->key = (uint32_t)hash_combine(hash_combine(0, pattern->seed), i);
        octave->amplitude = 1 / (float)(1U << i);
        add_octave(octave, values);
    }
    memory_release(allocator, octave);
    equalise(values, count);
    return true;
}
