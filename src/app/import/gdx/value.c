#include "app/import/gdx/value.h"

#include "app/import/common/ini.h"

static double low_weight(const GdxValue *value, double level) {
    return value->relative ? 1 : 1 - level;
}

static bool mixes_two_draws(const GdxValue *value, double level) {
    return interval_varies(interval_times(value->low, low_weight(value, level))) &&
           interval_varies(interval_times(value->high, level));
}

Interval gdx_value_at(const GdxValue *value, double level) {
    return interval_sum(interval_times(value->low, low_weight(value, level)),
                        interval_times(value->high, level));
}

Interval gdx_value_bounds(const GdxValue *value) {
    const Interval levels = polyline_range(value->curve);
    Interval bounds = {INFINITY, -INFINITY};
    for (int end = 0; end < 2; end++) {
        const double level = end ? levels.high : levels.low;
        const Interval low = interval_times(value->low, low_weight(value, level));
        const Interval high = interval_times(value->high, level);
        bounds = (Interval){fmin(bounds.low, low.low + high.low),
                            fmax(bounds.high, low.high + high.high)};
    }
    return bounds;
}

bool gdx_value_is_zero(const GdxValue *value) {
    return interval_is(gdx_value_bounds(value), 0);
}

GdxValue gdx_value_times(GdxValue value, double factor) {
    value.low = interval_times(value.low, factor);
    value.high = interval_times(value.high, factor);
    return value;
}

GdxValue gdx_value_plus(GdxValue value, double offset) {
    value.low = interval_plus(value.low, offset);
    if (!value.relative) value.high = interval_plus(value.high, offset);
    return value;
}

GdxMean gdx_value_mean(const GdxValue *value) {
    const double base = interval_middle(gdx_value_at(value, 0));
    return (GdxMean){base, interval_middle(gdx_value_at(value, 1)) - base};
}

Interval gdx_value_average(const GdxValue *value) {
    return gdx_value_at(value, polyline_mean(value->curve));
}

/* Drops `relative` unless the low value is random, and the curve if it makes no difference. */
static GdxValue simplified(GdxValue value) {
    if (value.relative && !interval_varies(value.low)) {
        value.high = interval_plus(value.high, value.low.low);
        value.relative = false;
    }
    const bool is_flat =
        value.relative ? interval_is(value.high, 0)
                       : !interval_varies(value.low) && interval_is(value.high, value.low.low);
    if (is_flat && value.curve.count > 1) value.curve.count = 1;
    return value;
}

static void write_draw(ImportJob *job, GdxLifeKey key, const char *suffix, Interval range,
                       double fallback) {
    ini_range_line(job, job_format(job, "%s%s", key.name, suffix),
                   interval_within(range, key.least, key.most), fallback);
}

static void write_curve(ImportJob *job, GdxLifeKey key, const char *suffix, Polyline curve) {
    ini_curve_line(job, job_format(job, "%s%s", key.name, suffix), curve, INI_NUMBERS, 1);
}

static bool is_within(GdxLifeKey key, Interval range) {
    return range.low >= key.least && range.high <= key.most;
}

/* Writes one draw times a curve. False if the value is not of that form. */
static bool write_product(ImportJob *job, const GdxValue *value, GdxLifeKey key) {
    if (!key.has_over_life || value->relative) return false;
    const bool fixed = !interval_varies(value->low) && !interval_varies(value->high);
    if (interval_is(value->low, 0) || interval_is(value->high, 0)) {
        const bool rises = interval_is(value->low, 0);
        const Interval draw = rises ? value->high : value->low;
        const Polyline curve = polyline_mapped(job, value->curve, !rises, rises ? 1 : -1,
                                               isfinite(key.least) ? 0 : -INFINITY);
        if (is_within(key, draw)) {
            write_draw(job, key, "", draw, key.fallback);
            write_curve(job, key, "_over_life", curve);
            return true;
        }
    }
    if (!fixed || (is_within(key, value->low) && is_within(key, value->high))) return false;
    /* An end that is out of range would be clamped too soon, so give the values themselves. */
    const double peak = clamp(gdx_value_bounds(value).high, 0, key.most);
    write_draw(job, key, "", interval_of(peak), key.fallback);
    if (peak == 0) return true;
    write_curve(job, key, "_over_life",
                polyline_mapped(job, value->curve, value->low.low / peak,
                                (value->high.low - value->low.low) / peak, 0));
    return true;
}

