#include "sim/births/nursery.h"

#include "plan/forecast.h"
#include "sim/births/death.h"
#include "sim/kernels/place.h"
#include "sim/motion/riding.h"
#include "sim/motion/spaces.h"

/* ---- Room ---- */

/* How many dead are still stored depends on history, so no birth is refused on their account. */
static void count_exactly(Tick *tick) {
    Budget *budget = &tick->budget;
    budget->carried_over = budget->cycles;
    budget->is_exact = true;
    for (uint32_t i = 0; i < budget->emitter_count; i++) {
        const Emitter *emitter = &budget->emitters[i];
        const ParticleIndex end = emitter->first_newborn;
        for (uint32_t index = 0; index < emitter->pool.blocks.count && index <= end.block;
             index++) {
            Block old = *pool_block(&emitter->pool, index);
            if (index == end.block) old.count = end.lane;
            budget->carried_over +=
                tick->kernels->count(emitter, &old, (Moment){tick->number - 1, 0}, true) *
                emitter_weight(emitter);
        }
    }
}

/* How many of `wanted` things of some weight fit under the instance's limit. */
static uint64_t room_in_budget(Tick *tick, uint64_t wanted, uint64_t weight) {
    const Budget *budget = &tick->budget;
    if (tick->is_out_of_memory) return 0;
    if (wanted <= budget->limit &&
        budget->carried_over + budget->added + wanted * weight <= budget->limit)
        return wanted;
    if (!budget->is_exact) count_exactly(tick);
    const uint64_t used = budget->carried_over + budget->added,
                   room = used < budget->limit ? (budget->limit - used) / weight : 0;
    return room < wanted ? room : wanted;
}

static uint64_t birth_weight(const Nursery *nursery) {
    return nursery->ignores_limit ? 0 : emitter_weight(nursery->emitter);
}

static uint64_t room_for_births(Nursery *nursery, uint64_t wanted) {
    return nursery->ignores_limit && !nursery->tick->is_out_of_memory
               ? wanted
               : room_in_budget(nursery->tick, wanted, emitter_weight(nursery->emitter));
}

uint64_t nursery_reserve(Nursery *nursery, uint64_t wanted) {
    Emitter *emitter = nursery->emitter;
    const uint64_t count =
        room_for_births(nursery, wanted < emitter->room ? wanted : emitter->room);
    emitter->room -= (size_t)count;
    nursery->tick->budget.added += count * birth_weight(nursery);
    return count;
}

bool nursery_next_vacancy(Nursery *nursery, float *lead) {
    return nursery->emitter->room == 0 && room_for_births(nursery, 1) > 0 &&
           death_next_vacancy(nursery->emitter, nursery->tick, lead);
}

void nursery_take_vacancy(Nursery *nursery) {
    nursery->emitter->vacancies.count--;
    nursery->tick->budget.added += birth_weight(nursery);
}

void nursery_drop(Nursery *nursery, uint64_t count) {
    nursery->emitter->dropped += count;
    if (count > 0 && room_for_births(nursery, 1) == 0) nursery->emitter->over_limit += count;
}

bool nursery_reserve_cycle(Nursery *nursery) {
    if (room_in_budget(nursery->tick, 1, PRIVATE_CYCLE_WEIGHT) == 0) {
        nursery->emitter->dropped++;
        nursery->emitter->over_limit++;
        return false;
    }
    nursery->tick->budget.added += PRIVATE_CYCLE_WEIGHT;
    return true;
}

/* ---- Spawning ---- */

/* A trail begins at the place of birth, which stands in for the last point before it. */
static void begin_trails(const Emitter *emitter, const Block *block, uint32_t first, int64_t tick) {
    const ColumnLayout *layout = emitter->pool.layout;
    const uint32_t offset =
        layout_trail_offset(layout, floor_divide(tick - 1, layout->trail_ticks));
    for (uint32_t lane = first; lane < block->count; lane++) {
        const Lanes particle = lanes_at(emitter, block, lane);
        const Moment born = {tick, lanes_load(particle, COLUMN_LEAD)};
        riding_move_one(particle, born);
        const Wide3 place =
            place_position(particle, lanes_load3(particle, COLUMN_POSITION), born, 0);
        const Motion own = {vector_of_lane(place), VECTOR_ZERO};
        const Vector position = space_from_particles(emitter, born, own).position;
        lanes_store_trail(particle, offset, wide3_of_public(vector_public(position)));
    }
}

/* Takes the particles just added to the last block, from `first` on, to the tick's end. */
static void admit(Emitter *emitter, ParticleIndex first, Tick *tick) {
    Pool *pool = &emitter->pool;
    const Block *last = pool_block(pool, first.block);
    pool->stored += last->count - first.lane;
    if (emitter_moves(emitter)) tick->kernels->move(emitter, last, first.lane, true, tick->number);
    if (emitter->plan->family.carries) riding_add(emitter, first, tick);
    if (pool->layout->trail_points > 0) begin_trails(emitter, last, first.lane, tick->number);
    if (emitter->plan->family.needs_deaths) death_find(emitter, first, tick);
}

