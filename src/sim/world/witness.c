#include "sim/world/witness.h"

#include "sim/births/collisions.h"
#include "sim/births/death.h"
#include "sim/births/parent.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/look.h"

enum { NO_COLLISION = -1 };

/* Just enough of an event to sort it, since a tick may have far more than the host can be given. */
typedef struct Note {
    float lead;
    uint32_t emitter;
    ParticleIndex particle;
    mote_event_kind kind;
    int collision; /* its number among the particle's in this tick, or NO_COLLISION */
} Note;

static double time_of(const Witness *witness, float lead) {
    const Moment when = {witness->tick->number, lead};
    return moment_ticks(when) / witness->plan->tick_rate - witness->plan->prewarm;
}

static Lanes particle_of(const Witness *witness, const Note *note) {
    return lanes_at_index(&witness->emitters[note->emitter], note->particle);
}

/* ---- Noting ---- */

/* An include is silent during its own prewarm, as the whole effect is. */
static void add_note(const Witness *witness, Events *events, Note note) {
    const EffectPlan *plan = witness->plan;
    const double time = time_of(witness, note.lead),
                 shown_from = plan->emitters[note.emitter].scope->shown_from - plan->prewarm;
    if (time <= witness->silent_until || (plan->loop_ticks == 0 && time < shown_from)) return;
    Note *added = tick_push(witness->tick, &events->notes, sizeof note);
    if (added) *added = note;
    events->lost += !added;
}

static void note_collisions(const Witness *witness, Events *events, Note note) {
    const Lanes particle = particle_of(witness, &note);
    const int64_t tick = witness->tick->number;
    Collisions collisions;
    collisions_find(particle, tick, &collisions);
    for (note.collision = 0; note.collision < collisions.count; note.collision++) {
        note.lead = collision_sighting(particle, tick, &collisions.at[note.collision]).when.lead;
        add_note(witness, events, note);
    }
}

/* An age is rounded, which must not put a death before the particle's last collision. */
static void note_death(const Witness *witness, Events *events, Note note) {
    const Lanes particle = particle_of(witness, &note);
    const int64_t tick = witness->tick->number;
    if (!death_is_real(particle)) return;
    note.lead = particle_death_lead(particle, tick);
    Collisions collisions;
    collisions_find(particle, tick, &collisions);
    if (collisions.count > 0) {
        const int last = collisions.count - 1;
        const float lead = collision_sighting(particle, tick, &collisions.at[last]).when.lead;
        const bool was_killed = lanes_load(particle, COLUMN_CONTACT) == CONTACT_KILLED;
        if (was_killed) note.collision = last;
        if (was_killed || lead < note.lead) note.lead = lead;
    }
    add_note(witness, events, note);
}

static void note_block_collisions(const Witness *witness, Events *events, uint32_t index,
                                  uint32_t block) {
    const Emitter *emitter = &witness->emitters[index];
    const Block *particles = pool_block(&emitter->pool, block);
    for (uint32_t lane = 0; lane < particles->count; lane++) {
        if (collisions_happened(lanes_at(emitter, particles, lane)))
            note_collisions(witness, events,
                            (Note){0, index, {block, lane}, MOTE_EVENT_COLLISION, 0});
    }
}

static void note_block_deaths(const Witness *witness, Events *events, uint32_t index,
                              uint32_t block) {
    const Emitter *emitter = &witness->emitters[index];
    uint16_t dead[MOST_BLOCK_PARTICLES];
    size_t survivors = 0;
    const uint32_t count = witness->tick->kernels->find_deaths(
        emitter, pool_block(&emitter->pool, block), 0, witness->tick->number, dead, &survivors);
    for (uint32_t i = 0; i < count; i++)
        note_death(witness, events,
                   (Note){0, index, {block, dead[i]}, MOTE_EVENT_DEATH, NO_COLLISION});
}

/* Events of one moment keep this order, so it must not depend on where the blocks divide. */
static void note_emitter(const Witness *witness, Events *events, uint32_t index) {
    const Emitter *emitter = &witness->emitters[index];
    const size_t blocks = emitter->pool.blocks.count;
    if (emitter->event_kinds & MOTE_EVENT_COLLISION && emitter_has_colliders(emitter)) {
        for (uint32_t i = 0; i < blocks; i++) note_block_collisions(witness, events, index, i);
    }
    if (emitter->event_kinds & MOTE_EVENT_DEATH) {
        for (uint32_t i = 0; i < blocks; i++) note_block_deaths(witness, events, index, i);
    }
}

/* ---- Describing ---- */

/* `normal` is in particle space. */
static mote_event describe_sighting(const Witness *witness, const Note *note, const Sighting *seen,
                                    Wide3 normal) {
    const Lanes particle = seen->particle;
    const Pose scope = host_scope_in_world(witness->host, particle.emitter),
               own = space_particle_pose(particle.emitter, seen->when);
    const Motion motion = parent_locate(seen);
    const Vector turned = pose_rotate(&own, vector_of_lane(inherited_direction(particle, normal)));
    return (mote_event){
        .kind = note->kind,
        .emitter = note->emitter,
        .id = particle_id(particle),
        .time = time_of(witness, note->lead),
        .position = vector_public(pose_transform(&scope, motion.position)),
        .normal = vector_public(vector_unit(pose_rotate(&scope, turned), VECTOR_ZERO)),
        .velocity = vector_public(vector_scale(pose_rotate(&scope, motion.velocity), scope.scale)),
        .size = narrow(look_size(particle, lanes_life_share(particle, seen->age)) * scope.scale)};
}

static mote_event describe(const Witness *witness, const Note *note) {
    const Lanes particle = particle_of(witness, note);
    const int64_t tick = witness->tick->number;
    if (note->collision == NO_COLLISION) {
        const Sighting seen = death_sighting(particle, (Moment){tick, note->lead});
        return describe_sighting(witness, note, &seen, wide3_zero());
    }
    Collisions collisions;
    collisions_find(particle, tick, &collisions);
    const Collision *collision = &collisions.at[note->collision];
    Sighting seen = collision_sighting(particle, tick, collision);
    seen.flight.velocity = collision->arriving;
    mote_event event = describe_sighting(witness, note, &seen, collision->normal);
    event.tag = collision->tag;
    return event;
}

void witness_tick(const Witness *witness, Events *events) {
    Tick *tick = witness->tick;
    events->notes.count = 0;
    for (uint32_t i = 0; i < witness->plan->emitter_count; i++) note_emitter(witness, events, i);
    const Note *notes = events->notes.items;
    const size_t count = events->notes.count;
    if (count == 0) return;
    SortEntry *entries = tick_prepare_sort(tick, &tick->sort_space, count);
    if (!entries) {
        events->lost += count;
        return;
    }
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (SortEntry){sort_key_falling(notes[i].lead), i};
    const SortEntry *sorted = sort_entries(entries, count);
    const size_t kept = events_reserve(events, count, &tick->allocator, &tick->is_out_of_memory);
    for (size_t i = 0; i < kept; i++) {
        const mote_event event = describe(witness, &notes[sorted[i].item]);
        events_add(events, &event);
    }
}
