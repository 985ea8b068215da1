#include "sim/births/nursery.h"

#include "sim/births/death.h"
#include "sim/kernels/lanes.h"
#include "sim/motion/spaces.h"

void nursery_open(Nursery *ward, mote_instance *self, Emitter *target) {
    ward->self = self;
    ward->target = target;
    ward->ignores_limit = false;
    ward->batch.count = 0;
    ward->batch.has_source = false;
}

/* ---- Room ---- */

/* How many dead are still stored depends on history, so no birth is refused on their account. */
static void count_exactly(mote_instance *self) {
    self->held.carried_over = self->held.cycles;
    self->held.is_exact = true;
    for (uint32_t i = 0; i < self->emitter_count; i++) {
        const Emitter *source = &self->emitters[i];
        for (uint32_t index = 0;
             index < source->particles.blocks.count && index <= source->first_newborn.block;
             index++) {
            Block old = *pool_block(&source->particles, index);
            if (index == source->first_newborn.block) old.count = source->first_newborn.lane;
            self->held.carried_over +=
                self->kernels->count(source, &old, (Moment){self->tick - 1, 0}, true) *
                emitter_weight(source);
        }
    }
}

/* How many of `wanted` things of some weight fit under the instance's limit. */
static uint64_t room_under_limit(mote_instance *self, uint64_t wanted, uint64_t weight) {
    const uint64_t limit = self->options.max_particles;
    if (self->is_out_of_memory) return 0;
    if (wanted <= limit && self->held.carried_over + self->held.added + wanted * weight <= limit)
        return wanted;
    if (!self->held.is_exact) count_exactly(self);
    const uint64_t used = self->held.carried_over + self->held.added,
                   room = used < limit ? (limit - used) / weight : 0;
    return room < wanted ? room : wanted;
}

static uint64_t weight_in(const Nursery *ward) {
    return ward->ignores_limit ? 0 : emitter_weight(ward->target);
}

static uint64_t room_in_instance(Nursery *ward, uint64_t wanted) {
    return ward->ignores_limit && !ward->self->is_out_of_memory
               ? wanted
               : room_under_limit(ward->self, wanted, emitter_weight(ward->target));
}

uint64_t nursery_reserve(Nursery *ward, uint64_t wanted) {
    const uint64_t count =
        room_in_instance(ward, wanted < ward->target->room ? wanted : ward->target->room);
    ward->target->room -= (size_t)count;
    ward->self->held.added += count * weight_in(ward);
    return count;
}

bool nursery_next_vacancy(Nursery *ward, float *lead) {
    return ward->target->room == 0 && room_in_instance(ward, 1) > 0 &&
           death_next_vacancy(ward->self, ward->target, lead);
}

void nursery_take_vacancy(Nursery *ward) {
    ward->target->vacancies.count--;
    ward->self->held.added += weight_in(ward);
}

void nursery_drop(Nursery *ward, uint64_t count) {
    ward->target->dropped += count;
    if (count > 0 && room_in_instance(ward, 1) == 0) ward->target->over_limit += count;
}

bool nursery_reserve_cycle(Nursery *ward) {
    if (room_under_limit(ward->self, 1, PRIVATE_CYCLE_WEIGHT) == 0) {
        ward->target->dropped++;
        ward->target->over_limit++;
        return false;
    }
    ward->self->held.added += PRIVATE_CYCLE_WEIGHT;
    return true;
}

/* ---- Spawning ---- */

/* A trail begins at the place of birth, which stands in for the last sample before it. */
static void begin_trails(const mote_instance *self, const Emitter *target, const Block *particles,
                         uint32_t first) {
    const Layout *shape = target->particles.layout;
    const uint32_t offset =
        layout_trail_offset(shape, floor_divide(self->tick - 1, shape->trail_ticks));
    for (uint32_t lane = first; lane < particles->count; lane++) {
        const Lanes one = lanes_at(target, particles, lane);
        const Motion own = {vector_of_lane(get3(one, COLUMN_POSITION)), {0, 0, 0}};
        const mote_vector place =
            vector_public(carrier_from_particles(self, target, get(one, COLUMN_LEAD), own).place);
        store_columns(one, offset, (Wide3){place.x, place.y, place.z});
    }
}

/* Takes in the particles that have been added to the last block, from a seat on. */
static void settle(mote_instance *self, Emitter *target, Seat start) {
    Pool *particles = &target->particles;
    const Block *last = pool_block(particles, start.block);
    particles->stored += last->count - start.lane;
    if (particles->layout->trail_points > 0) begin_trails(self, target, last, start.lane);
    if (emitter_moves(target)) self->kernels->move(target, last, start.lane, true, self->tick);
    if (target->plan->needs_deaths) death_find(self, target, start);
}

