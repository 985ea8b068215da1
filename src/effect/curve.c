#include "effect/curve.h"

#include <math.h>

/* Keys closer than this make a jump: a float could not follow the slope between them. */
#define NARROWEST_PIECE 1e-7

enum { SPLINE_SWEEPS = 48, PACE_SAMPLES = 16, ROOT_ITERATIONS = 64 };

/* ---- Slopes at the keys of cubic curves ---- */

typedef struct key_list {
    const curve_key *keys;
    size_t count;
    unsigned channel;
} key_list;

static double width_after(const key_list *list, size_t key) {
    return list->keys[key + 1].at - list->keys[key].at;
}

static double secant_after(const key_list *list, size_t key) {
    const double width = width_after(list, key);
    const curve_key *keys = list->keys;
    if (width < NARROWEST_PIECE) return 0;
    return (keys[key + 1].value[list->channel] - keys[key].value[list->channel]) / width;
}

/* Flat at the ends and at each turn, and elsewhere a weighted harmonic mean of the secants, which
 * is never steep enough to overshoot. */
static void find_smooth_slopes(const key_list *list, double *slopes) {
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
static double spline_slope(const key_list *list, const double *slopes, size_t before,
                           size_t after) {
    const double left = width_after(list, before), right = width_after(list, after);
    if (left + right < NARROWEST_PIECE) return 0;
    return (right * (3 * secant_after(list, before) - slopes[before]) +
            left * (3 * secant_after(list, after) - slopes[after + 1])) /
           (2 * (left + right));
}

/* Each sweep at least halves the error, and one loop serves open and closed splines alike. */
static void find_spline_slopes(const key_list *list, bool closed, double *slopes) {
    const size_t last = list->count - 1;
    for (size_t key = 0; key <= last; key++) slopes[key] = 0;
    for (int sweep = 0; sweep < SPLINE_SWEEPS && last > 0; sweep++) {
        for (size_t key = 1; key < last; key++) {
            slopes[key] = spline_slope(list, slopes, key - 1, key);
        }
        if (closed) {
            slopes[0] = slopes[last] = spline_slope(list, slopes, last - 1, 0);
        } else {
            slopes[0] = (3 * secant_after(list, 0) - slopes[1]) / 2;
            slopes[last] = (3 * secant_after(list, last - 1) - slopes[last - 1]) / 2;
        }
    }
}

static bool ends_meet(const curve_key *keys, size_t count, unsigned channels) {
    for (unsigned channel = 0; channel < channels; channel++) {
        if (keys[0].value[channel] != keys[count - 1].value[channel]) return false;
    }
    return count > 2;
}

/* ---- Building ---- */

static void fit_piece(const key_list *list, size_t key, curve_style style, const double *slopes,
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

/* Fills in one channel of every piece, and returns the number of pieces. */
static uint32_t fit_channel(const key_list *list, curve_style style, const double *slopes,
                            curve_piece *pieces) {
    const curve_key *keys = list->keys;
    const size_t last = list->count - 1;
    uint32_t count = 0;
    if (keys[0].at > 0) pieces[count++].term[list->channel][0] = keys[0].value[list->channel];
    for (size_t key = 0; key < last; key++) {
        if (width_after(list, key) < NARROWEST_PIECE) continue;
        pieces[count].start = keys[key].at;
        fit_piece(list, key, style, slopes, pieces[count++].term[list->channel]);
    }
    const bool arrives = last > 0 && style != CURVE_STEP && keys[last].at >= 1 &&
                         width_after(list, last - 1) >= NARROWEST_PIECE;
    if (!arrives) {
        pieces[count].start = keys[last].at;
        pieces[count++].term[list->channel][0] = keys[last].value[list->channel];
    }
    pieces[0].start = 0;
    return count;
}

static double piece_value(const curve_piece *piece, unsigned channel, double offset) {
    const double *term = piece->term[channel];
    return term[0] + offset * (term[1] + offset * (term[2] + offset * term[3]));
}

static double piece_slope(const curve_piece *piece, unsigned channel, double offset) {
    const double *term = piece->term[channel];
    return term[1] + offset * (2 * term[2] + offset * 3 * term[3]);
}

static double piece_area(const curve_piece *piece, double offset) {
    const double *term = piece->term[0];
    return offset *
           (term[0] + offset * (term[1] / 2 + offset * (term[2] / 3 + offset * term[3] / 4)));
}

static double piece_width(const curve *shape, const curve_piece *piece) {
    return (piece + 1 < shape->pieces + shape->count ? piece[1].start : 1) - piece->start;
}

static bool build_tables(arena *memory, curve *shape) {
    const size_t length = shape->count + (size_t)CURVE_TABLE_PADDING;
    float *table =
        arena_allocate(memory, length * (1 + shape->channels * shape->terms), sizeof(float));
    if (!table) return false;
    shape->is_repeated = shape->repeat != 1;
    shape->plays = (float)shape->repeat;
    shape->last_play = (float)(ceil(shape->repeat) - 1);
    shape->starts = table;
    for (size_t i = 0; i < length; i++)
        table[i] = i < shape->count ? (float)shape->pieces[i].start : INFINITY;
    for (unsigned channel = 0; channel < shape->channels; channel++) {
        for (unsigned term = 0; term < shape->terms; term++) {
            table += length;
            shape->tables[channel][term] = table;
            for (uint32_t i = 0; i < shape->count; i++) {
                table[i] = (float)shape->pieces[i].term[channel][term];
            }
        }
    }
    return true;
}

static void summarise_keys(curve *shape, const curve_key *keys, size_t count) {
    shape->least = shape->most = keys[0].value[0];
    shape->holds_shares = true;
    for (size_t key = 0; key < count; key++) {
        for (unsigned channel = 0; channel < shape->channels; channel++) {
            shape->holds_shares &= keys[key].value[channel] >= 0 && keys[key].value[channel] <= 1;
        }
        shape->least = fmin(shape->least, keys[key].value[0]);
        shape->most = fmax(shape->most, keys[key].value[0]);
        if (shape->channels == CURVE_CHANNELS && keys[key].value[3] != 1) shape->has_alpha = true;
    }
}

const curve *curve_build(arena *memory, const curve_key *keys, size_t count, unsigned channels,
                         curve_style style, double repeat) {
    curve *shape = arena_allocate(memory, 1, sizeof *shape);
    curve_piece *pieces = arena_allocate(memory, count + 1, sizeof *pieces);
    double *slopes = arena_allocate(memory, count, sizeof *slopes);
    if (!shape || !pieces || !slopes) return NULL;
    *shape = (curve){.channels = channels, .repeat = repeat, .pieces = pieces};
    shape->terms = style == CURVE_STEP || style == CURVE_LINEAR ? 2 : CURVE_TERMS;
    for (unsigned channel = 0; channel < channels; channel++) {
        const key_list list = {keys, count, channel};
        if (style == CURVE_SMOOTH) find_smooth_slopes(&list, slopes);
        if (style == CURVE_SPLINE) {
            find_spline_slopes(&list, ends_meet(keys, count, channels), slopes);
        }
        shape->count = fit_channel(&list, style, slopes, pieces);
    }
    for (uint32_t i = 1; i < shape->count; i++) {
        const curve_piece *before = &pieces[i - 1];
        pieces[i].area_before =
            before->area_before + piece_area(before, piece_width(shape, before));
    }
    summarise_keys(shape, keys, count);
    return build_tables(memory, shape) ? shape : NULL;
}

static curve_key pace_key(const curve *path, const curve_piece *piece, double share) {
    const double offset = piece_width(path, piece) * share;
    double square = 0;
    for (unsigned axis = 0; axis < 3; axis++) {
        square += piece_slope(piece, axis, offset) * piece_slope(piece, axis, offset);
    }
    return (curve_key){.at = piece->start + offset, .value = {sqrt(square) * path->repeat}};
}

const curve *curve_build_pace(arena *memory, const curve *path) {
    const size_t samples = path->terms == CURVE_TERMS ? PACE_SAMPLES : 1;
    curve_key *keys =
        memory_allocate(&memory->allocator, path->count * (samples + 1), sizeof *keys);
    if (!keys) {
        memory->failed = true;
        return NULL;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < path->count; i++) {
        for (size_t sample = 0; sample <= samples; sample++) {
            keys[count++] = pace_key(path, &path->pieces[i], (double)sample / (double)samples);
        }
    }
    const curve *pace = curve_build(memory, keys, count, 1, CURVE_LINEAR, path->repeat);
    memory_release(&memory->allocator, keys);
    return pace;
}

/* ---- Reading ---- */

typedef struct curve_spot {
    const curve_piece *piece;
    double offset;
    double plays_before;
} curve_spot;

/* The end of the last play stays at its end, rather than wrapping to the start of another. */
static curve_spot find_spot(const curve *shape, double at) {
    const double played = fmin(fmax(at, 0), 1) * shape->repeat;
    const double plays_before = fmin(floor(played), ceil(shape->repeat) - 1);
    const double within = played - plays_before;
    uint32_t low = 0, high = shape->count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(shape->pieces[middle].start <= within ? &low : &high) = middle;
    }
    return (curve_spot){&shape->pieces[low], within - shape->pieces[low].start, plays_before};
}

double curve_value(const curve *shape, unsigned channel, double at) {
    const curve_spot spot = find_spot(shape, at);
    return piece_value(spot.piece, channel, spot.offset);
}

double curve_slope(const curve *shape, unsigned channel, double at) {
    const curve_spot spot = find_spot(shape, at);
    return piece_slope(spot.piece, channel, spot.offset) * shape->repeat;
}

static double area_of_one_play(const curve *shape) {
    const curve_piece *last = &shape->pieces[shape->count - 1];
    return last->area_before + piece_area(last, 1 - last->start);
}

double curve_area(const curve *shape, double at) {
    const curve_spot spot = find_spot(shape, at);
    const double within = spot.piece->area_before + piece_area(spot.piece, spot.offset);
    return (spot.plays_before * area_of_one_play(shape) + within) / shape->repeat;
}

/* Newton's method, falling back to bisection whenever it would leave the bracket. */
static double find_area_in_piece(const curve_piece *piece, double width, double area) {
    if (area <= 0) return 0;
    double low = 0, high = width, offset = width / 2;
    for (int i = 0; i < ROOT_ITERATIONS; i++) {
        const double excess = piece_area(piece, offset) - area;
        const double height = piece_value(piece, 0, offset);
        *(excess > 0 ? &high : &low) = offset;
        double next = height > 0 ? offset - excess / height : -1;
        if (next < low || next > high) next = (low + high) / 2;
        if (fabs(next - offset) <= 1e-14 * width) return next;
        offset = next;
    }
    return offset;
}

double curve_find_area(const curve *shape, double area) {
    const double per_play = area_of_one_play(shape);
    if (per_play <= 0) return 1;
    const double plays_before = floor(area * shape->repeat / per_play);
    const double within = area * shape->repeat - plays_before * per_play;
    uint32_t low = 0, high = shape->count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(shape->pieces[middle].area_before <= within ? &low : &high) = middle;
    }
    const curve_piece *piece = &shape->pieces[low];
    const double offset =
        find_area_in_piece(piece, piece_width(shape, piece), within - piece->area_before);
    return fmin((plays_before + piece->start + offset) / shape->repeat, 1);
}
