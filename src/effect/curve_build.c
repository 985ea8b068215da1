/* Fits piecewise polynomials to a curve's keys. */
#include "effect/curve_pieces.h"

#include "base/random.h"

/* Keys closer than this make a jump: a float could not follow the slope between them. */
#define NARROWEST_PIECE 1e-7

enum { SPLINE_SWEEPS = 48, PACE_SAMPLES = 16 };

/* Curves of up to so many keys are built without borrowing any memory. */
enum { FEW_KEYS = 128 };

/* ---- Slopes at the keys of cubic curves ---- */

typedef struct KeyList {
    const CurveKey *keys;
    size_t count;
    unsigned channel;
} KeyList;

static double width_after(const KeyList *list, size_t key) {
    return list->keys[key + 1].at - list->keys[key].at;
}

static double secant_after(const KeyList *list, size_t key) {
    const double width = width_after(list, key);
    const CurveKey *keys = list->keys;
    if (width < NARROWEST_PIECE) return 0;
    return (keys[key + 1].value[list->channel] - keys[key].value[list->channel]) / width;
}

/* Flat at the ends and at each turn, and elsewhere a weighted harmonic mean of the secants, which
 * is never steep enough to overshoot. */
static void find_smooth_slopes(const KeyList *list, double *slopes) {
    slopes[0] = slopes[list->count - 1] = 0;
    for (size_t key = 1; key + 1 < list->count; key++) {
        const double before = secant_after(list, key - 1), after = secant_after(list, key);
        const double weight_before = 2 * width_after(list, key) + width_after(list, key - 1);
        const double weight_after = width_after(list, key) + 2 * width_after(list, key - 1);
        slopes[key] = before * after <= 0 ? 0
                                          : (weight_before + weight_after) /
                                                (weight_before / before + weight_after / after);
    }
}

/* The slope between two pieces that makes the curvature continuous. */
static double spline_slope(const KeyList *list, const double *slopes, size_t before, size_t after) {
    const double left = width_after(list, before), right = width_after(list, after);
    if (left + right < NARROWEST_PIECE) return 0;
    return (right * (3 * secant_after(list, before) - slopes[before]) +
            left * (3 * secant_after(list, after) - slopes[after + 1])) /
           (2 * (left + right));
}

static bool set_slope(double *slope, double value) {
    const bool is_new = *slope != value;
    *slope = value;
    return is_new;
}

/* Each sweep at least halves the error, and one loop serves open and closed splines alike. */
static void find_spline_slopes(const KeyList *list, bool closed, double *slopes) {
    const size_t last = list->count - 1;
    for (size_t key = 0; key <= last; key++) slopes[key] = 0;
    bool moves = last > 0;
    for (int sweep = 0; sweep < SPLINE_SWEEPS && moves; sweep++) {
        moves = false;
        for (size_t key = 1; key < last; key++)
            moves |= set_slope(&slopes[key], spline_slope(list, slopes, key - 1, key));
        if (closed) {
            moves |= set_slope(&slopes[0], spline_slope(list, slopes, last - 1, 0));
            slopes[last] = slopes[0];
        } else {
            moves |= set_slope(&slopes[0], (3 * secant_after(list, 0) - slopes[1]) / 2);
            moves |=
                set_slope(&slopes[last], (3 * secant_after(list, last - 1) - slopes[last - 1]) / 2);
        }
    }
}

static bool ends_meet(const CurveKey *keys, size_t count, unsigned channels) {
    for (unsigned channel = 0; channel < channels; channel++) {
        if (keys[0].value[channel] != keys[count - 1].value[channel]) return false;
    }
    return count > 2;
}

/* ---- Building ---- */

static void fit_piece(const KeyList *list, size_t key, CurveStyle style, const double *slopes,
                      double *term) {
    const double width = width_after(list, key), secant = secant_after(list, key);
    term[0] = list->keys[key].value[list->channel];
    if (style == CURVE_LINEAR) term[1] = secant;
    if (style == CURVE_SMOOTH || style == CURVE_SPLINE) {
        term[1] = slopes[key];
        term[2] = (3 * secant - 2 * slopes[key] - slopes[key + 1]) / width;
        term[3] = (slopes[key] + slopes[key + 1] - 2 * secant) / (width * width);
    }
}

/* From a value, by `rise` over `width`: along s^3 if it speeds up, or else along 1 - (1 - s)^3. */
static void fit_ease(double from, double rise, double width, bool speeds_up, double *term) {
    term[0] = from;
    term[1] = speeds_up ? 0 : 3 * rise / width;
    term[2] = speeds_up ? 0 : -3 * rise / (width * width);
    term[3] = rise / (width * width * width);
}

