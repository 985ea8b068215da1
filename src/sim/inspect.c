/* Questions about an instance's particles at the shown moment. */
#include "batch/kernels/edges.h"
#include "batch/ribbon.h"
#include "sim/motion/spaces.h"

static uint64_t count_particles(const mote_instance *self, const Emitter *source, bool trails) {
    uint64_t count = 0;
    for (size_t index = 0; index < source->particles.blocks.count; index++) {
        count += self->kernels->count(source, pool_block(&source->particles, index), self->shown,
                                      trails);
    }
    return count;
}

mote_counts mote_count(const mote_instance *instance, size_t index) {
    mote_counts total = {0};
    if (!instance || (index != MOTE_ALL_EMITTERS && index >= instance->emitter_count)) return total;
    const size_t end = index == MOTE_ALL_EMITTERS ? instance->emitter_count : index + 1;
    for (size_t i = index == MOTE_ALL_EMITTERS ? 0 : index; i < end; i++) {
        const Emitter *source = &instance->emitters[i];
        if (carrier_has_arrived(instance, source))
            total.live += count_particles(instance, source, false);
        total.dropped += source->dropped;
        total.over_limit += source->over_limit;
    }
    return total;
}

static bool has_births_to_come(const mote_instance *self, const Emitter *source) {
    if (source->model->parent != MODEL_NONE) return source->cycles.count > 0;
    if (!self->host.is_emitting) return false;
    const double time = clock_time(source, (Moment){self->tick, 0}) + CLOCK_SLACK;
    return self->tape || source->respawns.count > 0 ||
           cycle_has_more(&source->clock, source->model, time);
}

bool mote_finished(const mote_instance *instance) {
    if (!instance || instance->is_seeking || instance->host.bursts.count > 0) return false;
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        if (has_births_to_come(instance, &instance->emitters[i])) return false;
    }
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        if (count_particles(instance, &instance->emitters[i], true) > 0) return false;
    }
    return true;
}

/* A joint reaches at most the square root of 2 times half the width. */
static void bound_point(void *context, const RibbonPoint *point) {
    Bounds *box = context;
    if (!point || !(vector_length(point->position) + point->width < 1e29)) return;
    const double along[3] = {point->position.x, point->position.y, point->position.z},
                 reach = 0.71 * point->width;
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = (float)smaller(along[axis] - reach, box->low[axis]);
        box->high[axis] = (float)larger(along[axis] + reach, box->high[axis]);
    }
}

bool mote_bounds(const mote_instance *instance, mote_vector *low, mote_vector *high) {
    if (!instance || !low || !high) return false;
    Bounds box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    Array scratch = {0};
    bool is_whole = true;
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        const Emitter *source = &instance->emitters[i];
        if (!carrier_has_arrived(instance, source)) continue;
        Sight seen;
        carrier_sight(instance, source, &view_from_the_front, &seen);
        if (emitter_has_ribbons(source))
            is_whole &= ribbon_each_point(instance, &seen, &scratch, bound_point, &box);
        for (size_t index = 0; !source->model->connect && index < source->particles.blocks.count;
             index++) {
            instance->kernels->bound(&seen, pool_block(&source->particles, index), &box);
        }
    }
    array_release(&scratch, &instance->allocator);
    if (!is_whole || box.low[0] > box.high[0]) return false;
    *low = (mote_vector){box.low[0], box.low[1], box.low[2]};
    *high = (mote_vector){box.high[0], box.high[1], box.high[2]};
    return true;
}

/* Adding 0 turns -0 into 0. */
static mote_vector finite_vector(Wide3 v) {
    v = wide3_clamp(v, 1e38F);
    return (mote_vector){v.x + 0.0F, v.y + 0.0F, v.z + 0.0F};
}

static mote_particle describe(const Sight *seen, Lanes one, float age) {
    const float share = life_share(one, age);
    const State now = state_at(one, seen->when, age);
    const WideColor color = color_at(one, share);
    return (mote_particle){.id = id_of(one),
                           .age = age + 0.0F,
                           .life = get(one, COLUMN_LIFE),
                           .position = finite_vector(wide3_place(&seen->to_world, now.position)),
                           .velocity = finite_vector(world_velocity(seen, one, now, share)),
                           .size = size_at(one, share) * seen->to_world.scale,
                           .rotation = rotation_at(one, seen->when, age, share) + 0.0F,
                           .color = {color.red, color.green, color.blue, color.alpha},
                           .frame = (unsigned)frame_at(one, age)};
}

mote_status mote_each_particle(const mote_instance *instance,
                               void (*visit)(void *user, const mote_particle *particle),
                               void *user) {
    if (!instance || !visit) return MOTE_ERROR_ARGUMENT;
    for (uint32_t i = 0; i < instance->emitter_count; i++) {
        const Emitter *source = &instance->emitters[i];
        if (!carrier_has_arrived(instance, source)) continue;
        Sight seen;
        carrier_sight(instance, source, &view_from_the_front, &seen);
        for (uint32_t index = 0; index < source->particles.blocks.count; index++) {
            for (uint32_t lane = 0; lane < pool_block(&source->particles, index)->count; lane++) {
                const Lanes one = lanes_of_seat(source, (Seat){index, lane});
                const float age = age_at(one, seen.when);
                if (!is_alive(one, seen.when, age)) continue;
                mote_particle particle = describe(&seen, one, age);
                particle.emitter = i;
                visit(user, &particle);
            }
        }
    }
    return MOTE_OK;
}
