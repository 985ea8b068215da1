#include "sim/world/rays.h"

#include "sim/kernels/contacts.h"
#include "sim/state/tick.h"
#include "sim/world/scenery.h"

/* The margin is this many units, plus this share of the coordinates: some twenty roundings. */
#define LEAST_MARGIN 5e-4
#define MARGIN_SHARE 2e-6

/* The normals of one surface may differ by this many radians. */
#define SAME_NORMAL 1e-4

Probe rays_begin(Lanes particle) {
    Surroundings *around = particle.emitter->surroundings;
    const Vector start = vector_of_lane(lanes_load_varying3(particle, COLUMN_POSITION));
    lanes_store(particle, COLUMN_FIRST_FACET, wide_from_bits((uint32_t)around->facets.count));
    lanes_store(particle, COLUMN_FACET_COUNT, 0);
    lanes_store(particle, COLUMN_CLEAR_SECONDS, INFINITY);
    return (Probe){particle, around, start, contacts_ball_radius(particle),
                   LEAST_MARGIN + MARGIN_SHARE * (vector_length(start) + around->shift)};
}

static bool is_usable(const mote_hit *hit, Vector along) {
    const Vector normal = vector_of_public(hit->normal);
    return hit->fraction > 0 && hit->fraction <= 1 && isfinite(vector_length(normal)) &&
           vector_dot(normal, along) < 0 && scenery_allows_response(&hit->response);
}

bool rays_cast(const Probe *probe, Vector from, Vector to, ColliderPlan *facet, double *distance) {
    const Surroundings *around = probe->around;
    const mote_ray ray = {vector_public(pose_transform(&around->to_world, from)),
                          vector_public(pose_transform(&around->to_world, to)), around->emitter};
    const Vector origin = vector_of_public(ray.from),
                 along = vector_subtract(vector_of_public(ray.to), origin);
    mote_hit hit = {0};
    if (vector_equal(along, VECTOR_ZERO) || !around->level.cast(around->level.user, &ray, &hit) ||
        !is_usable(&hit, along))
        return false;
    const Vector point =
        pose_transform(&around->from_world, vector_add_scaled(origin, along, hit.fraction));
    const Vector normal =
        pose_rotate(&around->from_world, vector_unit(vector_of_public(hit.normal), VECTOR_Y));
    *facet = (ColliderPlan){
        .is_2d = probe->particle.emitter->plan->is_2d, .tag = hit.tag, .keys.type = COLLIDER_PLANE};
    vector_store(vector_add_scaled(point, normal, probe->margin), facet->position);
    vector_store(normal, facet->normal);
    scenery_respond(facet, &hit.response, &around->response);
    *distance = hit.fraction * vector_length(vector_subtract(to, from));
    return true;
}

bool rays_feel(const Probe *probe, Vector centre, const ColliderPlan *facet, ColliderPlan *found) {
    const Vector tip = vector_add_scaled(centre, facet_normal(facet), -rays_reach(probe));
    double distance;
    return rays_cast(probe, centre, tip, found, &distance);
}

bool rays_agree(const Probe *probe, const ColliderPlan *a, const ColliderPlan *b) {
    return vector_length(vector_subtract(facet_normal(a), facet_normal(b))) < SAME_NORMAL &&
           fabs(facet_height(a, vector_of_floats(b->position))) < 0.25 * probe->margin;
}

bool rays_keep(const Probe *probe, const ColliderPlan *facet) {
    const Facets known = level_facets(probe->particle);
    for (uint32_t i = 0; i < known.count; i++) {
        if (rays_agree(probe, &known.at[i], facet)) return false;
    }
    if (known.count == MOST_FACETS) return false;
    ColliderPlan *kept = tick_push(probe->around->tick, &probe->around->facets, sizeof *kept);
    if (!kept) return false;
    *kept = *facet;
    lanes_store(probe->particle, COLUMN_FACET_COUNT, (float)known.count + 1);
    return true;
}
