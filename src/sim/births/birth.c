#include "sim/births/birth.h"

#include "sim/births/parent.h"
#include "sim/births/tape.h"
#include "sim/motion/legs.h"

/* The multiples of these fill 0 to 1 evenly, alone and together. */
#define GOLDEN_STEP 0.6180339887498949
#define ROOT_TWO_STEP 0.41421356237309515
#define ROOT_THREE_STEP 0.7320508075688772

static float multiple_of(double step, uint64_t index) {
    const double product = step * (double)(index & 0xFFFFFFFFU) + 0.5;
    return (float)smaller(product - floor(product), NEARLY_ONE);
}

static void spread_evenly(Birth *birth, const BirthSeries *series, uint64_t index) {
    float *shares = &birth->fields[BIRTH_EVEN];
    const bool is_burst = series->group > 0;
    shares[0] = is_burst ? (float)(((double)index + 0.5) / (double)series->group)
                         : multiple_of(GOLDEN_STEP, index);
    shares[1] = multiple_of(is_burst ? GOLDEN_STEP : ROOT_THREE_STEP, index);
    shares[2] = multiple_of(ROOT_TWO_STEP, index);
    birth->fields[BIRTH_EVEN_MARGIN] = is_burst ? (float)(0.5 / (double)series->group) : 0;
}

static void set_motion(Birth *birth, Motion motion) {
    vector_store(motion.position, &birth->fields[BIRTH_POSITION]);
    vector_store(motion.velocity, &birth->fields[BIRTH_VELOCITY]);
}

void birth_add_to_root(Nursery *nursery, Birth birth) {
    const Emitter *emitter = nursery->emitter;
    if (emitter->is_carried) {
        const Motion in_file = {vector_of_floats(&birth.fields[BIRTH_POSITION]),
                                vector_of_floats(&birth.fields[BIRTH_VELOCITY])};
        set_motion(&birth, space_from_file(emitter, birth.fields[BIRTH_LEAD], in_file));
    }
    const uint32_t jumps = emitter->is_carried ? emitter->teleports : 0;
    birth_shift_strand(&birth, legs_skipped(jumps + emitter->pauses));
    nursery_add(nursery, &birth);
}

static float lead_in_series(const BirthSource *source, const BirthSeries *series, uint64_t index) {
    return series_lead(series, index, source->now, source->nursery->emitter->plan->tick_rate);
}

/* ---- Strands: with `connect`, the births that have the same number make one ribbon ---- */

/* Each cycle's burst of a looping emitter is a ribbon of its own. */
static bool stands_alone(const EmitterPlan *plan, const BirthSeries *series) {
    return plan->timing.loop && series->group > 1;
}

static uint32_t strand_in_cycle(const EmitterPlan *plan, const Cycle *cycle,
                                const BirthSeries *series, double time) {
    const uint32_t leg = leg_of_birth(plan, cycle, time);
    return (uint32_t)cycle->origin +
           (stands_alone(plan, series) ? leg + (uint32_t)cycle->index + (1U << 31) : leg);
}

/* A parent's id comes again in each lap of a loop, so its tick tells the copies apart. Only one
 * that lives for ever hands its ribbon on to its copy. A local parent jumps with its emitter,
 * and takes all of its riders along. */
static uint32_t strand_of_source(const BirthSource *source, Moment when) {
    if (source->kind != SOURCE_PARTICLE) return legs_skipped((uint32_t)source->event_tick);
    const Emitter *parent = source->parent.emitter;
    const bool is_mortal = isfinite(lanes_load(source->parent, COLUMN_LIFE));
    const int64_t born = is_mortal ? particle_birth_tick(source->parent, when.tick) : 0;
    if (source->nursery->emitter->plan->family.rides) return legs_skipped((uint32_t)born);
    return legs_skipped((uint32_t)born + (parent->plan->is_local ? parent->teleports : 0)) +
           leg_of_particle_space(parent, when);
}

static void record(Nursery *nursery, const Birth *birth, const BirthSeries *series) {
    Emitter *emitter = nursery->emitter;
    const uint32_t per_cycle = legs_in_cycle(emitter->plan) + stands_alone(emitter->plan, series);
    tape_record(&emitter->tape, birth, legs_in_lap(emitter, per_cycle), nursery->tick);
}

/* ---- Births ---- */

/* A child's path is turned and resized as its shape is. */
static Vector path_from_file_axes(const Emitter *emitter, const Inheritance *inheritance,
                                  Vector v) {
    const FamilyPlan *family = &emitter->plan->family;
    const Vector x = vector_of_floats(inheritance->axes[0]),
                 y = vector_of_floats(inheritance->axes[1]);
    if (family->inherit_size) v = vector_scale(v, inheritance->size);
    if (!family->inherit_rotation) return pose_rotate(&emitter->file_after, v);
    return vector_add_scaled(vector_add_scaled(vector_scale(x, v.x), y, v.y), vector_cross(x, y),
                             v.z);
}

