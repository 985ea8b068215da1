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

/* False if some channel is not one straight curve times a value from birth. */
static bool find_curves(const Attributes *attributes, CurveChannel *curves) {
    const Curve *tint = attributes->color.over_life, *fade = attributes->alpha.over_life;
    const bool tint_fades = tint && tint->has_alpha;
    curves[LOOK_SIZE] = (CurveChannel){attributes->size.over_life, 0};
    for (unsigned i = 0; i < 3; i++) curves[LOOK_RED + i] = (CurveChannel){tint, i};
    curves[LOOK_ALPHA] = tint_fades ? (CurveChannel){tint, 3} : (CurveChannel){fade, 0};
    return !track_has_end(&attributes->size) && !track_has_end(&attributes->alpha) &&
           attributes->color.end.count == 0 && !(tint_fades && fade) &&
           is_straight(attributes->size.over_life) && is_straight(tint) && is_straight(fade);
}

/* The straight piece of a curve that holds some place, drawn back to 0. */
typedef struct Line {
    double base, slope, end;
} Line;

static inline Line line_from(CurveChannel source, double start) {
    if (!source.curve) return (Line){1, 0, INFINITY};
    const float *starts = source.curve->starts, *const *terms =
                                                    source.curve->tables[source.channel];
    size_t piece = 0;
    while (starts[piece + 1] <= start) piece++;
    return (Line){terms[0][piece] - (double)terms[1][piece] * starts[piece], terms[1][piece],
                  starts[piece + 1]};
}

/* Cuts the table at the keys of all its curves. False if that takes too many pieces. */
static bool cut_pieces(LookTable *table, const CurveChannel *curves) {
    static const LookChannel with_own_curve[] = {LOOK_SIZE, LOOK_RED, LOOK_ALPHA};
    double start = 0;
    for (int piece = 0; piece < MOST_LOOK_PIECES; piece++) table->starts[piece] = INFINITY;
    while (isfinite(start) && table->count < MOST_LOOK_PIECES) {
        double end = INFINITY;
        for (size_t i = 0; i < COUNT_OF(with_own_curve); i++)
            end = smaller(line_from(curves[with_own_curve[i]], start).end, end);
        table->starts[table->count++] = (float)start;
        start = end;
    }
    return isinf(start);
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

static bool is_moderate(const LookTable *table, LookChannel channel, double peak) {
    for (uint32_t piece = 0; piece < table->count; piece++) {
        if (fabsf(table->bases[channel][piece]) > STEEPEST * peak) return false;
    }
    return peak <= LARGEST_VALUE;
}

static void find_bend(LookTable *table, LookChannel channel, double peak) {
    const uint32_t last = table->count - 1;
    const double first_slope = table->slopes[channel][0],
                 bend = table->slopes[channel][last] - first_slope;
    const double jump =
        (double)table->bases[channel][last] - table->bases[channel][0] + bend * table->hinge;
    const bool hinges = fabs(jump) <= 1e-6 * peak && fabs(first_slope) <= STEEPEST * peak;
    table->bends[channel] = (float)bend;
    table->unhinged = (table->unhinged & ~(1U << channel)) | (uint32_t)!hinges << channel;
    table->is_hinged = last <= 1 && table->unhinged == 0;
}

/* Fills in one channel of a table that is cut. False if it does not fit. */
static bool fill_channel(LookTable *table, LookChannel channel, CurveChannel source,
                         const ColumnLayout *layout, double scale) {
    for (int i = 0; i < LOOK_FACTORS; i++) {
        if (look_factors[i].channel == channel && !(table->left_out >> i & 1))
            scale *= layout->uniform[look_factors[i].column];
    }
    for (uint32_t piece = 0; piece < table->count; piece++) {
        const Line line = line_from(source, table->starts[piece]);
        table->bases[channel][piece] = narrow(scale * line.base);
        table->slopes[channel][piece] = narrow(scale * line.slope);
    }
    const double peak = peak_of(table, channel);
    find_bend(table, channel, peak);
    return is_moderate(table, channel, peak);
}

void look_table_build(LookTable *table, const Attributes *attributes, const ColumnLayout *layout,
                      bool has_fine_alpha) {
    const double scales[LOOK_CHANNELS] = {1, 255, 255, 255, has_fine_alpha ? 1 : 255};
    const uint32_t left_out = look_factors_stored(layout);
    *table = (LookTable){.left_out = left_out};
    CurveChannel curves[LOOK_CHANNELS];
    if (!find_curves(attributes, curves)) return;
    bool fits = cut_pieces(table, curves);
    table->hinge = table->starts[table->count - 1];
    for (LookChannel i = 0; i < LOOK_CHANNELS && fits; i++)
        fits = fill_channel(table, i, curves[i], layout, scales[i]);
    if (!fits) *table = (LookTable){.left_out = left_out};
}

bool look_table_resize(LookTable *table, const Attributes *attributes, const ColumnLayout *layout) {
    return table->count > 0 &&
           fill_channel(table, LOOK_SIZE, (CurveChannel){attributes->size.over_life, 0}, layout, 1);
}