/* Returns how many of the batch, from number `first` on, went into the pool's last block. */
static uint32_t spawn_some(Nursery *ward, uint32_t first) {
    mote_instance *self = ward->self;
    Emitter *target = ward->target;
    Pool *particles = &target->particles;
    Block *last = pool_block_with_room(particles, &self->allocator,
                                       (uint32_t)self->tick + target->plan->first_sweep_ticks);
    if (!last) return 0;
    const Seat start = pool_end(particles);
    const uint32_t room = particles->layout->capacity - last->count,
                   left = ward->batch.count - first;
    const uint32_t count = left < room ? left : room, unused = -count & (self->kernels->lanes - 1);
    self->kernels->spawn(target, &ward->batch, first, count, last, self->tick);
    const bool keeps_rest = !ward->batch.has_source && !emitter_moves(target);
    particles->ready = !keeps_rest ? 0 : unused < room - count ? unused : room - count;
    settle(self, target, start);
    return count;
}

static void put_id(BirthBatch *batch, uint32_t at, uint64_t id) {
    batch->fields[BIRTH_ID_LOW][at] = wide_of((uint32_t)id);
    batch->fields[BIRTH_ID_HIGH][at] = wide_of((uint32_t)((id & ID_MASK) >> 32));
}

/* The kernels read whole vectors, so what lies past the last birth should be harmless. After plain
 * births it is those that will come next: a slow emitter then spawns once for several ticks. */
static void pad_batch(Nursery *ward) {
    BirthBatch *batch = &ward->batch;
    for (BirthField field = 0; field < (batch->has_source ? BIRTH_FIELDS : BIRTH_ID_LOW); field++)
        memset(&batch->fields[field][batch->count], 0, WIDE_PADDING * sizeof(float));
    for (uint32_t i = 0; !batch->has_source && i < ward->self->kernels->lanes; i++)
        put_id(batch, batch->count + i, ward->target->particles.ready_id + i);
}

void nursery_flush(Nursery *ward) {
    if (ward->batch.count == 0) return;
    pad_batch(ward);
    for (uint32_t done = 0; done < ward->batch.count;) {
        const uint32_t count = spawn_some(ward, done);
        ward->self->is_out_of_memory |= count == 0;
        if (count == 0) break;
        done += count;
    }
    ward->batch.count = 0;
}

static void note_order(Emitter *target, float first_lead, float last_lead) {
    target->newborn_are_unsorted |= first_lead > target->last_lead;
    target->last_lead = last_lead;
}

void nursery_add(Nursery *ward, const Birth *child) {
    BirthBatch *batch = &ward->batch;
    if (batch->count == BIRTH_BATCH || !batch->has_source) nursery_flush(ward);
    batch->has_source = true;
    for (BirthField field = 0; field < BIRTH_FIELDS; field++)
        memcpy(&batch->fields[field][batch->count], &child->fields[field], sizeof(float));
    batch->count++;
    note_order(ward->target, child->fields[BIRTH_LEAD], child->fields[BIRTH_LEAD]);
}

/* Gives `count` of the pool's ready lanes their times, which makes them particles. */
static void add_ready(Nursery *ward, const Run *births, uint64_t first, uint32_t count,
                      double now) {
    Emitter *target = ward->target;
    Pool *particles = &target->particles;
    const Seat start = pool_end(particles);
    Block *last = pool_block(particles, start.block);
    for (uint32_t i = 0; i < count; i++) {
        const Lanes one = lanes_at(target, last, last->count++);
        const float lead = run_lead(births, first + i, now, target->plan->tick_rate);
        put(one, COLUMN_BORN, wide_of((uint32_t)ward->self->tick));
        put(one, COLUMN_LEAD, lead);
        note_order(target, lead, lead);
    }
    particles->ready -= count;
    particles->ready_id += count;
    settle(ward->self, target, start);
}

void nursery_add_plain(Nursery *ward, const Run *births, uint64_t first, uint64_t count,
                       double now) {
    BirthBatch *batch = &ward->batch;
    Pool *particles = &ward->target->particles;
    if (count == 0) return;
    if (batch->count == 0 && count <= particles->ready &&
        particles->ready_id == births->id + first) {
        add_ready(ward, births, first, (uint32_t)count, now);
        return;
    }
    const double tick_rate = ward->target->plan->tick_rate;
    for (const uint64_t end = first + count; first < end;) {
        if (batch->count == BIRTH_BATCH || batch->has_source) nursery_flush(ward);
        batch->has_source = false;
        const uint32_t start = batch->count;
        uint32_t at = start;
        for (; at < BIRTH_BATCH && first < end; at++, first++) {
            put_id(batch, at, births->id + first);
            batch->fields[BIRTH_LEAD][at] = run_lead(births, first, now, tick_rate);
        }
        batch->count = at;
        particles->ready = 0;
        particles->ready_id = births->id + first;
        note_order(ward->target, batch->fields[BIRTH_LEAD][start],
                   batch->fields[BIRTH_LEAD][at - 1]);
    }
}
