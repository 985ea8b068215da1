#include "sim/world/surroundings.h"

#include "plan/storage.h"
#include "sim/motion/spaces.h"
#include "sim/world/level.h"

/* ---- Who meets what ---- */

/* A rider's positions are relative to its parent, so the world has no one place among them. */
static bool meets_world(const Scenery *scenery, const Emitter *emitter) {
    const bool is_written = emitter->plan->motion.colliders.count > 0;
    if (emitter->plan->family.rides || emitter->meeting == MOTE_MEET_NEVER) return false;
    if (emitter->meeting == MOTE_MEET_AS_WRITTEN && !is_written) return false;
    return scenery->colliders.count > 0 || scenery->level.cast ||
           (is_written && scenery->replaces_file);
}

static mote_response own_response(const Emitter *emitter) {
    const MotionPlan *motion = &emitter->plan->motion;
    mote_response own = {.bounce = 0.5F};
    if (motion->colliders.count > 0) {
        const ColliderPlan *first = &motion->all_colliders[motion->colliders.items[0]];
        own = (mote_response){0, first->bounce, first->friction, first->spin_friction,
                              first->keys.kill};
    }
    if (emitter->meeting != MOTE_MEET_AS_WRITTEN) own.kill = emitter->meeting == MOTE_MEET_AND_DIE;
    return own;
}

static bool is_same_response(const mote_response *a, const mote_response *b) {
    return a->bounce == b->bounce && a->friction == b->friction &&
           a->spin_friction == b->spin_friction && a->kill == b->kill;
}

/* ---- Colliders in particle space ---- */

/* A plane is held by its point nearest the origin, since a far one would round more coarsely. */
static void place_plane(ColliderPlan *plane, const mote_collider *given, const Pose *from_world) {
    const Vector normal =
        pose_rotate(from_world, vector_unit(vector_of_public(given->normal), VECTOR_Y));
    const Vector point = pose_transform(from_world, vector_of_public(given->position));
    plane->keys.type = COLLIDER_PLANE;
    vector_store(normal, plane->normal);
    vector_store(vector_scale(normal, vector_dot(point, normal)), plane->position);
}

static void place_box(ColliderPlan *box, const mote_collider *given, const Pose *from_world) {
    const Pose in_world = {rotation_of_degrees(vector_of_public(given->rotation)), VECTOR_ZERO, 1};
    const Pose from_axes = pose_compose(from_world, &in_world), to_axes = pose_inverse(&from_axes);
    box->keys.type = COLLIDER_BOX;
    box->to_axes = pose_narrow(&to_axes);
    vector_store(vector_scale(vector_of_public(given->size), 0.5 * from_world->scale),
                 box->half_size);
    /* In 2D nothing leaves a box along its own z, which holds only if that is the effect's z. */
    box->is_2d &= fabsf(box->to_axes.rows[2][2]) > 0.9999F;
}

static ColliderPlan place_collider(const Emitter *emitter, const mote_collider *given) {
    const Surroundings *around = emitter->surroundings;
    ColliderPlan collider = {.is_2d = emitter->plan->is_2d, .tag = given->tag};
    scenery_respond(&collider, &given->response, &around->response);
    vector_store(pose_transform(&around->from_world, vector_of_public(given->position)),
                 collider.position);
    switch (given->type) {
    case MOTE_COLLIDER_PLANE: place_plane(&collider, given, &around->from_world); break;
    case MOTE_COLLIDER_BOX: place_box(&collider, given, &around->from_world); break;
    case MOTE_COLLIDER_SPHERE:
        collider.keys.type = COLLIDER_SPHERE;
        collider.radius = narrow(given->radius * around->from_world.scale);
        break;
    }
    return collider;
}

/* It leaves room at the start of the list for the file's. False if out of memory. */
static bool place_colliders(const Scenery *scenery, const Emitter *emitter,
                            const mote_allocator *allocator) {
    Surroundings *around = emitter->surroundings;
    around->file_count = scenery->replaces_file ? 0 : emitter->plan->motion.colliders.count;
    const size_t count = around->file_count + scenery->colliders.count;
    if (!array_reserve(&around->colliders, allocator, count, sizeof(ColliderPlan)) ||
        !array_reserve(&around->indices, allocator, count, sizeof(uint32_t)))
        return false;
    around->colliders.count = around->indices.count = count;
    for (uint32_t i = 0; i < count; i++) ((uint32_t *)around->indices.items)[i] = i;
    ColliderPlan *placed = around->colliders.items;
    const mote_collider *given = scenery->colliders.items;
    for (size_t i = 0; i < scenery->colliders.count; i++)
        placed[around->file_count + i] = place_collider(emitter, &given[i]);
    return true;
}

