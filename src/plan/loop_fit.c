#include "plan/loop_fit.h"

#include "base/limits.h"

#define TOLERANCE 2e-5   /* seconds, so that a length printed to six digits is accepted */
#define LONGEST_LOOP 1e6 /* seconds */
enum { MOST_MULTIPLES = 10000 };

static bool fits(double length, double period) {
    const double count = floor(length / period + 0.5);
    return count >= 1 && fabs(length - count * period) <= TOLERANCE;
}

static bool lives_for_ever(const EmitterPlan *plan) {
    return isinf(plan->forecast.life) && !plan->motion.can_be_killed;
}

/* An endless life stays at the start of its curves. This is NAN if an end shows there, and varies.
 */
static double first_value(const Track *track) {
    double value = track->start.most;
    const double eased = track->ease && track_has_end(track) ? curve_value(track->ease, 0, 0) : 0;
    if (eased != 0) {
        if (number_varies(&track->end) || number_varies(&track->change)) return NAN;
        value += eased * (track->end.count > 0 ? track->end.most - value : track->change.most);
    }
    return track->over_life ? value * curve_value(track->over_life, 0, 0) : value;
}

/* How many times a second an attribute brings a particle that lives for ever back to how it was: 0
 * if it never changes it, and NAN if no one length of loop can suit all of the particles. */
static double repeat_rate(const EmitterPlan *plan, Attribute attribute) {
    const AttributeLoop loop = attribute_rules[attribute].loop;
    const double cells = (double)plan->look.sheet_columns * plan->look.sheet_rows;
    switch (loop) {
    case LOOP_ALWAYS: return 0;
    case LOOP_NEVER: return plan->uses[attribute] ? NAN : 0;
    case LOOP_WHOLE_TURNS:
    case LOOP_WHOLE_FLIPBOOKS: break;
    }
    const Track rate = attribute_as_track(&plan->attributes, attribute);
    if (number_varies(&rate.start) || rate.over_cycle) return NAN;
    if (loop == LOOP_WHOLE_TURNS) return fabs(first_value(&rate) / 360);
    return cells > 1 ? fabs(rate.start.most / cells) : 0;
}

static bool never_comes_back(const EmitterPlan *plan) {
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        if (isnan(repeat_rate(plan, attribute))) return true;
    }
    return plan->motion.has_wind || plan->motion.is_pushed;
}

/* Each map of an emitter's two materials scrolls along two axes. */
enum { SCROLL_COUNT = 2 * MOTE_MAP_COUNT * 2 };

static const MaterialPlan *scroll_material(const EmitterPlan *plan, uint32_t which) {
    return which < SCROLL_COUNT / 2 ? plan->look.material : plan->look.trail_material;
}

/* The same as repeat_rate, for one of those. */
static double scroll_rate(const EmitterPlan *plan, uint32_t which) {
    const uint32_t axis = which % 2, role = which / 2 % MOTE_MAP_COUNT;
    const MaterialPlan *material = scroll_material(plan, which);
    if (!material || material->motions[role].scroll->count == 0) return 0;
    const RandomTuple *scroll = material->motions[role].scroll;
    if (component_varies(scroll, axis)) return NAN;
    const double speed = fabs(scroll->options->component[axis].most);
    const int period = material_wrap_period(material->described.maps[role].wrap[axis]);
    return speed == 0 ? 0 : period > 0 ? speed / period : NAN;
}

static bool scrolls_for_good(const EmitterPlan *plan) {
    for (uint32_t which = 0; which < SCROLL_COUNT; which++) {
        if (isnan(scroll_rate(plan, which))) return true;
    }
    return false;
}

