#include "sim/births/family.h"

#include "base/limits.h"
#include "base/random.h"
#include "sim/births/birth.h"
#include "sim/births/collisions.h"
#include "sim/births/death.h"
#include "sim/births/emission.h"
#include "sim/births/parent.h"

/* In this file `child` is the child emitter's nursery, and `particle` is one of the parent's. */
typedef void ParticleVisitor(Nursery *child, Lanes particle);

static uint64_t event_hash(Lanes particle, EmitterTrigger trigger, uint64_t number) {
    return hash_combine(hash_combine(particle.emitter->plan->name_hash, particle_id(particle)),
                        number * 4 + trigger);
}

static void read_birth_color(Lanes particle, float *color) {
    for (Column channel = 0; channel < 3; channel++)
        color[channel] = lanes_load(particle, COLUMN_COLOR + channel);
}

/* Starts a private cycle at an event. */
static void start_cycle(Nursery *child, uint64_t hash, const Sighting *event) {
    Emitter *emitter = child->emitter;
    const CycleRules rules = emitter_cycle_rules(emitter);
    Motion at = parent_locate(event);
    if (emitter->plan->is_local) {
        const Pose carried = space_particle_pose(emitter, event->when),
                   back = pose_inverse(&carried);
        at = (Motion){pose_transform(&back, at.position), pose_rotate(&back, at.velocity)};
    }
    PrivateCycle clock = {.cycle = cycle_first(&rules, hash), .event = event->when};
    vector_store(at.position, clock.position);
    vector_store(at.velocity, clock.velocity);
    read_birth_color(event->particle, clock.color);
    if (plan_inherits_at_birth(emitter->plan))
        clock.inheritance = parent_inheritance(event, emitter);
    if (!emit_private_cycle(child, &clock) || !nursery_reserve_cycle(child)) return;
    PrivateCycle *kept = tick_push(child->tick, &emitter->private_cycles, sizeof clock);
    if (kept) *kept = clock;
}

static void hear_birth(Nursery *child, Lanes particle) {
    const Moment when = {child->tick->number, lanes_load(particle, COLUMN_LEAD)};
    if (lanes_load(particle, COLUMN_LIFE) <= 0) return;
    const Sighting event = sighting_at(particle, when);
    start_cycle(child, event_hash(particle, TRIGGER_BIRTH, 0), &event);
}

static void hear_collisions(Nursery *child, Lanes particle) {
    const int64_t tick = child->tick->number;
    if (!collisions_happened(particle)) return;
    const uint64_t first_number =
        (uint64_t)(tick - particle_birth_tick(particle, tick)) * MOST_CONTACTS;
    Collisions collisions;
    collisions_find(particle, tick, &collisions);
    for (int i = 0; i < collisions.count; i++) {
        const Sighting event = collision_sighting(particle, tick, &collisions.at[i]);
        start_cycle(child, event_hash(particle, TRIGGER_COLLISION, first_number + (uint64_t)i),
                    &event);
    }
}

static void hear_death(Nursery *child, const Emitter *parent, const Death *death) {
    const Lanes particle = lanes_at_index(parent, death->particle);
    if (!death_is_real(particle)) return;
    const Sighting event = death_sighting(particle, (Moment){child->tick->number, death->lead});
    start_cycle(child, event_hash(particle, TRIGGER_DEATH, 0), &event);
}

static float *follower_value(const Nursery *child, Lanes particle, FollowerColumn column) {
    const size_t index = child->emitter->plan->family.follower_index * FOLLOWER_COLUMNS + column;
    return particle.data + particle.layout->follower_offset + index * particle.layout->stride;
}

static void follow_by_distance(BirthSource *source, const Cycle *cycle, double since,
                               double until) {
    const Nursery *child = source->nursery;
    const Lanes particle = source->parent;
    float *births = follower_value(child, particle, FOLLOWER_BIRTHS),
          *advance = follower_value(child, particle, FOLLOWER_ADVANCE);
    const Moment last = {child->tick->number, 0},
                 first = {last.tick,
                          (float)((source->now - since) * child->emitter->plan->tick_rate)};
    const Sighting to = sighting_at(particle, last), from = sighting_at(particle, first);
    const Vector way = vector_subtract(parent_locate(&to).position, parent_locate(&from).position);
    Odometer odometer = {wide_to_bits(*births), *advance};
    const BirthSeries due =
        cycle_carry(cycle, &odometer, vector_length(way) / (until - since), since, until);
    *births = wide_from_bits((uint32_t)odometer.births);
    *advance = (float)odometer.advance;
    birth_deliver(source, cycle, &due);
}

/* A follower's clock is its particle's age, so it needs no record of its own, except of which cycle
 * it has reached and how far it has been carried. */
