/* Which lengths an effect can loop in. */
#include "base/limits.h"
#include "plan/attributes/values.h"
#include "sim/time/loop.h"

#define TOLERANCE 2e-5   /* seconds, so that a length printed to six digits is accepted */
#define LONGEST_LOOP 1e6 /* seconds */
enum { MOST_MULTIPLES = 10000, PERIODS_PER_EMITTER = 5 };

static bool fits(double length, double period) {
    const double count = floor(length / period + 0.5);
    return count >= 1 && fabs(length - count * period) <= TOLERANCE;
}

static bool lives_for_ever(const Plan *source) {
    return isinf(source->outlook.life) && !source->can_be_killed;
}

static bool travels(const Plan *source) {
    const ModelEmitter *keys = source->model;
    return !track_is_zero(&keys->speed) || tuple_magnitude(&keys->velocity) > 0 ||
           tuple_magnitude(&keys->gravity) > 0 || source->has_wind || source->is_pushed ||
           source->drifts || !number_is_zero(&keys->inherit_velocity);
}

static bool turns_at_random(const ModelEmitter *keys) {
    return number_varies(&keys->spin.start) || number_varies(&keys->orbit.start) ||
           number_varies(&keys->tumble) || number_varies(&keys->frame_rate) ||
           keys->spin.over_cycle || keys->orbit.over_cycle;
}

/* Why no length will do, or NULL. */
static const char *obstacle(const Plan *source) {
    const ModelEmitter *keys = source->model;
    const bool is_child = keys->parent != MODEL_NONE;
    if (is_child && keys->trigger != TRIGGER_ALIVE && isinf(source->outlook.span))
        return "starts cycles that never end: give it a duration, without 'loop'";
    if (is_child && source->outlook.population > keys->max_particles)
        return "is a child that can reach its 'max_particles': remove the cap";
    if (isinf(source->outlook.life) && source->can_be_killed)
        return "may live for ever: give it a 'life'";
    if (!lives_for_ever(source)) return NULL;
    if (is_child || isinf(source->outlook.last_birth))
        return "keeps adding particles that live for ever: give it a 'life'";
    if (travels(source) || turns_at_random(keys))
        return "has particles that live for ever and never come back to where they were: give it a "
               "'life'";
    return NULL;
}

/* The periods that the length must be a multiple of. Cycles of random length are simply cut off. */
static int find_periods(const Program *design, const Plan *source, double *periods) {
    const ModelEmitter *keys = source->model;
    const bool runs_for_ever =
        keys->parent == MODEL_NONE || lives_for_ever(&design->plans[keys->parent]);
    int count = 0;
    if (keys->loop && runs_for_ever && !number_varies(&keys->duration) &&
        !number_varies(&keys->loop_gap)) {
        periods[count++] = keys->duration.most + keys->loop_gap.most;
    }
    if (!lives_for_ever(source)) return count;
    const double turns[] = {
        keys->spin.start.most / 360, keys->orbit.start.most / 360, keys->tumble.most / 360,
        source->has_frames
            ? keys->frame_rate.most / ((double)keys->sheet_columns * keys->sheet_rows)
            : 0};
    for (size_t i = 0; i < COUNT_OF(turns); i++) {
        if (turns[i] != 0) periods[count++] = 1 / fabs(turns[i]);
    }
    return count;
}

/* The shortest multiple of `unit` that is one of `period` too, or 0. No unit yet is INFINITY. */
static double common_multiple(double unit, double period) {
    if (isinf(unit)) return period;
    const double longer = larger(unit, period), shorter = smaller(unit, period);
    for (int count = 1; count <= MOST_MULTIPLES && unit > 0; count++) {
        if (fits(longer * count, shorter)) return longer * count;
    }
    return 0;
}

mote_status loop_fit(const Program *design, double length, double frame_rate, mote_loop_fit *fit) {
    mote_loop_fit found = {.nearest = length};
    double unit = frame_rate > 0 ? 1 / frame_rate : INFINITY;
    for (uint32_t i = 0; i < design->model->emitter_count; i++) {
        const Plan *source = &design->plans[i];
        if (obstacle(source)) {
            if (fit) *fit = (mote_loop_fit){0, source->model->name, obstacle(source)};
            return MOTE_ERROR_LOOP;
        }
        double periods[PERIODS_PER_EMITTER];
        for (int next = find_periods(design, source, periods); next-- > 0;) {
            unit = common_multiple(unit, periods[next]);
            if (!found.reason && !fits(length, periods[next]))
                found = (mote_loop_fit){0, source->model->name,
                                        "does not repeat a whole number of times in it"};
        }
    }
    if (!found.reason && frame_rate > 0 && !fits(length, 1 / frame_rate))
        found.reason = "is not a whole number of frames";
    if (!found.reason && (length < 1 / TICK_RATE - TOLERANCE || length > LONGEST_LOOP))
        found.reason = "is not from 1/60 to 1e6 seconds";
    if (found.reason) {
        const double wanted = clamp(length, 1 / TICK_RATE, LONGEST_LOOP);
        found.nearest = isinf(unit) ? wanted
                                    : unit * larger(floor(wanted / larger(unit, 1e-9) + 0.5),
                                                    ceil(1 / TICK_RATE / larger(unit, 1e-9)));
    }
    if (fit) *fit = found;
    return found.reason ? MOTE_ERROR_LOOP : MOTE_OK;
}

mote_status mote_loop_check(const mote_effect *effect, double length, double frame_rate,
                            mote_loop_fit *fit) {
    if (!effect || !(length > 0 && length <= LIMIT_NUMBER) ||
        !(frame_rate >= 0 && frame_rate <= LIMIT_NUMBER))
        return MOTE_ERROR_ARGUMENT;
    return loop_fit(effect->as_loaded, length, frame_rate, fit);
}
