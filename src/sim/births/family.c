#include "sim/births/family.h"

#include "base/limits.h"
#include "base/random.h"
#include "sim/births/birth.h"
#include "sim/births/emission.h"
#include "sim/kernels/motion.h"

/* What one child hears of one parent. */
typedef struct Listener {
    Nursery ward;
    const Emitter *parent;
} Listener;

typedef void ParticleVisitor(Listener *child, Seat place);

static uint64_t event_hash(Lanes one, EmitterTrigger trigger, uint64_t number) {
    return hash_combine(hash_combine(one.source->plan->name_hash, id_of(one)),
                        number * 4 + trigger);
}

static void read_birth_color(Lanes one, float *color) {
    for (Column channel = 0; channel < 3; channel++)
        color[channel] = get(one, COLUMN_COLOR + channel);
}

/* Starts a private cycle at an event, whose motion is given in scope space. */
static void start_cycle(Listener *child, Lanes one, uint64_t hash, float lead, Motion at) {
    mote_instance *self = child->ward.self;
    Emitter *target = child->ward.target;
    const Timing rules = timing_of(target);
    if (target->model->local) {
        const Pose carried = carrier_to_scope(self, target, lead), back = pose_inverse(&carried);
        at = (Motion){pose_place(&back, at.place), pose_rotate(&back, at.velocity)};
    }
    PrivateCycle clock = {.now = cycle_first(&rules, hash), .tick = self->tick, .lead = lead};
    vector_store(at.place, clock.place);
    vector_store(at.velocity, clock.velocity);
    read_birth_color(one, clock.color);
    if (!emit_private_cycle(&child->ward, &clock) || !nursery_reserve_cycle(&child->ward)) return;
    PrivateCycle *kept = array_push(&target->cycles, &self->allocator, sizeof clock);
    if (kept) *kept = clock;
    self->is_out_of_memory |= !kept;
}

static void hear_birth(Listener *child, Seat place) {
    const Lanes one = lanes_of_seat(child->parent, place);
    const float lead = get(one, COLUMN_LEAD);
    if (get(one, COLUMN_LIFE) <= 0) return;
    start_cycle(child, one, event_hash(one, TRIGGER_BIRTH, 0), lead,
                birth_locate_parent(child->ward.self, child->parent, place, lead));
}

/* The step noted only that there was a collision; the same flight again tells where and when. */
static void hear_collisions(Listener *child, Seat place) {
    const mote_instance *self = child->ward.self;
    const Lanes one = lanes_of_seat(child->parent, place);
    if (get(one, COLUMN_CONTACT) == CONTACT_NONE) return;
    const Moment end = {self->tick, 0};
    const Stretch step = stretch_until(one, end, age_at(one, end), get(one, COLUMN_LIFE));
    const double first_lead = smaller(ticks_since_birth(one, self->tick), 1);
    const uint64_t first_number =
        (uint64_t)(self->tick - tick_of_birth(one, self->tick)) * MOST_CONTACTS;
    ContactLog log = {0};
    travel(one, anchor_state(one), get3(one, COLUMN_PUSH), step, &log);
    for (int i = 0; i < log.count; i++) {
        const float lead = lead_of(first_lead - log.seconds[i] * self->design->tick_rate);
        const Wide3 movement =
            movement_of(one, log.after[i], life_share(one, step.first_age + log.seconds[i]));
        const Motion own = {vector_of_lane(log.after[i].position), vector_of_lane(movement)};
        start_cycle(child, one, event_hash(one, TRIGGER_COLLISION, first_number + (uint64_t)i),
                    lead, carrier_from_particles(self, child->parent, lead, own));
    }
}

/* In a loop, one that lives for ever only gives way to its copy. */
static bool really_died(Lanes one) {
    return isfinite(get(one, COLUMN_LIFE)) || get(one, COLUMN_CONTACT) == CONTACT_KILLED;
}

static void hear_death(Listener *child, const Death *dead) {
    const Lanes one = lanes_of_seat(child->parent, dead->place);
    if (!really_died(one)) return;
    const Moment end = {child->ward.self->tick, 0};
    const State last = state_at(one, end, age_at(one, end));
    const Motion own = {vector_of_lane(last.position),
                        vector_of_lane(movement_of(one, last, life_share(one, death_age(one))))};
    start_cycle(child, one, event_hash(one, TRIGGER_DEATH, 0), dead->lead,
                carrier_from_particles(child->ward.self, child->parent, dead->lead, own));
}

static float *follower_value(const Listener *child, Lanes one, FollowerColumn which) {
    const size_t index = child->ward.target->plan->follower_index * FOLLOWER_COLUMNS + which;
    return one.data + one.layout->follower_offset + index * one.layout->stride;
}

