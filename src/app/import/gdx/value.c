#include "app/import/gdx/value.h"

#include "app/import/common/ini.h"
#include "app/import/common/polyline.h"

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

GdxValue gdx_value_held(ImportJob *job, GdxValue value, double at) {
    value.curve = polyline_flat(job, polyline_at(value.curve, at));
    return value;
}

/* `relative` matters only while the low value is random. */
static GdxValue simplified(GdxValue value) {
    if (value.relative && !interval_varies(value.low)) {
        value.high = interval_plus(value.high, value.low.low);
        value.relative = false;
    }
    if (value.relative && interval_is(value.high, 0)) value.curve.count = value.curve.count ? 1 : 0;
    if (!value.relative && !interval_varies(value.low) && interval_is(value.high, value.low.low)) {
        value.curve.count = value.curve.count ? 1 : 0;
    }
    return value;
}

static void write_draw(ImportJob *job, GdxTrack track, const char *suffix, Interval range,
                       double fallback) {
    ini_interval_line(job, ini_key(track.key, suffix).text,
                      interval_within(range, track.least, track.most), INI_ENDS, fallback);
}

static void write_curve(ImportJob *job, GdxTrack track, const char *suffix, Polyline shape) {
    ini_curve_line(job, ini_key(track.key, suffix).text, shape, INI_NUMBERS, 1);
}

static bool is_within(GdxTrack track, Interval range) {
    return range.low >= track.least && range.high <= track.most;
}

/* One draw times a curve. False if the value is not of that form. */
static bool write_product(ImportJob *job, const GdxValue *value, GdxTrack track) {
    if (!track.has_over_life || value->relative) return false;
    const bool fixed = !interval_varies(value->low) && !interval_varies(value->high);
    if (interval_is(value->low, 0) || interval_is(value->high, 0)) {
        const bool rises = interval_is(value->low, 0);
        const Interval draw = rises ? value->high : value->low;
        const Polyline shape = polyline_mapped(job, value->curve, !rises, rises ? 1 : -1,
                                               isfinite(track.least) ? 0 : -INFINITY);
        if (is_within(track, draw)) {
            write_draw(job, track, "", draw, track.fallback);
            write_curve(job, track, "_over_life", shape);
            return true;
        }
    }
    if (!fixed || (is_within(track, value->low) && is_within(track, value->high))) return false;
    /* An end that is out of range would be clamped too soon, so give the values themselves. */
    const double peak = fmin(fmax(gdx_value_bounds(value).high, 0), track.most);
    write_draw(job, track, "", interval_of(peak), track.fallback);
    if (peak == 0) return true;
    write_curve(job, track, "_over_life",
                polyline_mapped(job, value->curve, value->low.low / peak,
                                (value->high.low - value->low.low) / peak, 0));
    return true;
}

/* Two ends and a straight line between them. False if the value is not of that form. */
static bool write_straight(ImportJob *job, const GdxValue *value, GdxTrack track) {
    const double first = polyline_at(value->curve, 0), last = polyline_at(value->curve, 1);
    const Interval start = gdx_value_at(value, first), end = gdx_value_at(value, last);
    if (!polyline_is_straight(value->curve) || mixes_two_draws(value, first) ||
        mixes_two_draws(value, last) || (interval_varies(start) && interval_varies(end)) ||
        !is_within(track, start) || !is_within(track, end)) {
        return false;
    }
    write_draw(job, track, "", start, track.fallback);
    write_draw(job, track, "_end", end, INI_ALWAYS);
    return true;
}

static void write_eased(ImportJob *job, const GdxValue *value, GdxTrack track) {
    const Interval end = value->relative ? (Interval){value->low.low + value->high.low,
                                                      value->low.high + value->high.high}
                                         : value->high;
    if (!is_within(track, value->low) || !is_within(track, end)) {
        job_warn(job, value->line, "%s can be drawn out of its range, and is then clamped",
                 track.key);
    }
    /* It reads better from the end at which the particle starts. */
    const bool reversed = !value->relative && polyline_at(value->curve, 0) == 1;
    const Polyline ease =
        reversed ? polyline_mapped(job, value->curve, 1, -1, -INFINITY) : value->curve;
    write_draw(job, track, "", reversed ? value->high : value->low, track.fallback);
    if (value->relative) {
        ini_interval_line(job, ini_key(track.key, "_change").text, value->high, INI_ENDS,
                          INI_ALWAYS);
    } else {
        write_draw(job, track, "_end", reversed ? value->low : value->high, INI_ALWAYS);
    }
    if (!polyline_is_straight(ease) || polyline_at(ease, 0) != 0 || polyline_at(ease, 1) != 1) {
        write_curve(job, track, "_ease", ease);
    }
}

void gdx_write_track(ImportJob *job, const GdxValue *value, GdxTrack track) {
    const GdxValue plain = simplified(*value);
    const double level = polyline_at(plain.curve, 0);
    if (plain.curve.count <= 1 && !mixes_two_draws(&plain, level)) {
        write_draw(job, track, "", gdx_value_at(&plain, level), track.fallback);
    } else if (!write_straight(job, &plain, track) && !write_product(job, &plain, track)) {
        write_eased(job, &plain, track);
    }
}

GdxCycled gdx_value_cycled(ImportJob *job, const GdxValue *value) {
    const GdxValue plain = simplified(*value);
    const Interval levels = polyline_range(plain.curve);
    const double base = interval_middle(gdx_value_at(&plain, 0));
    const double slope = interval_middle(gdx_value_at(&plain, 1)) - base;
    const double level = slope < 0 ? levels.low : levels.high;
    GdxCycled found = {.peak = interval_within(gdx_value_at(&plain, level), 0, INFINITY),
                       .exact = !mixes_two_draws(&plain, level)};
    const double peak = base + slope * level;
    found.curve = peak > 0 ? polyline_mapped(job, plain.curve, base / peak, slope / peak, 0)
                           : polyline_flat(job, 1);
    if (interval_varies(levels) && (interval_varies(plain.low) || interval_varies(plain.high))) {
        found.exact = interval_is(plain.low, 0) || (interval_is(plain.high, 0) && !plain.relative);
    }
    return found;
}