/* Gives a birth what it takes from a source other than the root. `along` is on its own path. */
static void place_at_source(Birth *birth, const BirthSource *source, Moment when, Motion along) {
    const Emitter *emitter = source->nursery->emitter;
    Motion at = source->motion;
    Inheritance inheritance = {0};
    if (source->kind == SOURCE_FIXED) {
        inheritance = *source->inheritance;
    } else {
        const Sighting seen = sighting_at(source->parent, when);
        at = parent_locate(&seen);
        if (plan_inherits_at_birth(emitter->plan)) inheritance = parent_inheritance(&seen, emitter);
    }
    if (emitter->plan->timing.path) {
        at.position =
            vector_add(at.position, path_from_file_axes(emitter, &inheritance, along.position));
        at.velocity =
            vector_add(at.velocity, path_from_file_axes(emitter, &inheritance, along.velocity));
    }
    set_motion(birth, at);
    memcpy(&birth->fields[BIRTH_AXES], &inheritance, sizeof inheritance);
}

static void add_birth(const BirthSource *source, const Cycle *cycle, const BirthSeries *series,
                      uint64_t index) {
    const Emitter *emitter = source->nursery->emitter;
    const EmitterPlan *plan = emitter->plan;
    const uint64_t id = (series->id + index) & ID_MASK;
    const double time = series_time(series, index);
    const Moment when = {source->nursery->tick->number,
                         clock_lead((source->now - time) * plan->tick_rate)};
    Birth birth = {{[BIRTH_LEAD] = when.lead,
                    [BIRTH_ID_LOW] = wide_from_bits((uint32_t)id),
                    [BIRTH_ID_HIGH] = wide_from_bits((uint32_t)(id >> 32)),
                    [BIRTH_CYCLE_KEY] = wide_from_bits(cycle->key),
                    [BIRTH_PHASE] = (float)cycle_phase(cycle, time)}};
    memcpy(&birth.fields[BIRTH_COLOR], source->color, sizeof source->color);
    if (plan->look.connect)
        birth_shift_strand(&birth, strand_of_source(source, when) +
                                       strand_in_cycle(plan, cycle, series, time));
    if (plan->shape.even) spread_evenly(&birth, series, index);
    const Motion along = path_in_cycle(plan->is_local ? NULL : plan->timing.path, cycle, time);
    if (source->kind == SOURCE_ROOT) {
        set_motion(&birth, along);
        if (emitter->tape.mode == TAPE_RECORDING) record(source->nursery, &birth, series);
        birth_add_to_root(source->nursery, birth);
        return;
    }
    if (plan->family.rides) {
        birth.fields[BIRTH_MOUNT] = lanes_load_varying(source->parent, COLUMN_OWN_MOUNT);
    } else {
        place_at_source(&birth, source, when, along);
    }
    nursery_add(source->nursery, &birth);
}

static void add_births(const BirthSource *source, const Cycle *cycle, const BirthSeries *series,
                       uint64_t first, uint64_t count) {
    const Emitter *emitter = source->nursery->emitter;
    if (source->kind == SOURCE_ROOT && emitter->plan->has_plain_births && !emitter->is_carried &&
        emitter->tape.mode != TAPE_RECORDING) {
        nursery_add_plain(source->nursery, series, first, count, source->now);
        return;
    }
    for (uint64_t index = first; index < first + count; index++)
        add_birth(source, cycle, series, index);
}

/* The first birth from number `low` on that comes at most `lead` ticks before the tick's end. */
static uint64_t first_birth_after(const BirthSource *source, const BirthSeries *series,
                                  uint64_t low, float lead) {
    if (lead_in_series(source, series, low) <= lead) return low;
    uint64_t high = series->end;
    while (low < high) {
        const uint64_t middle = low + (high - low) / 2;
        if (lead_in_series(source, series, middle) > lead) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void birth_deliver_all(void *context, const Cycle *cycle, const BirthSeries *series) {
    const BirthSource *source = context;
    Nursery *nursery = source->nursery;
    if (nursery->tick->number < nursery->emitter->wake_tick || series->end <= series->first) return;
    uint64_t born = nursery_reserve(nursery, series->end - series->first);
    add_births(source, cycle, series, series->first, born);
    /* A full emitter takes, for each death, the first birth that follows it. */
    uint64_t next = series->first + born;
    float lead = 0;
    while (next < series->end && nursery_next_vacancy(nursery, &lead)) {
        next = first_birth_after(source, series, next, lead);
        if (next == series->end) break;
        nursery_take_vacancy(nursery);
        add_births(source, cycle, series, next++, 1);
        born++;
    }
    nursery_drop(nursery, series->end - series->first - born);
}

void birth_deliver(void *context, const Cycle *cycle, const BirthSeries *series) {
    const Density *density = &((const BirthSource *)context)->nursery->emitter->density;
    if (density->is_thinned) {
        density_each_series(density, cycle, series, birth_deliver_all, context);
    } else {
        birth_deliver_all(context, cycle, series);
    }
}
