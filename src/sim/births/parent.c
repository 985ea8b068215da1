#include "sim/births/parent.h"

#include "sim/kernels/place.h"
#include "sim/motion/riding.h"

Motion parent_locate(const Sighting *seen) {
    const Lanes particle = seen->particle;
    const float share = lanes_life_share(particle, seen->age);
    riding_move_one(particle, seen->when);
    const Motion own = {
        vector_of_lane(place_position(particle, seen->flight.position, seen->when, share)),
        vector_of_lane(place_velocity(particle, seen->flight, seen->when, share))};
    return space_from_particles(particle.emitter, seen->when, own);
}

Inheritance parent_inheritance(const Sighting *seen, const Emitter *child) {
    riding_move_one(seen->particle, seen->when);
    const Stance stance = stance_of(seen);
    const Pose to_scope = space_particle_pose(seen->particle.emitter, seen->when),
               of_child = space_particle_pose(child, seen->when), back = pose_inverse(&of_child),
               to_child = pose_compose(&back, &to_scope);
    Inheritance inheritance = {.size = stance.size, .alpha = stance.alpha};
    for (int i = 0; i < 2; i++)
        vector_store(pose_rotate(&to_child, vector_of_floats(stance.axes[i])), inheritance.axes[i]);
    return inheritance;
}

Inheritance parent_absent(const Pose *pose) {
    Inheritance inheritance = {.size = 1, .alpha = 1};
    vector_store(pose_rotate(pose, VECTOR_X), inheritance.axes[0]);
    vector_store(pose_rotate(pose, VECTOR_Y), inheritance.axes[1]);
    return inheritance;
}
