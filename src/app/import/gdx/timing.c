/* Writes when a libGDX emitter's particles are born, and how long they live. */
#include "app/import/common/ini.h"
#include "app/import/gdx/value.h"

#define SECONDS 1e-3         /* in a millisecond */
#define COUNT_TOLERANCE 0.02 /* the fraction of extra births that is not worth a word */
#define SHORT_CYCLE 50       /* milliseconds: a draw for each is as good as one for each particle */

enum { MOST_REPEATS = 64 };

/* libGDX draws these as floats and then cuts them to integers. */
static Interval truncated(Interval range) {
    return interval_varies(range) ? range : interval_of(trunc(range.low));
}

static GdxValue whole(GdxValue value) {
    value.low = truncated(value.low);
    value.high = truncated(value.high);
    return value;
}

/* A cycle of no length lasts a frame, and its progress is infinite: curves stay at their end. */
static void resolve_empty_cycle(ImportJob *job, GdxEmitter *emitter) {
    GdxValue *values[] = {&emitter->emission, &emitter->life, &emitter->life_offset,
                          &emitter->spawn_width, &emitter->spawn_height};
    if (emitter->duration.low.high > 0) return;
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        values[i]->curve = polyline_flat(job, polyline_at(values[i]->curve, 1));
    }
    emitter->duration.low = interval_of(IMPORT_FRAME_SECONDS / SECONDS);
}

/* A particle that starts part of the way through its life has the rest of each curve left. */
static void resolve_life_offset(ImportJob *job, GdxEmitter *emitter) {
    const GdxValue *offset = &emitter->life_offset;
    const double skipped = interval_middle(gdx_value_average(offset));
    const double life = interval_middle(gdx_value_average(&emitter->life));
    if (skipped < 1 || life < 1) return;
    job_warn(job, offset->line,
             "the life offset is approximate: each particle skips the same share of its life, and "
             "starts on the shape rather than part of the way out");
    const double fraction = fmin(skipped, life - 1) / life;
    Polyline *curves[] = {
        &emitter->x_scale.curve, &emitter->y_scale.curve,      &emitter->velocity.curve,
        &emitter->angle.curve,   &emitter->rotation.curve,     &emitter->wind.curve,
        &emitter->gravity.curve, &emitter->transparency.curve, &emitter->tint};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        *curves[i] = polyline_from(job, *curves[i], fraction);
    }
    emitter->life = gdx_value_times(emitter->life, 1 - fraction);
}

static bool changes_by_cycle(ImportJob *job, const GdxValue *value, bool draws_once) {
    const GdxOverCycle cycle = gdx_value_over_cycle(job, value);
    return polyline_range(cycle.curve).low < 1 || (draws_once && interval_varies(cycle.peak));
}

static bool shape_changes(ImportJob *job, const GdxValue *extent, bool draws_once) {
    const GdxValue negated = gdx_value_times(*extent, -1);
    return changes_by_cycle(job, extent, draws_once) || changes_by_cycle(job, &negated, draws_once);
}

/* Whether one cycle can be told from the next. If not, the emitter simply runs for ever. */
static bool has_cycles(ImportJob *job, const GdxEmitter *emitter, bool draws_once) {
    const bool has_shape = emitter->shape != GDX_POINT;
    return emitter->delay.low.high > 0 || changes_by_cycle(job, &emitter->emission, draws_once) ||
           changes_by_cycle(job, &emitter->life, draws_once && !emitter->life.independent) ||
           (has_shape && shape_changes(job, &emitter->spawn_width, draws_once)) ||
           (has_shape && shape_changes(job, &emitter->spawn_height, draws_once));
}

/* The fraction by which rounding up to whole births adds to them. */
static double extra_births(double births) {
    return births > 0 ? ceil(births - 1e-6) / births - 1 : 0;
}

/* libGDX carries a fraction of a birth from cycle to cycle, where mote starts each with a birth.
 * Several cycles in one make the difference small. */
static unsigned choose_repeat(ImportJob *job, const GdxEmitter *emitter, GdxOverCycle rate) {
    const double births = interval_middle(rate.peak) * polyline_mean(rate.curve) *
                          interval_middle(emitter->duration.low) * SECONDS;
    const bool is_random = interval_varies(rate.peak) || interval_varies(emitter->duration.low);
    const bool can_join = emitter->delay.low.high <= 0 && !is_random;
    unsigned repeat = 1;
    while (can_join && repeat < MOST_REPEATS && extra_births(births * repeat) > COUNT_TOLERANCE)
        repeat++;
    if ((is_random && births > 0 ? 0.5 / births : extra_births(births * repeat)) >
        COUNT_TOLERANCE) {
        job_warn(job, emitter->emission.line,
                 "each cycle starts with a birth here, so it can have one more than in libGDX");
    }
    return repeat;
}

