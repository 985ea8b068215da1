#include "plan/look_table.h"

/* With no value beyond this, 255 times one still fits the integer that it is rounded to. */
#define LARGEST_VALUE 1e6

/* A base this many times a channel's peak cancels to an error of about 1e-5 of that peak. */
#define STEEPEST 100

/* One channel of a curve, which may be absent. */
typedef struct CurveChannel {
    const Curve *curve;
    unsigned channel;
} CurveChannel;

static bool is_straight(const Curve *curve) {
    return !curve || (curve->terms < CURVE_TERMS && !curve->is_repeated);
}

/* Returns a bit for each channel that must be left apart, and gives those no curve. */
static uint32_t find_curves(const Attributes *attributes, CurveChannel *curves) {
    const Curve *tint = attributes->color.over_life, *fade = attributes->alpha.over_life;
    const bool tint_fades = tint && tint->has_alpha, color_ends = attributes->color.end.count > 0;
    curves[LOOK_SIZE] = (CurveChannel){attributes->size.over_life, 0};
    for (unsigned i = 0; i < 3; i++) curves[LOOK_RED + i] = (CurveChannel){tint, i};
    curves[LOOK_ALPHA] = tint_fades ? (CurveChannel){tint, 3} : (CurveChannel){fade, 0};
    const bool has_more[LOOK_CHANNELS] = {
        track_has_end(&attributes->size), color_ends, color_ends, color_ends,
        color_ends || track_has_end(&attributes->alpha) || (tint_fades && fade)};
    uint32_t apart = 0;
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        if (!has_more[i] && is_straight(curves[i].curve)) continue;
        curves[i].curve = NULL;
        apart |= 1U << i;
    }
    return apart;
}

/* The straight piece of a curve that holds some place, drawn back to 0. */
typedef struct Line {
    double base, slope, end;
} Line;

static Line line_from(CurveChannel source, double start) {
    if (!source.curve) return (Line){1, 0, INFINITY};
    const float *starts = source.curve->starts, *const *terms =
                                                    source.curve->tables[source.channel];
    size_t piece = 0;
    while (starts[piece + 1] <= start) piece++;
    return (Line){terms[0][piece] - (double)terms[1][piece] * starts[piece], terms[1][piece],
                  starts[piece + 1]};
}

/* Adds the piece that begins at `start`, and returns where it ends: INFINITY for the last. */
static double add_piece(LookTable *table, const CurveChannel *curves, const double *scales,
                        double start) {
    double end = INFINITY;
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        const Line line = line_from(curves[i], start);
        table->bases[i][table->count] = narrow(scales[i] * line.base);
        table->slopes[i][table->count] = narrow(scales[i] * line.slope);
        end = smaller(line.end, end);
    }
    table->starts[table->count++] = (float)start;
    return end;
}

static double peak_of(const LookTable *table, LookChannel channel) {
    double peak = 0;
    for (uint32_t piece = 0; piece < table->count; piece++) {
        const double base = table->bases[channel][piece], slope = table->slopes[channel][piece];
        const double end = piece + 1 < table->count ? table->starts[piece + 1] : 1;
        peak = larger(larger(fabs(base + slope * table->starts[piece]), fabs(base + slope * end)),
                      peak);
    }
    return peak;
}

static bool is_moderate(const LookTable *table, LookChannel channel) {
    const double peak = peak_of(table, channel);
    for (uint32_t piece = 0; piece < table->count; piece++) {
        if (fabsf(table->bases[channel][piece]) > STEEPEST * peak) return false;
    }
    return peak <= LARGEST_VALUE;
}

static void find_hinge(LookTable *table) {
    const uint32_t last = table->count - 1;
    table->is_hinged = last <= 1;
    table->hinge = table->starts[last];
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        const double peak = peak_of(table, i), first_slope = table->slopes[i][0],
                     bend = table->slopes[i][last] - first_slope;
        const double jump =
            (double)table->bases[i][last] - table->bases[i][0] + bend * table->hinge;
        table->bends[i] = (float)bend;
        table->is_hinged &= fabs(jump) <= 1e-6 * peak && fabs(first_slope) <= STEEPEST * peak;
    }
}

void look_table_build(LookTable *table, const Attributes *attributes, const ColumnLayout *layout,
                      bool has_fine_alpha) {
    *table = (LookTable){.left_out = look_factors_stored(layout)};
    CurveChannel curves[LOOK_CHANNELS];
    table->apart = find_curves(attributes, curves);
    double scales[LOOK_CHANNELS] = {1, 255, 255, 255, has_fine_alpha ? 1 : 255}, start = 0;
    for (int i = 0; i < LOOK_FACTORS; i++) {
        if (!(table->left_out >> i & 1) && !(table->apart >> look_factors[i].channel & 1))
            scales[look_factors[i].channel] *= layout->uniform[look_factors[i].column];
    }
    for (int piece = 0; piece < MOST_LOOK_PIECES; piece++) table->starts[piece] = INFINITY;
    while (isfinite(start) && table->count < MOST_LOOK_PIECES)
        start = add_piece(table, curves, scales, start);
    bool fits = isinf(start);
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) fits &= is_moderate(table, i);
    find_hinge(table);
    if (!fits) table->count = table->apart = 0;
}
