#include "sim/motion/riding.h"

#include "plan/forecast.h"
#include "sim/motion/stance.h"

/* In ticks. A rider that dies with its parent still has that one's motion, despite rounding. */
#define SAME_MOMENT 1e-3F

enum { FEWEST_NEW_MOUNTS = 16 };

/* ---- Numbering ---- */

static void mark_used(const MountTable *table, const Emitter *holder, Column column) {
    for (size_t index = 0; index < holder->pool.blocks.count; index++) {
        const Block *block = pool_block(&holder->pool, index);
        for (uint32_t lane = 0; lane < block->count; lane++) {
            const float number = lanes_load_varying(lanes_at(holder, block, lane), column);
            if (number >= 0) mount_at(table, (size_t)number)->is_used = true;
        }
    }
}

/* In a loop, the first mounts belong to the births on the tape, so that the copy of an immortal
 * particle finds the mount, and the riders, of the one that it replaces. */
static size_t count_reserved(const Emitter *carrier) {
    const EmitterPlan *plan = carrier->plan;
    return carrier->tape.mode == TAPE_PLAYING && isinf(forecast_longest_life(plan)) &&
                   !plan->motion.can_be_killed
               ? carrier->tape.births.count
               : 0;
}

/* Lists the mounts that no stored particle has or rides on, and returns how many there are. */
static size_t collect_unused(Emitter *carrier, const Emitter *emitters) {
    MountTable *table = &carrier->mounts;
    size_t count = 0;
    for (size_t i = 0; i < table->mounts.count; i++) mount_at(table, i)->is_used = false;
    mark_used(table, carrier, COLUMN_OWN_MOUNT);
    for (uint32_t next = carrier->plan->family.first_child; next != MODEL_NONE;
         next = emitters[next].plan->family.next_sibling) {
        if (emitters[next].plan->family.rides) mark_used(table, &emitters[next], COLUMN_MOUNT);
    }
    table->first_free = MODEL_NONE;
    for (size_t i = table->mounts.count; i-- > count_reserved(carrier);) {
        if (mount_at(table, i)->is_used) continue;
        *mount_at(table, i) = (Mount){.next_free = table->first_free};
        table->first_free = (uint32_t)i;
        count++;
    }
    return count;
}

static bool add_mounts(Emitter *carrier, size_t total, const Tick *tick) {
    MountTable *table = &carrier->mounts;
    if (total > MOST_MOUNTS ||
        !array_reserve(&table->mounts, &tick->allocator, total, sizeof(Mount)))
        return false;
    for (size_t i = total; i-- > table->mounts.count;) {
        *mount_at(table, i) = (Mount){.next_free = table->first_free};
        if (i >= count_reserved(carrier)) table->first_free = (uint32_t)i;
    }
    table->mounts.count = total;
    return true;
}

/* The table doubles unless half of it is free, so that collecting costs little for each birth. */
static float take_mount(Emitter *carrier, Tick *tick) {
    MountTable *table = &carrier->mounts;
    if (table->first_free == MODEL_NONE) {
        const size_t count = table->mounts.count;
        if (collect_unused(carrier, tick->budget.emitters) <= count / 2)
            tick->is_out_of_memory |= !add_mounts(carrier, 2 * count + FEWEST_NEW_MOUNTS, tick);
    }
    const uint32_t number = table->first_free;
    if (number == MODEL_NONE) return NO_MOUNT;
    table->first_free = mount_at(table, number)->next_free;
    return (float)number;
}

/* ---- Linking ---- */

static void link_particle(Emitter *carrier, ParticleIndex index, int64_t tick) {
    const Lanes particle = lanes_at_index(carrier, index);
    const float number = lanes_load_varying(particle, COLUMN_OWN_MOUNT);
    if (number < 0 || lanes_are_dead(particle, tick - 1)) return;
    Mount *mount = mount_at(&carrier->mounts, (size_t)number);
    const bool is_newborn = particle_birth_tick(particle, tick) == tick;
    *(is_newborn ? &mount->newborn : &mount->elder) = index;
    *(is_newborn ? &mount->has_newborn : &mount->has_elder) = true;
}