void surroundings_follow_file(const Emitter *emitter) {
    const Surroundings *around = emitter->surroundings;
    const MotionPlan *motion = &emitter->plan->motion;
    const FloatPose *to_file = &emitter->to_file;
    for (uint32_t i = 0; i < around->file_count; i++) {
        ColliderPlan *collider = (ColliderPlan *)around->colliders.items + i;
        *collider = motion->all_colliders[motion->colliders.items[i]];
        const Wide3 relative =
            wide3_subtract(wide3_splat(collider->position), wide3_splat(to_file->offset));
        wide3_store(collider->position, 1, wide3_rotate_back(to_file, relative));
        wide3_store(collider->normal, 1, wide3_rotate_back(to_file, wide3_splat(collider->normal)));
        collider->to_axes = *to_file;
    }
}

/* ---- A tick ---- */

/* Particles that were in closed form go on from where they are. False if out of memory. */
static bool make_room(Emitter *emitter, Tick *tick) {
    Pool *pool = &emitter->pool;
    if (!emitter->surroundings)
        emitter->surroundings = memory_allocate_zeroed(&tick->allocator, 1, sizeof(Surroundings));
    if (!emitter->surroundings) return false;
    if (layout_stores(pool->layout, COLUMN_FIRST_FACET)) return true;
    host_anchor(emitter, tick);
    ColumnLayout layout = *pool->layout;
    storage_add_world(&layout, emitter->plan);
    return !tick->is_out_of_memory && pool_change_layout(pool, &tick->allocator, &layout);
}

static Pose particles_in_world(const Host *host, const Emitter *emitter, Moment when) {
    const Pose scope = host_scope_in_world(host, emitter), own = space_particle_pose(emitter, when);
    return pose_compose(&scope, &own);
}

static bool latch_colliders(const Scenery *scenery, const Host *host, const Emitter *emitter,
                            const Tick *tick) {
    Surroundings *around = emitter->surroundings;
    const Pose to_world = particles_in_world(host, emitter, (Moment){tick->number + 1, 0});
    const mote_response response = own_response(emitter);
    if (around->edition == scenery->edition && pose_equal(&around->to_world, &to_world) &&
        is_same_response(&around->response, &response))
        return true;
    around->edition = scenery->edition;
    around->response = response;
    around->to_world = to_world;
    around->from_world = pose_inverse(&to_world);
    around->shift = narrow(vector_length(around->from_world.offset));
    return place_colliders(scenery, emitter, &tick->allocator);
}

static void latch_level(const Scenery *scenery, const Host *host, const Emitter *emitter,
                        Tick *tick) {
    Surroundings *around = emitter->surroundings;
    const Array spent = around->earlier_facets;
    around->earlier_facets = around->facets;
    around->facets = (Array){spent.items, 0, spent.capacity};
    around->level = scenery->level;
    around->solver = &level_by_rays;
    around->tick = tick;
    around->carried_from = POSE_IDENTITY;
    if (!emitter->plan->is_local || !scenery->level.cast) return;
    const Pose before = particles_in_world(host, emitter, (Moment){tick->number + 1, 1});
    if (!pose_equal(&before, &around->to_world))
        around->carried_from = pose_compose(&around->from_world, &before);
}

void surroundings_latch(const Scenery *scenery, const Host *host, Emitter *emitters, uint32_t count,
                        Tick *tick) {
    for (uint32_t i = 0; i < count; i++) {
        Emitter *emitter = &emitters[i];
        const bool meets = meets_world(scenery, emitter);
        if (meets && make_room(emitter, tick) && latch_colliders(scenery, host, emitter, tick)) {
            emitter->surroundings->emitter = i;
            latch_level(scenery, host, emitter, tick);
        } else {
            tick->is_out_of_memory |= meets;
            scenery_leave(emitter, &tick->allocator);
        }
    }
}
