/* Writes where a libGDX emitter's particles are born: its position and its shape. */
#include "app/import/common/ini.h"
#include "app/import/gdx/value.h"

/* A centred shape is the same whichever sign its width has. */
static GdxOverCycle magnitude(ImportJob *job, const GdxValue *extent) {
    const Interval bounds = gdx_value_bounds(extent);
    const GdxValue positive = gdx_value_times(*extent, interval_middle(bounds) < 0 ? -1 : 1);
    GdxOverCycle result = gdx_value_over_cycle(job, &positive);
    result.exact &= bounds.low >= 0 || bounds.high <= 0;
    result.peak.low = fmax(result.peak.low, 0);
    return result;
}

static void warn_of_shape(ImportJob *job, const GdxEmitter *emitter) {
    job_warn(job, emitter->spawn_width.line,
             "the spawn width and height vary in ways that one shape cannot follow, so the shape "
             "is approximate");
}

/* Gives the one curve that scales both extents, and warns if they need two. */
static Polyline shared_curve(ImportJob *job, const GdxEmitter *emitter, GdxOverCycle width,
                             GdxOverCycle height) {
    const bool both = width.peak.high > 0 && height.peak.high > 0;
    if (!width.exact || !height.exact || (both && !polyline_same(width.curve, height.curve)))
        warn_of_shape(job, emitter);
    return width.peak.high >= height.peak.high ? width.curve : height.curve;
}

static void write_square(ImportJob *job, const GdxEmitter *emitter, GdxCycle *cycle) {
    const GdxOverCycle width = magnitude(job, &emitter->spawn_width);
    const GdxOverCycle height = magnitude(job, &emitter->spawn_height);
    if (ini_rounded(width.peak.high) == 0 && ini_rounded(height.peak.high) == 0) return;
    const Polyline curve = shared_curve(job, emitter, width, height);
    ini_line(job, "shape", "box");
    ini_vector_line(job, "box_size", width.peak, height.peak);
    gdx_write_cycle_curve(job, "box_size", curve, cycle->repeat);
    if (interval_varies(width.peak) || interval_varies(height.peak))
        gdx_draw_once(job, cycle, "box_size");
}

static bool is_ellipse(const GdxEmitter *emitter) {
    return emitter->shape == GDX_ELLIPSE && !gdx_value_is_zero(&emitter->spawn_width) &&
           !gdx_value_is_zero(&emitter->spawn_height);
}

bool gdx_launches_outward(const GdxEmitter *emitter) {
    return is_ellipse(emitter) && emitter->edges && !emitter->angle.keyed;
}

static void write_ellipse(ImportJob *job, const GdxEmitter *emitter, GdxCycle *cycle) {
    const GdxOverCycle width = magnitude(job, &emitter->spawn_width);
    const GdxOverCycle height = magnitude(job, &emitter->spawn_height);
    const double diameter = fmax(interval_middle(width.peak), 1e-6);
    const Polyline curve = shared_curve(job, emitter, width, height);
    ini_line(job, "shape", "disc");
    if (emitter->edges) ini_line(job, "fill", "edge");
    ini_number_line(job, "radius", diameter / 2, INI_ALWAYS);
    gdx_write_cycle_curve(job, "radius", curve, cycle->repeat);

    const Interval across = interval_times(width.peak, 1 / diameter);
    const Interval up = interval_times(height.peak, 1 / diameter);
    const bool varies = interval_varies(across) || interval_varies(up);
    if (varies || ini_rounded(up.low) != 1) ini_vector_line(job, "shape_scale", across, up);
    if (varies) gdx_draw_once(job, cycle, "shape_scale");
    if ((varies || ini_rounded(up.low) != 1) && gdx_launches_outward(emitter) &&
        !gdx_value_is_zero(&emitter->velocity)) {
        job_warn(job, emitter->spawn_width.line,
                 "particles leave this ellipse straight from its centre; in libGDX they leave as "
                 "if it were a circle");
    }
    if (emitter->edges && emitter->side != GDX_BOTH) {
        /* With y up, what libGDX calls the top is the lower half. */
        if (emitter->side == GDX_TOP) ini_line(job, "arc_start", "181");
        ini_line(job, "arc", "179");
    }
}

