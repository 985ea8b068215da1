#include "plan/look_table.h"

#include "plan/attributes/values.h"

/* With no value beyond this, 255 times one still fits the integer that it is rounded to. */
#define LARGEST_VALUE 1e6

/* A base this many times a channel's peak cancels to an error of about 1e-5 of that peak. */
#define STEEPEST 100

/* One channel of a curve, which may be absent. */
typedef struct CurvePart {
    const Curve *shape;
    unsigned channel;
} CurvePart;

static bool is_straight(const Curve *shape) {
    return !shape || (shape->terms < CURVE_TERMS && !shape->is_repeated);
}

/* False if some channel is not one straight curve times a value from birth. */
static bool find_parts(const ModelEmitter *source, CurvePart *parts) {
    const Curve *tint = source->color.over_life, *fade = source->alpha.over_life;
    const bool tint_fades = tint && tint->has_alpha;
    parts[LOOK_SIZE] = (CurvePart){source->size.over_life, 0};
    for (unsigned i = 0; i < 3; i++) parts[LOOK_RED + i] = (CurvePart){tint, i};
    parts[LOOK_ALPHA] = tint_fades ? (CurvePart){tint, 3} : (CurvePart){fade, 0};
    return !track_has_end(&source->size) && !track_has_end(&source->alpha) &&
           source->color.end.count == 0 && !(tint_fades && fade) &&
           is_straight(source->size.over_life) && is_straight(tint) && is_straight(fade);
}

/* The straight piece of a curve that holds some place, drawn back to 0. */
typedef struct Line {
    double base, slope, end;
} Line;

static Line line_from(CurvePart part, double start) {
    if (!part.shape) return (Line){1, 0, INFINITY};
    const float *starts = part.shape->starts, *const *terms = part.shape->tables[part.channel];
    size_t piece = 0;
    while (starts[piece + 1] <= start) piece++;
    return (Line){terms[0][piece] - (double)terms[1][piece] * starts[piece], terms[1][piece],
                  starts[piece + 1]};
}

/* Adds the piece that begins at `start`, and returns where it ends: INFINITY for the last. */
static double add_piece(LookTable *table, const CurvePart *parts, const double *scales,
                        double start) {
    double end = INFINITY;
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) {
        const Line own = line_from(parts[i], start);
        table->bases[i][table->count] = narrow(scales[i] * own.base);
        table->slopes[i][table->count] = narrow(scales[i] * own.slope);
        end = smaller(own.end, end);
    }
    table->starts[table->count++] = (float)start;
    return end;
}

static double peak_of(const LookTable *table, LookChannel which) {
    double peak = 0;
    for (uint32_t piece = 0; piece < table->count; piece++) {
        const double base = table->bases[which][piece], slope = table->slopes[which][piece];
        const double end = piece + 1 < table->count ? table->starts[piece + 1] : 1;
        peak = larger(larger(fabs(base + slope * table->starts[piece]), fabs(base + slope * end)),
                      peak);
    }
    return peak;
}

static bool is_moderate(const LookTable *table, LookChannel which) {
    const double peak = peak_of(table, which);
    for (uint32_t piece = 0; piece < table->count; piece++) {
        if (fabsf(table->bases[which][piece]) > STEEPEST * peak) return false;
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

void look_table_build(LookTable *table, const ModelEmitter *source, const Layout *shape,
                      bool has_fine_alpha) {
    *table = (LookTable){.left_out = look_factors_stored(shape)};
    CurvePart parts[LOOK_CHANNELS];
    if (!find_parts(source, parts)) return;
    double scales[LOOK_CHANNELS] = {1, 255, 255, 255, has_fine_alpha ? 1 : 255}, start = 0;
    for (int i = 0; i < LOOK_FACTORS; i++) {
        if (!(table->left_out >> i & 1))
            scales[look_factors[i].channel] *= shape->uniform[look_factors[i].source];
    }
    for (int piece = 0; piece < MOST_LOOK_PIECES; piece++) table->starts[piece] = INFINITY;
    while (isfinite(start) && table->count < MOST_LOOK_PIECES)
        start = add_piece(table, parts, scales, start);
    bool fits = isinf(start);
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++) fits &= is_moderate(table, i);
    find_hinge(table);
    if (!fits) table->count = 0;
}
