#include "sim/births/birth.h"

#include "sim/kernels/motion.h"
#include "sim/time/loop.h"

/* The multiples of these fill 0 to 1 evenly, alone and together. */
#define GOLDEN_STEP 0.6180339887498949
#define ROOT_TWO_STEP 0.41421356237309515
#define ROOT_THREE_STEP 0.7320508075688772

Motion birth_locate_parent(const mote_instance *self, const Emitter *parent, Seat particle,
                           float lead) {
    const Lanes one = lanes_of_seat(parent, particle);
    const Moment when = {self->tick, lead};
    const float age = age_at(one, when);
    const State now = state_at(one, when, age);
    const Motion own = {vector_of_lane(now.position),
                        vector_of_lane(movement_of(one, now, life_share(one, age)))};
    return carrier_from_particles(self, parent, lead, own);
}

static float multiple_of(double step, uint64_t index) {
    const double product = step * (double)(index & 0xFFFFFFFFU) + 0.5;
    return (float)smaller(product - floor(product), NEARLY_ONE);
}

static void spread_evenly(Birth *child, const Run *births, uint64_t index) {
    float *shares = &child->fields[BIRTH_EVEN];
    const bool is_burst = births->group > 0;
    shares[0] = is_burst ? (float)(((double)index + 0.5) / (double)births->group)
                         : multiple_of(GOLDEN_STEP, index);
    shares[1] = multiple_of(is_burst ? GOLDEN_STEP : ROOT_THREE_STEP, index);
    shares[2] = multiple_of(ROOT_TWO_STEP, index);
    child->fields[BIRTH_EVEN_MARGIN] = is_burst ? (float)(0.5 / (double)births->group) : 0;
}

static void set_motion(Birth *child, Motion of) {
    vector_store(of.place, &child->fields[BIRTH_PLACE]);
    vector_store(of.velocity, &child->fields[BIRTH_VELOCITY]);
}

void birth_add_to_root(Nursery *ward, Birth child) {
    const Emitter *target = ward->target;
    if (ward->self->is_recording) tape_add(ward->self, target, &child);
    if (target->is_carried) {
        const Motion in_file = {vector_of_floats(&child.fields[BIRTH_PLACE]),
                                vector_of_floats(&child.fields[BIRTH_VELOCITY])};
        set_motion(&child, carrier_from_file(target, child.fields[BIRTH_LEAD], in_file));
        child.fields[BIRTH_STRAND] =
            wide_of(bits_of(child.fields[BIRTH_STRAND]) + ward->self->host.teleports);
    }
    nursery_add(ward, &child);
}

static float lead_in_run(const Origin *from, const Run *births, uint64_t index) {
    return run_lead(births, index, from->now, from->ward->target->plan->tick_rate);
}

/* Each clock has a ribbon of its own, and so has each repeat of a burst. */
static uint32_t strand_of(const ModelEmitter *source, const Cycle *now, const Run *births) {
    return (uint32_t)(source->loop && births->group > 1 ? now->hash : now->origin);
}

static void add_birth(const Origin *from, const Cycle *now, const Run *births, uint64_t index) {
    const Emitter *target = from->ward->target;
    const uint64_t id = (births->id + index) & ID_MASK;
    const double time = run_time(births, index);
    const float lead = lead_of((from->now - time) * target->plan->tick_rate);
    Birth child = {{[BIRTH_LEAD] = lead,
                    [BIRTH_ID_LOW] = wide_of((uint32_t)id),
                    [BIRTH_ID_HIGH] = wide_of((uint32_t)(id >> 32)),
                    [BIRTH_STRAND] = wide_of(strand_of(target->model, now, births)),
                    [BIRTH_CYCLE_KEY] = wide_of(now->key),
                    [BIRTH_PHASE] = (float)cycle_phase(now, time)}};
    memcpy(&child.fields[BIRTH_COLOR], from->color, sizeof from->color);
    if (target->model->even) spread_evenly(&child, births, index);
    const Motion along = target->model->local ? (Motion){{0, 0, 0}, {0, 0, 0}}
                                              : path_motion(target->model, now, time);
    if (from->kind == ORIGIN_ROOT) {
        set_motion(&child, along);
        birth_add_to_root(from->ward, child);
        return;
    }
    Motion at = from->kind == ORIGIN_FIXED
                    ? from->at
                    : birth_locate_parent(from->ward->self, from->parent, from->particle, lead);
    if (target->model->path) {
        at.place = vector_add(at.place, pose_rotate(&target->file_after, along.place));
        at.velocity = vector_add(at.velocity, pose_rotate(&target->file_after, along.velocity));
    }
    set_motion(&child, at);
    nursery_add(from->ward, &child);
}

static void add_births(const Origin *from, const Cycle *now, const Run *births, uint64_t first,
                       uint64_t count) {
    Nursery *ward = from->ward;
    if (from->kind == ORIGIN_ROOT && ward->target->plan->has_plain_births &&
        !ward->target->is_carried && !ward->self->is_recording) {
        nursery_add_plain(ward, births, first, count, from->now);
        return;
    }
    for (uint64_t index = first; index < first + count; index++)
        add_birth(from, now, births, index);
}

/* The first birth from number `low` on that comes no earlier than a lead. */
static uint64_t first_birth_after(const Origin *from, const Run *births, uint64_t low, float lead) {
    if (lead_in_run(from, births, low) <= lead) return low;
    uint64_t high = births->end;
    while (low < high) {
        const uint64_t middle = low + (high - low) / 2;
        if (lead_in_run(from, births, middle) > lead) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void birth_deliver(void *context, const Cycle *now, const Run *births) {
    const Origin *from = context;
    Nursery *ward = from->ward;
    if (ward->self->tick < ward->target->wake_tick || births->end <= births->first) return;
    uint64_t born = nursery_reserve(ward, births->end - births->first), next = births->first + born;
    add_births(from, now, births, births->first, born);
    /* A full emitter takes, for each death, the first birth that follows it. */
    float lead = 0;
    while (next < births->end && nursery_next_vacancy(ward, &lead)) {
        next = first_birth_after(from, births, next, lead);
        if (next == births->end) break;
        nursery_take_vacancy(ward);
        add_births(from, now, births, next++, 1);
        born++;
    }
    nursery_drop(ward, births->end - births->first - born);
}