/* Half of the mean extent, over the cycle. */
static Polyline half_extent(ImportJob *job, const GdxValue *extent) {
    const GdxMean mean = gdx_value_mean(extent);
    return polyline_mapped(job, extent->curve, mean.base / 2, mean.slope / 2, -INFINITY);
}

static bool is_random(const GdxValue *extent) {
    const Interval levels = polyline_range(extent->curve);
    return interval_varies(gdx_value_at(extent, levels.low)) ||
           interval_varies(gdx_value_at(extent, levels.high));
}

/* The lengths of a line through `middles`, as fractions of the longest, whose middle is `far`. Sets
 * `turns` if the line does not keep to one direction. */
static Polyline line_lengths(ImportJob *job, Polyline middles, const double far[2], bool *turns) {
    Polyline lengths = {.keys = job_allocate(job, middles.count * sizeof *middles.keys)};
    const double square = far[0] * far[0] + far[1] * far[1];
    for (size_t i = 0; lengths.keys && i < middles.count; i++) {
        const PolylineKey *key = &middles.keys[i];
        const double along = (key->value[0] * far[0] + key->value[1] * far[1]) / square;
        const double fraction = hypot(key->value[0], key->value[1]) / sqrt(square);
        *turns |= fraction - along > 1e-4;
        lengths.keys[lengths.count++] = (PolylineKey){key->at, {fraction}};
    }
    return lengths;
}

/* Half the extent of a fixed line whose births are as spread out as those of this random one. */
static double half_spread(const GdxValue *extent, double half_mean) {
    const double half_width = interval_half_width(gdx_value_average(extent));
    return copysign(sqrt(half_mean * half_mean + half_width * half_width / 3), half_mean);
}

/* libGDX's line starts at the emitter, and mote's is centred on it. True if it needs a path. */
static bool write_line(ImportJob *job, const GdxEmitter *emitter, unsigned repeat,
                       Interval position[2]) {
    const Polyline middles = polyline_paired(job, half_extent(job, &emitter->spawn_width),
                                             half_extent(job, &emitter->spawn_height));
    double far[2] = {0, 0};
    for (size_t i = 0; i < middles.count; i++) {
        const double *middle = middles.keys[i].value;
        if (hypot(middle[0], middle[1]) <= hypot(far[0], far[1])) continue;
        far[0] = middle[0];
        far[1] = middle[1];
    }
    const double half[2] = {half_spread(&emitter->spawn_width, far[0]),
                            half_spread(&emitter->spawn_height, far[1])};
    const double longer = fmax(fabs(half[0]), fabs(half[1]));
    if (longer < 1e-5) return false;
    bool inexact = is_random(&emitter->spawn_width) || is_random(&emitter->spawn_height);
    const Polyline lengths =
        middles.count > 1 ? line_lengths(job, middles, far, &inexact) : (Polyline){0};
    if (inexact) warn_of_shape(job, emitter);

    ini_line(job, "shape", "line");
    if (half[0] != 0) {
        ini_vector_line(job, "axis", interval_of(half[0] / longer), interval_of(half[1] / longer));
    }
    ini_number_line(job, "length", 2 * hypot(half[0], half[1]), 1);
    gdx_write_cycle_curve(job, "length", lengths, repeat);
    if (middles.count > 1) {
        ini_curve_line(job, "path", middles, INI_POINTS, repeat);
        return true;
    }
    for (int i = 0; i < 2; i++) position[i] = interval_plus(position[i], far[i]);
    return false;
}

void gdx_write_shape(ImportJob *job, const GdxEmitter *emitter, GdxCycle *cycle) {
    Interval position[2] = {emitter->x_offset.low, emitter->y_offset.low};
    const bool has_path =
        emitter->shape == GDX_LINE && write_line(job, emitter, cycle->repeat, position);
    if (emitter->shape == GDX_SQUARE) write_square(job, emitter, cycle);
    if (is_ellipse(emitter)) write_ellipse(job, emitter, cycle);
    ini_vector_line(job, "position", position[0], position[1]);
    if (emitter->attached && has_path) {
        job_warn(job, emitter->options_line,
                 "'attached' is left out: particles would follow the growing line as well");
    } else if (emitter->attached) {
        ini_line(job, "space", "local");
    }
}