static void follow(Nursery *child, Lanes particle) {
    const int64_t tick = child->tick->number;
    const double tick_rate = child->emitter->plan->tick_rate;
    const double since = particle_ticks_lived(particle, tick - 1) / tick_rate,
                 last = lanes_death_age(particle) * (double)NEARLY_ONE;
    BirthSource source = {.nursery = child,
                          .kind = SOURCE_PARTICLE,
                          .now = particle_ticks_lived(particle, tick) / tick_rate,
                          .parent = particle};
    if (last <= larger(since + CLOCK_SLACK, 0)) return;
    if (child->emitter->plan->family.rides && lanes_load(particle, COLUMN_OWN_MOUNT) < 0) return;
    read_birth_color(particle, source.color);

    CycleRules rules = emitter_cycle_rules(child->emitter);
    rules.endless_duration = lanes_load(particle, COLUMN_LIFE) * (double)NEARLY_ONE;
    float *index = follower_value(child, particle, FOLLOWER_CYCLE),
          *start = follower_value(child, particle, FOLLOWER_CYCLE_START);
    Cycle cycle = cycle_first(&rules, event_hash(particle, TRIGGER_ALIVE, 0));
    if (wide_to_bits(*index) > 0) cycle_resume(&cycle, &rules, wide_to_bits(*index), *start);
    cycle_seek(&cycle, &rules, since + CLOCK_SLACK);
    *index = wide_from_bits((uint32_t)cycle.index);
    *start = (float)cycle.start;
    cycle_each_series(&cycle, &rules, since + CLOCK_SLACK, smaller(source.now + CLOCK_SLACK, last),
                      birth_deliver, &source);
    if (cycle.rate_per_distance > 0)
        follow_by_distance(&source, &cycle, larger(since, 0), smaller(source.now, last));
}

static void each_particle(Nursery *child, const Emitter *parent, ParticleIndex next,
                          ParticleVisitor *visit) {
    for (; next.block < parent->pool.blocks.count; next = (ParticleIndex){next.block + 1, 0}) {
        const Block *block = pool_block(&parent->pool, next.block);
        for (; next.lane < block->count; next.lane++)
            visit(child, lanes_at(parent, block, next.lane));
    }
}

static void tell_child(Emitter *emitter, const Emitter *parent, Tick *tick) {
    ParticleIndex first = parent->first_unheard;
    Nursery child;
    nursery_open(&child, emitter, tick);
    switch (emitter->plan->family.trigger) {
    case TRIGGER_BIRTH:
        if (particle_index_is_before(first, parent->first_newborn)) first = parent->first_newborn;
        each_particle(&child, parent, first, hear_birth);
        break;
    case TRIGGER_COLLISION: each_particle(&child, parent, first, hear_collisions); break;
    case TRIGGER_ALIVE: each_particle(&child, parent, first, follow); break;
    case TRIGGER_DEATH:
        for (size_t i = parent->deaths_heard; i < parent->deaths.count; i++)
            hear_death(&child, parent, (const Death *)parent->deaths.items + i);
        break;
    }
    nursery_flush(&child);
}

/* A respawn comes no sooner than LIMIT_SHORTEST_CYCLE after the dead particle's birth. */
static void ask_for_respawn(Emitter *target, const Emitter *emitter, const Death *death,
                            Tick *tick) {
    const Lanes particle = lanes_at_index(emitter, death->particle);
    const double latest_lead = particle_ticks_lived(particle, tick->number) -
                               LIMIT_SHORTEST_CYCLE * emitter->plan->tick_rate;
    const double lead = smaller(death->lead, latest_lead);
    Respawn *respawn = tick_push(tick, &target->respawns, sizeof *respawn);
    if (!respawn) return;
    *respawn = (Respawn){event_hash(particle, TRIGGER_DEATH, 0),
                         {tick->number + (lead < 0), clock_lead(lead < 0 ? lead + 1 : lead)}};
}

bool family_tell(Emitter *parent, Emitter *emitters, Tick *tick) {
    const FamilyPlan *family = &parent->plan->family;
    if (!particle_index_is_before(parent->first_unheard, pool_end(&parent->pool))) return false;
    for (uint32_t next = family->first_child; next != MODEL_NONE;
         next = emitters[next].plan->family.next_sibling)
        tell_child(&emitters[next], parent, tick);
    const Death *deaths = parent->deaths.items;
    if (family->respawn != MODEL_NONE && parent->tape.mode != TAPE_PLAYING) {
        for (size_t i = parent->deaths_heard; i < parent->deaths.count; i++)
            ask_for_respawn(&emitters[family->respawn], parent, &deaths[i], tick);
    }
    parent->deaths_heard = parent->deaths.count;
    parent->first_unheard = pool_end(&parent->pool);
    return true;
}
