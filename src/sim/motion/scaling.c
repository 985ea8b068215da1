#include "sim/motion/scaling.h"

#include "plan/storage.h"
#include "sim/kernels/place.h"

static bool stays_behind(const Emitter *emitter) {
    return !emitter->plan->is_local && !emitter->plan->family.rides;
}

bool scaling_make_room(Emitter *emitters, uint32_t count, const mote_allocator *allocator) {
    for (Emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        if (!stays_behind(emitter) || emitter->is_carried || emitter->pool.stored == 0) continue;
        ColumnLayout layout = *emitter->pool.layout;
        storage_add_placement(&layout, emitter->plan);
        if (!pool_change_layout(&emitter->pool, allocator, &layout)) return false;
    }
    return true;
}

/* Takes each point to `ratio` times as far from `centre`. */
typedef struct Dilation {
    Vector centre;
    double ratio;
} Dilation;

static Vector dilate(const Dilation *dilation, Vector point) {
    return vector_mix(dilation->centre, point, dilation->ratio);
}

static void dilate_floats(const Dilation *dilation, float *point) {
    vector_store(dilate(dilation, vector_of_floats(point)), point);
}

static Wide3 dilate_lane(const Dilation *dilation, Wide3 point) {
    const Vector moved = dilate(dilation, vector_of_lane(point));
    return wide3_clamp(wide3_of_public(vector_public(moved)), FARTHEST);
}

static void shift_columns(Lanes particle, Column first, Wide3 by) {
    lanes_store3(particle, first,
                 wide3_clamp(wide3_add(lanes_load3(particle, first), by), FARTHEST));
}

/* The whole flight is shifted, since its start may lie long ago. A goal belongs to the effect, and
 * is resized with it. */
static void leave_particle(const Dilation *dilation, Lanes particle, Moment shown) {
    const float age = lanes_age(particle, shown);
    const Wide3 flight = motion_at(particle, shown, age).position;
    const Wide3 place = place_scattered(particle, flight, lanes_life_share(particle, age));
    const Wide3 shift = wide3_subtract(dilate_lane(dilation, place), place);
    shift_columns(particle, COLUMN_POSITION, shift);
    shift_columns(particle, COLUMN_END_POSITION, shift);
    lanes_store3(particle, COLUMN_CENTRE,
                 dilate_lane(dilation, lanes_load3(particle, COLUMN_CENTRE)));
}

static void leave_particles(const Dilation *dilation, const Emitter *emitter, Moment shown) {
    for (uint32_t block = 0; block < emitter->pool.blocks.count; block++) {
        for (uint32_t lane = 0; lane < pool_block(&emitter->pool, block)->count; lane++)
            leave_particle(dilation, lanes_at_index(emitter, (ParticleIndex){block, lane}), shown);
    }
}

/* Trails are stored in scope space, even those of local particles. */
static void leave_trails(const Dilation *dilation, const Emitter *emitter) {
    const ColumnLayout *layout = emitter->pool.layout;
    for (uint32_t point = 0; point < layout->trail_points; point++) {
        const uint32_t offset = layout_trail_offset(layout, point);
        for (uint32_t block = 0; block < emitter->pool.blocks.count; block++) {
            for (uint32_t lane = 0; lane < pool_block(&emitter->pool, block)->count; lane++) {
                const Lanes particle = lanes_at_index(emitter, (ParticleIndex){block, lane});
                lanes_store_trail(particle, offset,
                                  dilate_lane(dilation, lanes_load_trail(particle, offset)));
            }
        }
    }
}

/* The places where parents died, or had other events, and where their children still are. */
static void leave_events(const Dilation *dilation, const Emitter *emitter) {
    PrivateCycle *clocks = emitter->private_cycles.items;
    for (size_t i = 0; i < emitter->private_cycles.count; i++)
        dilate_floats(dilation, clocks[i].position);
    for (size_t i = 0; i < emitter->mounts.mounts.count; i++)
        dilate_floats(dilation, mount_at(&emitter->mounts, i)->last.position);
}

static void leave_host_places(const Dilation *dilation, Host *host) {
    Pose *const poses[] = {&host->before, &host->after, &host->start};
    for (size_t i = 0; i < COUNT_OF(poses); i++)
        poses[i]->offset = dilate(dilation, poses[i]->offset);
    HostBurst *bursts = host->bursts.items;
    for (size_t i = 0; i < host->bursts.count; i++)
        bursts[i].where.offset = dilate(dilation, bursts[i].where.offset);
}

void scaling_leave_behind(Host *host, Emitter *emitters, uint32_t count, Moment shown,
                          double scale) {
    const Dilation of_host = {host->goal.offset, host->world.scale / scale};
    leave_host_places(&of_host, host);
    for (const Emitter *emitter = emitters; emitter < emitters + count; emitter++) {
        const Pose to_scope = pose_inverse(&emitter->plan->scope->frame);
        const Dilation in_scope = {pose_transform(&to_scope, of_host.centre), of_host.ratio};
        if (stays_behind(emitter)) leave_particles(&in_scope, emitter, shown);
        if (!emitter->plan->is_local) leave_events(&in_scope, emitter);
        leave_trails(&in_scope, emitter);
    }
}