void riding_link(Emitter *carrier, int64_t tick) {
    for (size_t i = 0; i < carrier->mounts.mounts.count; i++) {
        Mount *mount = mount_at(&carrier->mounts, i);
        mount->has_elder = mount->has_newborn = false;
    }
    for (uint32_t block = 0; block < carrier->pool.blocks.count; block++) {
        for (uint32_t lane = 0; lane < pool_block(&carrier->pool, block)->count; lane++)
            link_particle(carrier, (ParticleIndex){block, lane}, tick);
    }
}

/* A birth from the tape comes with its number there. The rest come with NO_MOUNT. */
void riding_add(Emitter *carrier, ParticleIndex first, Tick *tick) {
    const size_t reserved = count_reserved(carrier);
    const Block *block = pool_block(&carrier->pool, first.block);
    if (carrier->mounts.mounts.count < reserved)
        tick->is_out_of_memory |= !add_mounts(carrier, reserved, tick);
    const bool has_reserved = reserved > 0 && carrier->mounts.mounts.count >= reserved;
    for (uint32_t lane = first.lane; lane < block->count; lane++) {
        const Lanes particle = lanes_at(carrier, block, lane);
        if (!has_reserved || isfinite(lanes_load(particle, COLUMN_LIFE)))
            lanes_store(particle, COLUMN_OWN_MOUNT, NO_MOUNT);
    }
    for (uint32_t lane = first.lane; lane < block->count; lane++) {
        const Lanes particle = lanes_at(carrier, block, lane);
        if (lanes_load(particle, COLUMN_OWN_MOUNT) < 0 && lanes_load(particle, COLUMN_LIFE) > 0)
            lanes_store(particle, COLUMN_OWN_MOUNT, take_mount(carrier, tick));
        link_particle(carrier, (ParticleIndex){first.block, lane}, tick->number);
    }
}

/* ---- Moving ---- */

static Lanes particle_of_mount(const Emitter *carrier, const Mount *mount, Moment when) {
    if (!mount->has_newborn) return lanes_at_index(carrier, mount->elder);
    const Lanes newborn = lanes_at_index(carrier, mount->newborn);
    return mount->has_elder && when.lead > lanes_load(newborn, COLUMN_LEAD)
               ? lanes_at_index(carrier, mount->elder)
               : newborn;
}

static void hold_still(Stance *stance) {
    memset(stance->velocity, 0, sizeof stance->velocity);
    memset(stance->turning, 0, sizeof stance->turning);
    stance->growth = 0;
}

/* Outside its particle's life, a mount is as at the nearer end of it. */
static void move_mount(const Emitter *carrier, Mount *mount, Moment when) {
    if (!mount->has_elder && !mount->has_newborn) {
        mount->now = mount->last;
        return;
    }
    const Lanes particle = particle_of_mount(carrier, mount, when);
    const float birth = (float)smaller(particle_ticks_lived(particle, when.tick), 1),
                death = lanes_are_dead(particle, when.tick)
                            ? particle_death_lead(particle, when.tick)
                            : -1;
    const Moment living = {when.tick, wide_max(wide_min(when.lead, birth), death)};
    riding_move_one(particle, living);
    Sighting seen = sighting_at(particle, living);
    if (living.lead <= death) seen.age = lanes_death_age(particle);
    mount->now = stance_of(&seen);
    if (when.lead < death - SAME_MOMENT) hold_still(&mount->now);
    if (when.lead > 0) return;
    mount->last = mount->now;
    hold_still(&mount->last);
}

void riding_move_one(Lanes particle, Moment when) {
    if (!particle.emitter->plan->family.rides) return;
    const Emitter *carrier = particle.emitter->parent;
    const size_t number = (size_t)lanes_load_varying(particle, COLUMN_MOUNT);
    move_mount(carrier, mount_at(&carrier->mounts, number), when);
}

/* Moving a mount can leave those under it at the moment of a death, so they come after it. */
void riding_move_all(const EffectPlan *plan, Emitter *emitters, Moment when) {
    for (uint32_t i = plan->emitter_count; i-- > 0;) {
        const Emitter *carrier = &emitters[plan->by_depth[i]];
        for (size_t number = 0; number < carrier->mounts.mounts.count; number++)
            move_mount(carrier, mount_at(&carrier->mounts, number), when);
    }
}
