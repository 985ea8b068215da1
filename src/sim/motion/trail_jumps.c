#include "sim/motion/trail_jumps.h"

#include "sim/kernels/place.h"
#include "sim/motion/riding.h"
#include "sim/motion/spaces.h"

/* Trails are stored in scope space, even those of local particles. */
static void move_trail(Lanes particle, const FloatPose *jump) {
    for (uint32_t point = 0; point < particle.layout->trail_points; point++) {
        const uint32_t offset = layout_trail_offset(particle.layout, point);
        lanes_store_trail(particle, offset,
                          wide3_transform(jump, lanes_load_trail(particle, offset)));
    }
}

void trail_jumps_carry(const Emitter *emitter, const Pose *from, const Pose *to) {
    const Pose old = space_file_pose(emitter, from), back = pose_inverse(&old),
               fresh = space_file_pose(emitter, to), whole = pose_compose(&fresh, &back);
    const FloatPose jump = pose_narrow(&whole);
    for (size_t index = 0; index < emitter->pool.blocks.count; index++) {
        const Block *block = pool_block(&emitter->pool, index);
        for (uint32_t lane = 0; lane < block->count; lane++)
            move_trail(lanes_at(emitter, block, lane), &jump);
    }
}

static void add_place_to_trail(Lanes particle, Moment when, double times) {
    if (lanes_are_dead(particle, when.tick)) return;
    riding_move_one(particle, when);
    Pose shift = POSE_IDENTITY;
    shift.offset =
        vector_scale(vector_of_lane(place_at(particle, when, lanes_age(particle, when))), times);
    const FloatPose jump = pose_narrow(&shift);
    move_trail(particle, &jump);
}

static void add_places_to_trails(const Emitter *emitters, uint32_t count, int64_t tick,
                                 double times) {
    for (const Emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        const EmitterPlan *plan = emitter->plan;
        const bool jumps = !plan->is_local && (plan->motion.has_goal || plan->family.rides);
        if (!jumps || emitter->pool.layout->trail_points == 0) continue;
        for (size_t index = 0; index < emitter->pool.blocks.count; index++) {
            const Block *block = pool_block(&emitter->pool, index);
            for (uint32_t lane = 0; lane < block->count; lane++)
                add_place_to_trail(lanes_at(emitter, block, lane), (Moment){tick, 0}, times);
        }
    }
}

void trail_jumps_lift(const Emitter *emitters, uint32_t count, int64_t tick) {
    add_places_to_trails(emitters, count, tick, -1);
}

void trail_jumps_put_back(const Emitter *emitters, uint32_t count, int64_t tick) {
    add_places_to_trails(emitters, count, tick, 1);
}