/* Why no length will do, or NULL. */
static const char *obstacle(const EmitterPlan *plan) {
    const bool is_child = plan_has_parent(plan);
    if (is_child && plan->family.trigger != TRIGGER_ALIVE && isinf(plan->forecast.span))
        return "starts cycles that never end: give it a duration, without 'loop'";
    if (is_child && plan->forecast.population > plan->timing.max_particles)
        return "is a child that can reach its 'max_particles': remove the cap";
    if (isinf(plan->forecast.life) && plan->motion.can_be_killed)
        return "has particles that no collider kills, which live for ever: give it a 'life'";
    if (!lives_for_ever(plan)) return NULL;
    if (plan->family.rides)
        return "has riders that live for ever, which cannot loop: give it the loop's length as its "
               "'life' and 'duration', with loop = yes";
    if (is_child || isinf(plan->forecast.last_birth))
        return "keeps adding particles that live for ever: give it a 'life'";
    if (never_comes_back(plan))
        return "has particles that live for ever and never come back to where they were: give it a "
               "'life'";
    if (plan->motion.brakes_turning)
        return "has particles that live for ever, whose turning 'spin_friction' can slow for good: "
               "give it a 'life'";
    if (scrolls_for_good(plan))
        return "has particles that live for ever, with a 'scroll' that is random or does not "
               "repeat: give it a 'life'";
    if (plan_measures_trails(plan))
        return "has particles that live for ever, whose 'trail_repeat' counts from their birth: "
               "give it a 'life'";
    return NULL;
}

typedef struct Period {
    double seconds;
    const char *misfit; /* the reason to give if a length is no multiple of it */
} Period;

#define AS_TURNS_MISFIT(id, key, ...)                                                              \
    "does not make a whole number of turns with its '" #key "': use a multiple of 360 / length",

static const char *attribute_misfit(Attribute attribute) {
    static const char *const of_turns[ATTRIBUTE_COUNT] = {EACH_ATTRIBUTE(AS_TURNS_MISFIT)};
    if (attribute_rules[attribute].loop == LOOP_WHOLE_TURNS) return of_turns[attribute];
    return "does not play its sheet a whole number of times at its 'frame_rate': use a multiple of "
           "cells / length";
}

/* Lists the periods that the length must be a multiple of, and returns how many there are. Cycles
 * of random length are simply cut off. */
static int find_periods(const EffectPlan *effect, const EmitterPlan *plan, Period *periods) {
    const TimingPlan *timing = &plan->timing;
    const bool runs_for_ever =
        !plan_has_parent(plan) || lives_for_ever(&effect->emitters[plan->family.parent]);
    int count = 0;
    if (timing->loop && runs_for_ever && timing->has_fixed_period) {
        periods[count++] = (Period){timing->duration.most + timing->loop_gap.most,
                                    "does not fit a whole number of cycles in it: each lasts its "
                                    "'duration' plus its 'loop_gap'"};
    }
    if (!lives_for_ever(plan)) return count;
    for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++) {
        const double rate = repeat_rate(plan, attribute);
        if (rate > 0) periods[count++] = (Period){1 / rate, attribute_misfit(attribute)};
    }
    for (uint32_t which = 0; which < SCROLL_COUNT; which++) {
        const double rate = scroll_rate(plan, which);
        if (!(rate > 0)) continue;
        const char *misfit = scroll_material(plan, which)->misfits[which / 2 % MOTE_MAP_COUNT];
        periods[count++] = (Period){1 / rate, misfit};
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

mote_status loop_fit(const EffectPlan *effect, double length, double frame_rate,
                     mote_loop_fit *fit) {
    mote_loop_fit found = {.nearest = length};
    double unit = frame_rate > 0 ? 1 / frame_rate : INFINITY;
    for (uint32_t i = 0; i < effect->emitter_count; i++) {
        const EmitterPlan *plan = &effect->emitters[i];
        if (obstacle(plan)) {
            if (fit) *fit = (mote_loop_fit){0, plan->name, obstacle(plan)};
            return MOTE_ERROR_LOOP;
        }
        Period periods[1 + ATTRIBUTE_COUNT + SCROLL_COUNT];
        for (int next = find_periods(effect, plan, periods); next-- > 0;) {
            unit = common_multiple(unit, periods[next].seconds);
            if (!found.reason && !fits(length, periods[next].seconds))
                found = (mote_loop_fit){0, plan->name, periods[next].misfit};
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