/* Time at a rate of 0 is saved up, and spent at once if the rate jumps as a cycle starts. */
static void write_saved_births(ImportJob *job, const GdxEmitter *emitter, GdxOverCycle rate) {
    if (rate.curve.count < 2 || polyline_at(rate.curve, 1) > 0) return;
    const double duration = interval_middle(emitter->duration.low) * SECONDS;
    const double idle = (1 - rate.curve.keys[rate.curve.count - 1].at) * duration;
    const double saved = floor(idle * interval_middle(rate.peak) * polyline_at(rate.curve, 0));
    if (saved < 2) return;
    job_warn(job, emitter->emission.line,
             "libGDX saves up births while the rate is 0; a burst approximates their release");
    ini_line(job, "burst", "%s: %.0f", ini_number(emitter->duration.low.low * SECONDS * 0.999).text,
             fmin(saved, emitter->max_count));
}

static void write_over_cycle(ImportJob *job, const GdxValue *source, const char *key,
                             GdxOverCycle value, unsigned repeat) {
    if (!value.exact) {
        job_warn(job, source->line,
                 "%s mixes two ranges; its mean is kept, but its spread is approximate", key);
    }
    ini_range_line(job, key, value.peak, INI_ALWAYS);
    gdx_write_cycle_curve(job, key, value.curve, repeat);
}

static void write_counts(ImportJob *job, const GdxEmitter *emitter, Interval rate, Interval life) {
    const double least = fmax(fmin(emitter->min_count, emitter->max_count), 0);
    const double longest =
        emitter->continuous ? life.high : fmin(life.high, emitter->duration.low.high * SECONDS);
    const bool saves_up = emitter->continuous && emitter->emission.curve.count > 1;
    if (least > 0) ini_line(job, "min_particles", "%.0f", least);
    if (saves_up || least + rate.high * longest + 1 > emitter->max_count) {
        ini_line(job, "max_particles", "%.0f", fmax(emitter->max_count, 0));
    }
}

static void write_cycle(ImportJob *job, const GdxEmitter *emitter, unsigned repeat, bool loops) {
    const Interval wait = interval_at_least(interval_times(emitter->delay.low, SECONDS), 0);
    const Interval length = interval_times(emitter->duration.low, SECONDS * repeat);
    ini_range_line(job, "delay", wait, 0);
    ini_range_line(job, "duration", interval_at_least(length, LIMIT_SHORTEST_CYCLE), INI_ALWAYS);
    if (!loops) return;
    ini_line(job, "loop", "yes");
    ini_range_line(job, "loop_gap", wait, 0);
}

void gdx_draw_once(ImportJob *job, GdxCycle *cycle, const char *key) {
    if (!cycle->draws_once) return;
    cycle->drawn = job_format(job, "%s%s%s", cycle->drawn, *cycle->drawn ? ", " : "", key);
}

/* An emitter starts with one particle, whatever its rate. */
static bool emits_only_first(const GdxEmitter *emitter, GdxOverCycle rate) {
    return rate.peak.high == 0 && emitter->min_count < 1;
}

static void write_emission(ImportJob *job, const GdxEmitter *emitter, GdxOverCycle rate,
                           unsigned repeat, bool loops) {
    if (emitter->max_count < 1) {
        job_warn(job, emitter->count_line, "the count's max is 0, so nothing is emitted");
    } else if (emits_only_first(emitter, rate)) {
        ini_line(job, "burst", "1");
    } else if (rate.peak.high > 0) {
        write_over_cycle(job, &emitter->emission, "rate", rate, repeat);
        if (loops && repeat == 1) write_saved_births(job, emitter, rate);
    }
}

GdxCycle gdx_write_timing(ImportJob *job, GdxEmitter *emitter) {
    resolve_empty_cycle(job, emitter);
    emitter->emission = whole(emitter->emission);
    emitter->life = whole(emitter->life);
    resolve_life_offset(job, emitter);
    const GdxValue lives = gdx_value_times(emitter->life, SECONDS);
    const GdxOverCycle life = gdx_value_over_cycle(job, &lives);
    GdxOverCycle rate = gdx_value_over_cycle(job, &emitter->emission);
    rate.peak.low = fmax(rate.peak.low, 0);

    const bool is_rapid = emitter->continuous && emitter->delay.low.high <= 0 &&
                          emitter->duration.low.high < SHORT_CYCLE;
    GdxCycle cycle = {.repeat = 1, .draws_once = !is_rapid, .drawn = ""};
    const bool goes_on = emitter->continuous && !emits_only_first(emitter, rate);
    const bool loops = goes_on && has_cycles(job, emitter, cycle.draws_once);
    const bool endless = goes_on && !loops;
    if (loops) cycle.repeat = choose_repeat(job, emitter, rate);
    if (endless) rate.peak = interval_of(interval_middle(rate.peak));
    write_emission(job, emitter, rate, cycle.repeat, loops);
    if (!endless) write_cycle(job, emitter, cycle.repeat, loops);
    if (emitter->max_count >= 1) write_counts(job, emitter, rate.peak, life.peak);
    write_over_cycle(job, &emitter->life, "life", life, cycle.repeat);
    if (interval_varies(life.peak) && !emitter->life.independent)
        gdx_draw_once(job, &cycle, "life");
    return cycle;
}
