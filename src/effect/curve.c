/* Reads a curve's values, slopes and areas. */
#include "effect/curve_pieces.h"

/* A slope that takes less than this share of the whole is sharp. */
#define SHARP_PIECE 0.0625

/* The share of a piece at which it still moves as it does at its end. */
#define JUST_SHORT 0.9999

enum { ROOT_ITERATIONS = 64 };

double curve_value(const Curve *curve, unsigned channel, double at) {
    const CurvePosition position = find_position(curve, at);
    return polynomial_value(polynomial_at(curve, position.piece, channel), position.offset);
}

void curve_scale_evenly(const Curve *curve, unsigned channel, int steps, double *levels) {
    int step = 0;
    for (uint32_t index = 0; index < curve->count && !curve->is_repeated; index++) {
        const Polynomial piece = polynomial_at(curve, index, channel);
        const double start = piece_at(curve, index)->start,
                     end = index + 1 < curve->count ? piece_at(curve, index + 1)->start : INFINITY;
        for (; step <= steps && (double)step / steps < end; step++)
            levels[step] *= polynomial_value(piece, (double)step / steps - start);
    }
    for (; step <= steps; step++) levels[step] *= curve_value(curve, channel, (double)step / steps);
}

mote_color mote_curve_at(const mote_curve *curve, double at) {
    float values[CURVE_CHANNELS] = {1, 1, 1, 1};
    for (unsigned channel = 0; curve && channel < CURVE_CHANNELS; channel++)
        values[channel] = (float)curve_value(curve, channel < curve->channels ? channel : 0, at);
    return (mote_color){values[0], values[1], values[2], values[3]};
}

uint64_t mote_curve_id(const mote_curve *curve) {
    return curve ? curve->id : 0;
}

double curve_slope(const Curve *curve, unsigned channel, double at) {
    const CurvePosition position = find_position(curve, at);
    return polynomial_slope(polynomial_at(curve, position.piece, channel), position.offset) *
           curve->repeat;
}

uint32_t curve_count_jumps(const Curve *curve, double at) {
    const CurvePosition position = find_position(curve, at);
    const uint32_t last = curve->count - 1;
    const uint32_t per_play = curve->jumps + pieces_part(curve, last, piece_width(curve, last), 0);
    return (uint32_t)position.plays_before * per_play +
           (curve->jumps > 0 ? jumps_up_to(curve, position.piece) : 0);
}

uint32_t curve_count_rests(const Curve *curve, double at) {
    if (curve->rests == 0) return 0;
    const CurvePosition position = find_position(curve, at);
    return (uint32_t)position.plays_before * curve->rests + rests_up_to(curve, position.piece);
}

static bool is_flat(const Curve *curve, size_t index) {
    for (unsigned channel = 0; channel < curve->channels; channel++) {
        const Polynomial piece = polynomial_at(curve, index, channel);
        if (piece.term[1] != 0 || piece.term[2] != 0 || piece.term[3] != 0) return false;
    }
    return true;
}

bool curve_is_sharp(const Curve *curve) {
    if (curve->jumps > 0 || (curve->repeat > 1 && !curve->is_closed)) return true;
    const bool is_straight = curve->terms < CURVE_TERMS || curve->is_eased;
    for (uint32_t i = 0; i < curve->count && is_straight; i++) {
        if (!is_flat(curve, i) && piece_width(curve, i) < SHARP_PIECE * curve->repeat) return true;
    }
    return false;
}

double curve_last_change(const Curve *curve, double at) {
    CurvePosition position = find_position(curve, at);
    while (position.offset <= 0 || is_flat(curve, position.piece)) {
        if (position.piece == 0) return -1;
        position.offset = piece_width(curve, --position.piece);
    }
    const double within = piece_at(curve, position.piece)->start + position.offset * JUST_SHORT;
    return (position.plays_before + within) / curve->repeat;
}

double curve_area(const Curve *curve, double at) {
    const CurvePosition position = find_position(curve, at);
    const double within = area_up_to(curve, position.piece, position.offset);
    return (position.plays_before * area_of_one_play(curve) + within) / curve->repeat;
}

/* Newton's method, falling back to bisection whenever it would leave the bracket. */
static double find_area_in_piece(Polynomial piece, double width, double area) {
    if (area <= 0) return 0;
    double low = 0, high = width, offset = width / 2;
    for (int i = 0; i < ROOT_ITERATIONS; i++) {
        const double excess = polynomial_area(piece, offset) - area;
        const double height = polynomial_value(piece, offset);
        *(excess > 0 ? &high : &low) = offset;
        double next = height > 0 ? offset - excess / height : -1;
        if (next < low || next > high) next = (low + high) / 2;
        if (fabs(next - offset) <= 1e-14 * width) return next;
        offset = next;
    }
    return offset;
}

double curve_find_area(const Curve *curve, double area) {
    const double per_play = area_of_one_play(curve);
    if (per_play <= 0) return 1;
    const double plays_before = floor(area * curve->repeat / per_play);
    const double within = area * curve->repeat - plays_before * per_play;
    uint32_t low = 0, high = curve->count;
    while (high - low > 1) {
        const uint32_t middle = (low + high) / 2;
        *(piece_at(curve, middle)->area_before <= within ? &low : &high) = middle;
    }
    const CurvePiece *piece = piece_at(curve, low);
    const double offset = find_area_in_piece(polynomial_at(curve, low, 0), piece_width(curve, low),
                                             within - piece->area_before);
    return fmin((plays_before + piece->start + offset) / curve->repeat, 1);
}
