#include "plan/look_table.h"

/* With no value beyond this, 255 times one still fits the integer that it is rounded to. */
#define LARGEST_VALUE 1e6

/* A base this many times a channel's peak cancels to an error of about 1e-5 of that peak. */
#define STEEPEST 100

/* The straight piece of a curve that holds some place, drawn back to 0. */
typedef struct Line {
    double base, slope, end;
} Line;

/* What the table holds of one channel: a scale times a channel of a curve, or else times a ramp. */
typedef struct ChannelSource {
    double scale;
    const Curve *curve;
    unsigned channel;
    Line ramp;
    int changes;   /* how many curves and ends act on it */
    bool is_bent;  /* one of them is not straight, or is not the same for every particle */
    uint32_t ends; /* a bit for each factor whose end has been read */
} ChannelSource;

static bool is_straight(const Curve *curve) {
    return !curve || (curve->terms < CURVE_TERMS && !curve->is_repeated);
}

static void add_curve(ChannelSource *source, const Curve *curve, unsigned channel) {
    if (!curve) return;
    source->curve = curve;
    source->channel = channel;
    source->changes++;
    source->is_bent |= !is_straight(curve);
}

static void add_factor(ChannelSource *source, const ColumnLayout *layout, int factor, bool has_end,
                       const Curve *ease) {
    const Column first = look_factors[factor].column, last = look_factors[factor].end;
    const double start = layout->uniform[first], end = layout->uniform[last];
    if (has_end) {
        source->ends |= 1U << factor;
        source->is_bent |= layout_stores(layout, first) || layout_stores(layout, last);
    }
    if (has_end && start != end) {
        source->ramp = (Line){start, end - start, INFINITY};
        source->changes++;
        source->is_bent |= ease != NULL;
    } else if (!layout_stores(layout, first)) {
        source->scale *= start;
    }
}

static void add_track(ChannelSource *source, const ColumnLayout *layout, int factor,
                      const Track *track) {
    add_factor(source, layout, factor, track_has_end(track), track->ease);
    add_curve(source, track->over_life, 0);
}

/* `unit` is what the channel is at its fullest. A channel that is left apart is just that. */
static ChannelSource find_source(LookTable *table, const Attributes *attributes,
                                 const ColumnLayout *layout, LookChannel channel, double unit) {
    const ChannelSource steady = {.scale = unit, .ramp = {1, 0, INFINITY}};
    const ColorTrack *color = &attributes->color;
    ChannelSource source = steady;
    if (channel == LOOK_SIZE) {
        add_track(&source, layout, LOOK_SIZE, &attributes->size);
    } else {
        add_factor(&source, layout, (int)channel, color->end.count > 0, color->ease);
        if (channel != LOOK_ALPHA || (color->over_life && color->over_life->has_alpha))
            add_curve(&source, color->over_life, channel - LOOK_RED);
    }
    if (channel == LOOK_ALPHA) add_track(&source, layout, LOOK_FACTORS - 1, &attributes->alpha);
    if (source.is_bent || source.changes > 1) {
        table->apart |= 1U << channel;
        return steady;
    }
    table->held_ends |= source.ends;
    return source;
}

static inline Line line_from(const ChannelSource *source, double start) {
    if (!source->curve) return source->ramp;
    const float *starts = source->curve->starts, *const *terms =
                                                     source->curve->tables[source->channel];
    size_t piece = 0;
    while (starts[piece + 1] <= start) piece++;
    return (Line){terms[0][piece] - (double)terms[1][piece] * starts[piece], terms[1][piece],
                  starts[piece + 1]};
}

/* Cuts the table at the keys of all its curves. False if that takes too many pieces. */
static bool cut_pieces(LookTable *table, const ChannelSource *sources) {
    double start = 0;
    for (int piece = 0; piece < MOST_LOOK_PIECES; piece++) table->starts[piece] = INFINITY;
    while (isfinite(start) && table->count < MOST_LOOK_PIECES) {
        double end = INFINITY;
        for (LookChannel i = 0; i < LOOK_CHANNELS; i++)
            end = smaller(line_from(&sources[i], start).end, end);
        table->starts[table->count++] = (float)start;
        start = end;
    }
    table->hinge = table->starts[table->count - 1];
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
static bool fill_channel(LookTable *table, LookChannel channel, const ChannelSource *source) {
    for (uint32_t piece = 0; piece < table->count; piece++) {
        const Line line = line_from(source, table->starts[piece]);
        table->bases[channel][piece] = narrow(source->scale * line.base);
        table->slopes[channel][piece] = narrow(source->scale * line.slope);
    }
    const double peak = peak_of(table, channel);
    find_bend(table, channel, peak);
    return is_moderate(table, channel, peak);
}

void look_table_build(LookTable *table, const Attributes *attributes, const ColumnLayout *layout,
                      bool has_fine_alpha) {
    *table = (LookTable){.left_out = look_factors_stored(layout)};
    const double units[LOOK_CHANNELS] = {1, 255, 255, 255, has_fine_alpha ? 1 : 255};
    ChannelSource sources[LOOK_CHANNELS];
    for (LookChannel i = 0; i < LOOK_CHANNELS; i++)
        sources[i] = find_source(table, attributes, layout, i, units[i]);
    bool fits = cut_pieces(table, sources);
    for (LookChannel i = 0; i < LOOK_CHANNELS && fits; i++)
        fits = fill_channel(table, i, &sources[i]);
    if (!fits) table->count = table->apart = 0;
}

bool look_table_resize(LookTable *table, const Attributes *attributes, const ColumnLayout *layout) {
    if (table->count == 0) return false;
    const uint32_t apart = table->apart;
    table->apart &= ~(1U << LOOK_SIZE);
    const ChannelSource source = find_source(table, attributes, layout, LOOK_SIZE, 1);
    return table->apart == apart && fill_channel(table, LOOK_SIZE, &source);
}