/* Writes two ends with a straight line between them. False if the value is not of that form. */
static bool write_straight(ImportJob *job, const GdxValue *value, GdxLifeKey key) {
    const double first = polyline_at(value->curve, 0), last = polyline_at(value->curve, 1);
    const Interval start = gdx_value_at(value, first), end = gdx_value_at(value, last);
    if (!polyline_is_straight(value->curve) || mixes_two_draws(value, first) ||
        mixes_two_draws(value, last) || (interval_varies(start) && interval_varies(end)) ||
        !is_within(key, start) || !is_within(key, end)) {
        return false;
    }
    write_draw(job, key, "", start, key.fallback);
    write_draw(job, key, "_end", end, INI_ALWAYS);
    return true;
}

static void write_eased(ImportJob *job, const GdxValue *value, GdxLifeKey key) {
    const Interval end = value->relative ? (Interval){value->low.low + value->high.low,
                                                      value->low.high + value->high.high}
                                         : value->high;
    if (!is_within(key, value->low) || !is_within(key, end)) {
        job_warn(job, value->line, "%s can be drawn out of its range, and is then clamped",
                 key.name);
    }
    /* The keys read better from the end at which the particle starts. */
    const bool reversed = !value->relative && polyline_at(value->curve, 0) == 1;
    const Polyline ease =
        reversed ? polyline_mapped(job, value->curve, 1, -1, -INFINITY) : value->curve;
    write_draw(job, key, "", reversed ? value->high : value->low, key.fallback);
    if (value->relative) {
        ini_range_line(job, job_format(job, "%s_change", key.name), value->high, INI_ALWAYS);
    } else {
        write_draw(job, key, "_end", reversed ? value->low : value->high, INI_ALWAYS);
    }
    if (!polyline_is_straight(ease) || polyline_at(ease, 0) != 0 || polyline_at(ease, 1) != 1) {
        write_curve(job, key, "_ease", ease);
    }
}

void gdx_write_over_life(ImportJob *job, const GdxValue *value, GdxLifeKey key) {
    const GdxValue simple = simplified(*value);
    const double level = polyline_at(simple.curve, 0);
    if (simple.curve.count <= 1 && !mixes_two_draws(&simple, level)) {
        write_draw(job, key, "", gdx_value_at(&simple, level), key.fallback);
    } else if (!write_straight(job, &simple, key) && !write_product(job, &simple, key)) {
        write_eased(job, &simple, key);
    }
}

GdxOverCycle gdx_value_over_cycle(ImportJob *job, const GdxValue *value) {
    const GdxValue simple = simplified(*value);
    const Interval levels = polyline_range(simple.curve);
    const GdxMean mean = gdx_value_mean(&simple);
    const double level = mean.slope < 0 ? levels.low : levels.high;
    GdxOverCycle result = {.peak = interval_within(gdx_value_at(&simple, level), 0, INFINITY),
                           .exact = !mixes_two_draws(&simple, level)};
    const double peak = mean.base + mean.slope * level;
    result.curve = peak > 0
                       ? polyline_mapped(job, simple.curve, mean.base / peak, mean.slope / peak, 0)
                       : polyline_flat(job, 1);
    if (interval_varies(levels) && (interval_varies(simple.low) || interval_varies(simple.high))) {
        result.exact =
            interval_is(simple.low, 0) || (interval_is(simple.high, 0) && !simple.relative);
    }
    return result;
}

void gdx_write_cycle_curve(ImportJob *job, const char *key, Polyline curve, unsigned repeat) {
    if (curve.count > 1)
        ini_curve_line(job, job_format(job, "%s_over_cycle", key), curve, INI_NUMBERS, repeat);
}