/* Starts the next piece, and returns the room for one channel's terms. */
static double *add_piece(Curve *curve, unsigned channel, double start) {
    CurvePiece *piece = piece_at(curve, curve->count);
    piece->start = curve->count++ > 0 ? start : 0;
    return &piece->terms[(size_t)channel * curve->terms];
}

static void add_eased_pieces(Curve *curve, const KeyList *list, size_t key, CurveStyle style) {
    const unsigned channel = list->channel;
    const double share = style == CURVE_EASE_IN_OUT ? 0.5 : 1;
    const double start = list->keys[key].at, width = share * width_after(list, key),
                 from = list->keys[key].value[channel],
                 rise = share * (list->keys[key + 1].value[channel] - from);
    fit_ease(from, rise, width, style != CURVE_EASE_OUT, add_piece(curve, channel, start));
    if (style == CURVE_EASE_IN_OUT)
        fit_ease(from + rise, rise, width, false, add_piece(curve, channel, start + width));
}

/* Lays the pieces out afresh, and fills in one channel of each. */
static void fit_channel(Curve *curve, const KeyList *list, CurveStyle style, const double *slopes) {
    const CurveKey *keys = list->keys;
    const unsigned channel = list->channel;
    const size_t last = list->count - 1;
    curve->count = 0;
    if (keys[0].at > 0) *add_piece(curve, channel, 0) = keys[0].value[channel];
    for (size_t key = 0; key < last; key++) {
        if (width_after(list, key) < NARROWEST_PIECE) continue;
        if (curve->is_eased) {
            add_eased_pieces(curve, list, key, style);
        } else {
            fit_piece(list, key, style, slopes, add_piece(curve, channel, keys[key].at));
        }
    }
    const bool arrives = last > 0 && style != CURVE_STEP && keys[last].at >= 1 &&
                         width_after(list, last - 1) >= NARROWEST_PIECE;
    if (!arrives) *add_piece(curve, channel, keys[last].at) = keys[last].value[channel];
}

/* There are one or two pieces for each gap that is no jump, and perhaps a flat one at each end. */
static size_t most_pieces(const KeyList *list, CurveStyle style) {
    size_t count = 2;
    for (size_t key = 0; key + 1 < list->count; key++) {
        if (width_after(list, key) >= NARROWEST_PIECE) count += style == CURVE_EASE_IN_OUT ? 2 : 1;
    }
    return count;
}

static void sum_areas(Curve *curve) {
    for (uint32_t i = 1; i < curve->count; i++) {
        piece_at(curve, i)->area_before = area_up_to(curve, i - 1, piece_width(curve, i - 1));
    }
}

static bool build_pieces(Arena *memory, Curve *curve, KeyList list, CurveStyle style) {
    curve->pieces = arena_allocate(memory, most_pieces(&list, style), piece_size(curve));
    double few[FEW_KEYS];
    double *slopes =
        list.count <= FEW_KEYS ? few : arena_borrow(memory, list.count, sizeof *slopes);
    const bool has_room = curve->pieces && slopes;
    const bool closed = ends_meet(list.keys, list.count, curve->channels);
    for (list.channel = 0; has_room && list.channel < curve->channels; list.channel++) {
        if (style == CURVE_SMOOTH) find_smooth_slopes(&list, slopes);
        if (style == CURVE_SPLINE) find_spline_slopes(&list, closed, slopes);
        fit_channel(curve, &list, style, slopes);
    }
    if (slopes != few) memory_release(&memory->allocator, slopes);
    sum_areas(curve);
    return has_room;
}

static bool build_tables(Arena *memory, Curve *curve) {
    const size_t length = curve->count + (size_t)CURVE_TABLE_PADDING;
    float *table =
        arena_allocate(memory, length * (2 + curve->channels * curve->terms), sizeof(float));
    if (!table) return false;
    curve->is_repeated = curve->repeat != 1;
    curve->plays = (float)curve->repeat;
    curve->last_play = (float)(ceil(curve->repeat) - 1);
    curve->starts = table;
    for (uint32_t i = 0; i < curve->count; i++) table[i] = (float)piece_at(curve, i)->start;
    for (size_t i = 0; i < CURVE_TABLE_PADDING; i++) table[curve->count + i] = INFINITY;
    table += length;
    curve->areas = table;
    for (uint32_t i = 0; i < curve->count; i++) table[i] = (float)piece_at(curve, i)->area_before;
    table[curve->count] = (float)area_of_one_play(curve);
    for (unsigned channel = 0; channel < curve->channels; channel++) {
        for (unsigned term = 0; term < curve->terms; term++) {
            table += length;
            curve->tables[channel][term] = table;
            for (uint32_t i = 0; i < curve->count; i++)
                table[i] = (float)piece_at(curve, i)->terms[channel * curve->terms + term];
        }
    }
    return true;
}