static void follow_by_distance(Listener *child, Origin *from, const Cycle *now, double since,
                               double until) {
    const mote_instance *self = child->ward.self;
    const Lanes one = lanes_of_seat(child->parent, from->particle);
    float *births = follower_value(child, one, FOLLOWER_BIRTHS),
          *advance = follower_value(child, one, FOLLOWER_ADVANCE);
    const float first_lead = (float)((from->now - since) * self->design->tick_rate);
    const Vector start = birth_locate_parent(self, child->parent, from->particle, first_lead).place;
    const Vector end = birth_locate_parent(self, child->parent, from->particle, 0).place;
    Odometer travelled = {bits_of(*births), *advance};
    const Run due =
        cycle_carry(now, &travelled, vector_length(vector_subtract(end, start)) / (until - since),
                    since, until);
    *births = wide_of((uint32_t)travelled.births);
    *advance = (float)travelled.advance;
    birth_deliver(from, now, &due);
}

/* A follower's clock is its particle's age, so it needs no record of its own, except of which cycle
 * it has reached and how far it has been carried. */
static void follow(Listener *child, Seat place) {
    const int64_t tick = child->ward.self->tick;
    const Emitter *target = child->ward.target;
    const Lanes one = lanes_of_seat(child->parent, place);
    const double since = ticks_since_birth(one, tick - 1) / target->plan->tick_rate,
                 last = death_age(one) * (double)NEARLY_ONE;
    Origin from = {.ward = &child->ward,
                   .kind = ORIGIN_PARTICLE,
                   .now = ticks_since_birth(one, tick) / target->plan->tick_rate,
                   .parent = child->parent,
                   .particle = place};
    if (last <= larger(since + CLOCK_SLACK, 0)) return;
    read_birth_color(one, from.color);

    const Timing rules = {target->model, target->key, get(one, COLUMN_LIFE) * (double)NEARLY_ONE};
    float *index = follower_value(child, one, FOLLOWER_CYCLE),
          *start = follower_value(child, one, FOLLOWER_CYCLE_START);
    Cycle now = cycle_first(&rules, event_hash(one, TRIGGER_ALIVE, 0));
    if (bits_of(*index) > 0) cycle_resume(&now, &rules, bits_of(*index), *start);
    cycle_seek(&now, &rules, since + CLOCK_SLACK);
    *index = wide_of((uint32_t)now.index);
    *start = (float)now.start;
    cycle_each_run(&now, &rules, since + CLOCK_SLACK, smaller(from.now + CLOCK_SLACK, last),
                   birth_deliver, &from);
    if (now.rate_per_distance > 0)
        follow_by_distance(child, &from, &now, larger(since, 0), smaller(from.now, last));
}

static bool is_before(Seat a, Seat b) {
    return a.block < b.block || (a.block == b.block && a.lane < b.lane);
}

static void each_particle(Listener *child, Seat next, Seat end, ParticleVisitor *visit) {
    for (; is_before(next, end); next = (Seat){next.block + 1, 0}) {
        const uint32_t count = pool_block(&child->parent->particles, next.block)->count;
        for (; next.lane < count; next.lane++) visit(child, next);
    }
}

static void tell_child(mote_instance *self, const Emitter *parent, Emitter *target) {
    const Seat first = parent->first_unheard, end = pool_end(&parent->particles);
    Listener child;
    child.parent = parent;
    nursery_open(&child.ward, self, target);
    switch (target->model->trigger) {
    case TRIGGER_BIRTH:
        each_particle(&child,
                      is_before(first, parent->first_newborn) ? parent->first_newborn : first, end,
                      hear_birth);
        break;
    case TRIGGER_COLLISION: each_particle(&child, first, end, hear_collisions); break;
    case TRIGGER_ALIVE: each_particle(&child, first, end, follow); break;
    case TRIGGER_DEATH:
        for (size_t i = parent->deaths_heard; i < parent->deaths.count; i++)
            hear_death(&child, (const Death *)parent->deaths.items + i);
        break;
    }
    nursery_flush(&child.ward);
}

static void ask_for_respawn(mote_instance *self, const Emitter *source, const Death *dead) {
    const Lanes one = lanes_of_seat(source, dead->place);
    const double latest_lead =
        ticks_since_birth(one, self->tick) - LIMIT_SHORTEST_CYCLE * self->design->tick_rate;
    const double lead = smaller(dead->lead, latest_lead);
    Respawn *wanted = array_push(&self->emitters[source->model->respawn].respawns, &self->allocator,
                                 sizeof *wanted);
    if (wanted)
        *wanted = (Respawn){event_hash(one, TRIGGER_DEATH, 0),
                            {self->tick + (lead < 0), lead_of(lead < 0 ? lead + 1 : lead)}};
    self->is_out_of_memory |= !wanted;
}

bool family_tell(mote_instance *self, Emitter *parent) {
    if (!is_before(parent->first_unheard, pool_end(&parent->particles))) return false;
    for (uint32_t next = parent->plan->first_child; next != MODEL_NONE;
         next = self->design->plans[next].next_sibling) {
        tell_child(self, parent, &self->emitters[next]);
    }
    if (parent->model->respawn != MODEL_NONE && !instance_plays_tape(self)) {
        for (size_t i = parent->deaths_heard; i < parent->deaths.count; i++)
            ask_for_respawn(self, parent, (const Death *)parent->deaths.items + i);
    }
    parent->deaths_heard = parent->deaths.count;
    parent->first_unheard = pool_end(&parent->particles);
    return true;
}
