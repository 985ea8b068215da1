#include "sim/world/scenery.h"

#include "base/limits.h"

enum {
    ALL_OVERRIDES = MOTE_OVERRIDE_BOUNCE | MOTE_OVERRIDE_FRICTION | MOTE_OVERRIDE_SPIN_FRICTION |
                    MOTE_OVERRIDE_KILL
};

static bool allows_share(const mote_response *response, mote_override which, float share) {
    return !(response->overrides & which) || (share >= 0 && share <= 1);
}

bool scenery_allows_response(const mote_response *response) {
    return response->overrides <= ALL_OVERRIDES &&
           allows_share(response, MOTE_OVERRIDE_BOUNCE, response->bounce) &&
           allows_share(response, MOTE_OVERRIDE_FRICTION, response->friction) &&
           allows_share(response, MOTE_OVERRIDE_SPIN_FRICTION, response->spin_friction);
}

static bool is_from(double least, mote_vector v) {
    return v.x >= least && v.y >= least && v.z >= least && v.x <= LIMIT_NUMBER &&
           v.y <= LIMIT_NUMBER && v.z <= LIMIT_NUMBER;
}

static bool allows_shape(const mote_collider *collider) {
    switch (collider->type) {
    case MOTE_COLLIDER_PLANE:
        return is_from(-LIMIT_NUMBER, collider->normal) &&
               vector_length(vector_of_public(collider->normal)) > 0;
    case MOTE_COLLIDER_SPHERE: return collider->radius > 0 && collider->radius <= LIMIT_NUMBER;
    case MOTE_COLLIDER_BOX:
        return is_from(0, collider->size) && is_from(-LIMIT_NUMBER, collider->rotation);
    }
    return false;
}

bool scenery_allows_collider(const mote_collider *collider) {
    return allows_shape(collider) && is_from(-LIMIT_NUMBER, collider->position) &&
           scenery_allows_response(&collider->response);
}

/* Bytes that differ but mean the same only cost some needless work. */
bool scenery_has_colliders(const Scenery *scenery, const mote_collider *colliders, size_t count) {
    const void *bytes = colliders;
    return count == scenery->colliders.count &&
           (count == 0 || memcmp(scenery->colliders.items, bytes, count * sizeof *colliders) == 0);
}

bool scenery_set_colliders(Scenery *scenery, const mote_collider *colliders, size_t count,
                           const mote_allocator *allocator) {
    if (!array_reserve(&scenery->colliders, allocator, count, sizeof *colliders)) return false;
    if (count > 0) memcpy(scenery->colliders.items, colliders, count * sizeof *colliders);
    scenery->colliders.count = count;
    return true;
}

void scenery_respond(ColliderPlan *collider, const mote_response *hosts, const mote_response *own) {
    const unsigned overrides = hosts->overrides;
    collider->bounce = (overrides & MOTE_OVERRIDE_BOUNCE ? hosts : own)->bounce;
    collider->friction = (overrides & MOTE_OVERRIDE_FRICTION ? hosts : own)->friction;
    collider->spin_friction =
        (overrides & MOTE_OVERRIDE_SPIN_FRICTION ? hosts : own)->spin_friction;
    collider->keys.kill = (overrides & MOTE_OVERRIDE_KILL ? hosts : own)->kill;
}

void scenery_leave(Emitter *emitter, const mote_allocator *allocator) {
    Surroundings *around = emitter->surroundings;
    if (!around) return;
    Array *lists[] = {&around->colliders, &around->indices, &around->facets,
                      &around->earlier_facets};
    for (size_t i = 0; i < COUNT_OF(lists); i++) array_release(lists[i], allocator);
    memory_release(allocator, around);
    emitter->surroundings = NULL;
}

void scenery_release(Scenery *scenery, Emitter *emitters, uint32_t count,
                     const mote_allocator *allocator) {
    for (uint32_t i = 0; i < count; i++) scenery_leave(&emitters[i], allocator);
    array_release(&scenery->colliders, allocator);
}