static void summarise_keys(Curve *curve, const CurveKey *keys, size_t count) {
    curve->least = curve->most = keys[0].value[0];
    for (size_t key = 0; key < count; key++) {
        curve->least = fmin(curve->least, keys[key].value[0]);
        curve->most = fmax(curve->most, keys[key].value[0]);
        if (curve->channels == CURVE_CHANNELS && keys[key].value[3] != 1) curve->has_alpha = true;
    }
}

static Curve *build_without_tables(Arena *memory, const CurveKey *keys, size_t count,
                                   unsigned channels, CurveStyle style, double repeat) {
    Curve *curve = arena_allocate(memory, 1, sizeof *curve);
    if (!curve) return NULL;
    *curve = (Curve){.channels = channels, .is_eased = style >= CURVE_EASE_IN, .repeat = repeat};
    curve->terms = style == CURVE_STEP || style == CURVE_LINEAR ? 2 : CURVE_TERMS;
    summarise_keys(curve, keys, count);
    return build_pieces(memory, curve, (KeyList){keys, count, 0}, style) ? curve : NULL;
}

static uint64_t hash_pieces(const Curve *curve) {
    uint64_t hash = hash_number(hash_combine(curve->channels, curve->terms), curve->repeat);
    for (uint32_t i = 0; i < curve->count; i++) {
        const CurvePiece *piece = piece_at(curve, i);
        hash = hash_number(hash, piece->start);
        for (uint32_t term = 0; term < curve->channels * curve->terms; term++)
            hash = hash_number(hash, piece->terms[term]);
    }
    return hash;
}

const Curve *curve_build(Arena *memory, const CurveKey *keys, size_t count, unsigned channels,
                         CurveStyle style, double repeat) {
    Curve *curve = build_without_tables(memory, keys, count, channels, style, repeat);
    if (!curve || !build_tables(memory, curve)) return NULL;
    const CurvePosition end = find_position(curve, 1);
    curve->id = hash_pieces(curve);
    curve->is_closed = !pieces_part(curve, end.piece, end.offset, 0);
    curve->jumps = jumps_up_to(curve, curve->count - 1);
    curve->rests = rests_up_to(curve, curve->count - 1);
    return curve;
}

static CurveKey pace_key(const Curve *path, size_t piece, double share) {
    const double offset = piece_width(path, piece) * share;
    double square = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        const double slope = polynomial_slope(polynomial_at(path, piece, axis), offset);
        square += slope * slope;
    }
    return (CurveKey){piece_at(path, piece)->start + offset, {sqrt(square) * path->repeat}};
}

/* A straight piece's speed is its slope along its chord, which is a polynomial too. */
static void fit_straight_pace(const Curve *path, size_t piece, double *term) {
    double chord[3], square = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        Polynomial rise = polynomial_at(path, piece, axis);
        rise.term[0] = 0;
        chord[axis] = polynomial_value(rise, piece_width(path, piece));
        square += chord[axis] * chord[axis];
    }
    for (unsigned axis = 0; axis < 3 && square > 0; axis++) {
        const Polynomial place = polynomial_at(path, piece, axis);
        for (unsigned power = 1; power < CURVE_TERMS; power++)
            term[power - 1] +=
                power * place.term[power] * chord[axis] / sqrt(square) * path->repeat;
    }
}

static const Curve *build_eased_pace(Arena *memory, const Curve *path) {
    Curve *pace = arena_allocate(memory, 1, sizeof *pace);
    if (!pace) return NULL;
    *pace = (Curve){.channels = 1, .terms = CURVE_TERMS, .repeat = path->repeat};
    pace->pieces = arena_allocate(memory, path->count, piece_size(pace));
    if (!pace->pieces) return NULL;
    for (uint32_t i = 0; i < path->count; i++)
        fit_straight_pace(path, i, add_piece(pace, 0, piece_at(path, i)->start));
    sum_areas(pace);
    return pace;
}

const Curve *curve_build_pace(Arena *memory, const Curve *path) {
    if (path->is_eased) return build_eased_pace(memory, path);
    const size_t samples = path->terms == CURVE_TERMS ? PACE_SAMPLES : 1;
    const size_t wanted = path->count * (samples + 1);
    CurveKey few[FEW_KEYS];
    few[0] = (CurveKey){0}; /* the compiler cannot know that a path has a piece */
    CurveKey *keys = wanted <= FEW_KEYS ? few : arena_borrow(memory, wanted, sizeof *keys);
    if (!keys) return NULL;
    size_t count = 0;
    for (uint32_t piece = 0; piece < path->count; piece++) {
        for (size_t sample = 0; sample <= samples; sample++) {
            keys[count++] = pace_key(path, piece, (double)sample / (double)samples);
        }
    }
    const Curve *pace = build_without_tables(memory, keys, count, 1, CURVE_LINEAR, path->repeat);
    if (keys != few) memory_release(&memory->allocator, keys);
    return pace;
}