/* Returns how many of the queue, from number `first` on, went into the pool's last block. */
static uint32_t spawn_some(Nursery *nursery, uint32_t first) {
    Tick *tick = nursery->tick;
    Emitter *emitter = nursery->emitter;
    Pool *pool = &emitter->pool;
    Block *last = pool_block_with_room(pool, &tick->allocator,
                                       (uint32_t)tick->number + emitter->plan->first_sweep_ticks);
    if (!last) return 0;
    const ParticleIndex start = pool_end(pool);
    const uint32_t room = pool->layout->capacity - last->count, left = nursery->queue.count - first;
    const uint32_t count = left < room ? left : room, unused = -count & (tick->kernels->lanes - 1);
    tick->kernels->spawn(emitter, &nursery->queue, first, count, last, tick->number);
    const bool keeps_rest = nursery->queue.is_plain && !emitter_moves(emitter);
    pool->ready = !keeps_rest ? 0 : unused < room - count ? unused : room - count;
    admit(emitter, start, tick);
    return count;
}

static void queue_id(BirthQueue *queue, uint32_t at, uint64_t id) {
    queue->fields[BIRTH_ID_LOW][at] = wide_from_bits((uint32_t)id);
    queue->fields[BIRTH_ID_HIGH][at] = wide_from_bits((uint32_t)((id & ID_MASK) >> 32));
}

/* The kernels read whole vectors, so what lies past the last birth should be harmless. After plain
 * births it is those that will come next: a slow emitter then spawns once for several ticks. */
static void pad_queue(Nursery *nursery) {
    BirthQueue *queue = &nursery->queue;
    const BirthField end =
        queue->is_plain ? BIRTH_ID_LOW : birth_field_count(nursery->emitter->plan);
    for (BirthField field = 0; field < end; field++)
        memset(&queue->fields[field][queue->count], 0, WIDE_PADDING * sizeof(float));
    for (uint32_t i = 0; queue->is_plain && i < nursery->tick->kernels->lanes; i++)
        queue_id(queue, queue->count + i, nursery->emitter->pool.ready_id + i);
}

void nursery_flush(Nursery *nursery) {
    if (nursery->queue.count == 0) return;
    pad_queue(nursery);
    for (uint32_t done = 0; done < nursery->queue.count;) {
        const uint32_t count = spawn_some(nursery, done);
        nursery->tick->is_out_of_memory |= count == 0;
        if (count == 0) break;
        done += count;
    }
    nursery->queue.count = 0;
}

/* Notes whether births come out of order, so that the tick's end knows to sort them. */
static void note_order(Emitter *emitter, float first_lead, float last_lead) {
    emitter->newborn_are_unsorted |= first_lead > emitter->last_lead;
    emitter->last_lead = last_lead;
}

void nursery_add(Nursery *nursery, const Birth *birth) {
    BirthQueue *queue = &nursery->queue;
    if (queue->count == BIRTH_QUEUE_LENGTH || queue->is_plain) nursery_flush(nursery);
    queue->is_plain = false;
    for (BirthField field = 0, end = birth_field_count(nursery->emitter->plan); field < end;
         field++)
        memcpy(&queue->fields[field][queue->count], &birth->fields[field], sizeof(float));
    queue->count++;
    note_order(nursery->emitter, birth->fields[BIRTH_LEAD], birth->fields[BIRTH_LEAD]);
}

/* Gives `count` of the pool's ready lanes their times, which makes them particles. */
static void add_ready(Nursery *nursery, const BirthSeries *series, uint64_t first, uint32_t count,
                      double now) {
    Emitter *emitter = nursery->emitter;
    Pool *pool = &emitter->pool;
    const ParticleIndex start = pool_end(pool);
    Block *last = pool_block(pool, start.block);
    for (uint32_t i = 0; i < count; i++) {
        const Lanes particle = lanes_at(emitter, last, last->count++);
        const float lead = series_lead(series, first + i, now, emitter->plan->tick_rate);
        lanes_store(particle, COLUMN_BORN, wide_from_bits((uint32_t)nursery->tick->number));
        lanes_store(particle, COLUMN_LEAD, lead);
        note_order(emitter, lead, lead);
    }
    pool->ready -= count;
    pool->ready_id += count;
    admit(emitter, start, nursery->tick);
}

void nursery_add_plain(Nursery *nursery, const BirthSeries *series, uint64_t first, uint64_t count,
                       double now) {
    BirthQueue *queue = &nursery->queue;
    Pool *pool = &nursery->emitter->pool;
    if (count == 0) return;
    if (queue->count == 0 && count <= pool->ready && pool->ready_id == series->id + first) {
        add_ready(nursery, series, first, (uint32_t)count, now);
        return;
    }
    const double tick_rate = nursery->emitter->plan->tick_rate;
    for (const uint64_t end = first + count; first < end;) {
        if (queue->count == BIRTH_QUEUE_LENGTH || !queue->is_plain) nursery_flush(nursery);
        queue->is_plain = true;
        const uint32_t start = queue->count;
        uint32_t at = start;
        for (; at < BIRTH_QUEUE_LENGTH && first < end; at++, first++) {
            queue_id(queue, at, series->id + first);
            queue->fields[BIRTH_LEAD][at] = series_lead(series, first, now, tick_rate);
        }
        queue->count = at;
        pool->ready = 0;
        pool->ready_id = series->id + first;
        note_order(nursery->emitter, queue->fields[BIRTH_LEAD][start],
                   queue->fields[BIRTH_LEAD][at - 1]);
    }
}
