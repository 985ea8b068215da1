#include "app/player/inspector/scales.h"

#include <math.h>

enum { POINTS_PER_SIZE = 100, STEPS_PER_PLOT = 100, FINE_STEPS = 10, USUAL_DEGREES = 100 };

#define SLOWEST_COUNTING 0.1 /* whole numbers to a point */

/* The power of ten that is nearest to a step. */
static double round_step(double step, bool is_fine) {
    return pow(10, round(log10(step))) / (is_fine ? FINE_STEPS : 1);
}

/* A key that must be above 0 stops one step short of it. */
static double within_key(const KeyRow *row, double value, double step) {
    if (!row || row->most <= row->least) return value;
    return fmin(fmax(value, row->least == LIMIT_TINY ? step : row->least), row->most);
}

static bool is_amount(NumberRole role) {
    return role != NUMBER_WEIGHT && role != NUMBER_POSITION;
}

static double size_of(NamedValue named, const NumberPart *number) {
    const IndexValue *value = named.value;
    double size = 0;
    for (size_t i = 0; i < value->number_count; i++) {
        const NumberPart *other = &value->numbers[i];
        if (is_amount(number->role) ? is_amount(other->role) : other->role == number->role)
            size = fmax(size, fabs(other->value));
    }
    if (!named.row || !is_amount(number->role)) return size > 0 ? size : 1;
    if (strncmp(named.row->about.unit, "degrees", strlen("degrees")) == 0)
        return fmax(size, USUAL_DEGREES);
    const bool is_share = named.row->least == 0 && named.row->most == 1;
    return size > 0 && !is_share ? size : 1;
}

double scale_drag_number(NamedValue named, size_t index, double travel, bool is_fine) {
    const NumberPart *number = &named.value->numbers[index];
    const KeyRow *row = named.row;
    const bool is_whole =
        row && (row->is_whole || row->kind == KIND_BURST) && is_amount(number->role);
    const double rate =
        fmax(size_of(named, number) / POINTS_PER_SIZE, is_whole ? SLOWEST_COUNTING : 0);
    const double step = fmax(round_step(rate, is_fine), is_whole ? 1 : 0);
    if (fabs(travel * rate) < step / 2) return number->value;
    const double value = round((number->value + travel * rate) / step) * step;
    if (number->role != NUMBER_PLAIN && number->role != NUMBER_FAR_END) return fmax(value, 0);
    /* The end of a range may already lie past the limit. */
    const bool was_within = within_key(row, number->value, number->value) == number->value;
    return was_within ? within_key(row, value, step) : value;
}

/* ---- Curves ---- */

PlotRange scale_plot_range(const IndexValue *curve) {
    return (PlotRange){fmin(curve->curve->least, 0), fmax(curve->curve->most, 1)};
}

static double round_position(double at, bool is_fine) {
    const double steps = is_fine ? STEPS_PER_PLOT * FINE_STEPS : STEPS_PER_PLOT;
    return round(fmin(fmax(at, 0), 1) * steps) / steps;
}

/* Neighbours that are evenly spaced will be written with three decimals. */
static double written_position(const CurvePart *key) {
    return key->position.start ? key->key.at : round_position(key->key.at, true);
}

double scale_key_position(const IndexValue *curve, size_t index, double at, bool is_fine) {
    const double least = index > 0 ? written_position(&curve->keys[index - 1]) : 0;
    const double most =
        index + 1 < curve->key_count ? written_position(&curve->keys[index + 1]) : 1;
    return fmin(fmax(round_position(at, is_fine), least), most);
}

double scale_key_value(NamedValue named, double value, bool is_fine) {
    const PlotRange range = scale_plot_range(named.value);
    const double step = round_step((range.high - range.low) / STEPS_PER_PLOT, is_fine);
    return within_key(named.row, round(value / step) * step, step);
}

double scale_curve_value(const IndexValue *curve, unsigned channel, double at) {
    Curve once = *curve->curve;
    once.repeat = 1;
    return curve_value(&once, channel, at);
}

CurveKey scale_key_on_curve(NamedValue named, double at) {
    CurveKey key = {.at = round_position(at, false)};
    for (unsigned channel = 0; channel < named.value->curve->channels; channel++)
        key.value[channel] = scale_curve_value(named.value, channel, key.at);
    if (named.row->kind == KIND_CURVE) key.value[0] = scale_key_value(named, key.value[0], false);
    return key;
}

/* ---- Colours ---- */

void hsva_to_color(Hsva hsva, double color[4]) {
    for (int i = 0; i < 3; i++) {
        const double sixths = fmod(5 - 2 * i + 6 * hsva.hue, 6);
        const double lack = fmin(fmax(fmin(sixths, 4 - sixths), 0), 1);
        color[i] = hsva.brightness * (1 - hsva.saturation * lack);
    }
    color[3] = hsva.alpha;
}

/* Text holds a colour only roughly, so `last` stays for as long as it could have given this one. */
static bool is_written_from(const double color[4], Hsva last) {
    double exact[4];
    hsva_to_color(last, exact);
    for (int i = 0; i < 4; i++) {
        if (fabs(exact[i] - color[i]) > 0.6 / 255) return false;
    }
    return true;
}

Hsva hsva_from_color(const double color[4], Hsva last) {
    if (is_written_from(color, last)) return last;
    const double most = fmax(fmax(color[0], color[1]), color[2]);
    const double spread = most - fmin(fmin(color[0], color[1]), color[2]);
    Hsva hsva = {last.hue, most > 0 ? spread / most : last.saturation, most, color[3]};
    if (spread == 0) return hsva;
    const int top = most == color[0] ? 0 : most == color[1] ? 1 : 2;
    const double sixths = 2 * top + (color[(top + 1) % 3] - color[(top + 2) % 3]) / spread;
    hsva.hue = fmod(sixths + 6, 6) / 6;
    return hsva;
}
