#include "sim/world/level.h"

#include "sim/kernels/stepping.h"
#include "sim/world/rays.h"

/* A ray goes on by this many times the ball's radius, to find what the ball meets at a slant. */
#define LOOK_AHEAD 4.0

/* Faces that differ by more radians than this meet in a crease, and not in a curve. */
#define LEAST_CREASE 0.02

/* What a ray finds of a leg, which is a straight part of the way. */
typedef enum Finding {
    FOUND_NOTHING,
    FOUND_CROSSING, /* the ball's centre goes through the level */
    FOUND_GRAZE     /* the centre is clear, but the ball or its margin is not */
} Finding;

/* One try at a step. */
typedef struct Attempt {
    StepResult result;
    ContactLog log;
    Waypoints waypoints;
} Attempt;

/* ---- Legs ---- */

/* A surface that lies ahead need not reach back to the ball, so a second ray makes sure. */
static bool is_grazed(const Probe *probe, Vector centre, ColliderPlan *facet) {
    return facet_height(facet, centre) < probe->radius && rays_feel(probe, centre, facet, facet);
}

/* The ray starts a little early, for a particle that is right on a surface. */
static Finding check_leg(const Probe *probe, Vector from, Vector to, bool looks_ahead,
                         ColliderPlan *facet) {
    const Vector way = vector_subtract(to, from), direction = vector_unit(way, VECTOR_ZERO);
    const double length = vector_length(way), early = 0.5 * probe->margin;
    const double beyond = looks_ahead ? length + LOOK_AHEAD * (probe->radius + probe->margin) : 0;
    double distance;
    if (length == 0 || !rays_cast(probe, vector_add_scaled(from, direction, -early),
                                  vector_add_scaled(to, direction, beyond), facet, &distance))
        return FOUND_NOTHING;
    if (distance <= early + length) return FOUND_CROSSING;
    return is_grazed(probe, to, facet) ? FOUND_GRAZE : FOUND_NOTHING;
}

/* A ball that skims the ground touches it long before any ray along its way would. On a ridge it
 * takes the face that is under its centre, so that it rolls off that side. */
static Finding check_below(const Probe *probe, Vector centre, ColliderPlan *facet) {
    const Lanes particle = probe->particle;
    if (probe->radius == 0) return FOUND_NOTHING;
    const Wide3 pull = motion_steady_acceleration(particle, lanes_load(particle, COLUMN_DRAG));
    const Vector tip = vector_add_scaled(centre, vector_unit(vector_of_lane(pull), VECTOR_ZERO),
                                         2 * (probe->radius + probe->margin));
    double distance;
    if (!rays_cast(probe, centre, tip, facet, &distance)) return FOUND_NOTHING;
    ColliderPlan nearest = *facet;
    return is_grazed(probe, centre, &nearest) ? FOUND_GRAZE : FOUND_NOTHING;
}

static bool is_crease(const ColliderPlan *a, const ColliderPlan *b) {
    return vector_length(vector_subtract(facet_normal(a), facet_normal(b))) > LEAST_CREASE;
}

/* A particle that slides into a shallow crease is on the next face long before its way would cross
 * that. Lifting it there a tick late would give it energy, and it would never come to rest. */
static Finding check_footing(const Probe *probe, Vector centre, ColliderPlan *facet) {
    const Facets known = level_facets(probe->particle);
    if (vector_length(vector_subtract(centre, probe->start)) < 0.02 * probe->margin)
        return FOUND_NOTHING;
    for (const ColliderPlan *next = known.at; next < known.at + known.count; next++) {
        if (facet_height(next, centre) < probe->radius + 0.5 * probe->margin &&
            rays_feel(probe, centre, next, facet) && is_crease(next, facet) &&
            facet_height(facet, centre) < probe->radius)
            return FOUND_GRAZE;
    }
    return FOUND_NOTHING;
}

/* Checks an attempt's legs in turn. `*clear_seconds` is when the last that it checked began. */
static Finding check_way(const Probe *probe, const Attempt *attempt, ColliderPlan *facet,
                         float *clear_seconds) {
    const Waypoints *waypoints = &attempt->waypoints;
    Vector from = probe->start;
    *clear_seconds = 0;
    for (int i = 0; i < waypoints->count; i++) {
        const Vector to = vector_of_lane(waypoints->at[i]);
        if (vector_length(vector_subtract(to, from)) < 0.25 * probe->margin) continue;
        if (check_leg(probe, from, to, false, facet) == FOUND_CROSSING) return FOUND_CROSSING;
        from = to;
        *clear_seconds = waypoints->seconds[i];
    }
    const Vector end = vector_of_lane(attempt->result.end.position);
    const Finding last = check_leg(probe, from, end, true, facet);
    if (last != FOUND_NOTHING) return last;
    return level_facets(probe->particle).count > 0 ? check_footing(probe, end, facet)
                                                   : check_below(probe, end, facet);
}

/* ---- What a step starts with ---- */

/* Over a ridge, a ray straight at either face meets the other. */
static bool straddles_ridge(const Probe *probe, const ColliderPlan *old,
                            const ColliderPlan *found) {
    ColliderPlan other;
    return !rays_feel(probe, probe->start, found, &other) || rays_agree(probe, old, &other);
}

/* Keeps what the particle was resting or sliding on, if it is still there. It keeps the old plane
 * where it can, so that neither the host's rounding nor a ridge can rock it to and fro. In a hollow
 * it keeps the face that it has just left too, as it will soon be back. */
static void recall_facet(const Probe *probe, const ColliderPlan *old) {
    ColliderPlan facet;
    if (facet_height(old, probe->start) > rays_reach(probe) - probe->margin ||
        !rays_feel(probe, probe->start, old, &facet))
        return;
    const bool is_hollow =
        facet_height(old, vector_of_floats(facet.position)) > -0.25 * probe->margin;
    if (rays_agree(probe, old, &facet) || (!is_hollow && straddles_ridge(probe, old, &facet))) {
        memcpy(facet.position, old->position, sizeof facet.position);
        memcpy(facet.normal, old->normal, sizeof facet.normal);
    } else if (is_hollow && is_crease(old, &facet) &&
               level_facets(probe->particle).count < MOST_FACETS / 2) {
        rays_keep(probe, old);
    }
    rays_keep(probe, &facet);
}

/* The host may have carried a local particle into the level since the last tick. */
static Probe begin_later_step(Lanes particle) {
    const Surroundings *around = particle.emitter->surroundings;
    const Facets old = level_facets_in(&around->earlier_facets, particle);
    const Probe probe = rays_begin(particle);
    for (uint32_t i = 0; i < old.count; i++) recall_facet(&probe, &old.at[i]);
    if (!particle.emitter->plan->is_local) return probe;
    ColliderPlan facet;
    const Vector before = pose_transform(&around->carried_from, probe.start);
    if (check_leg(&probe, before, probe.start, true, &facet) != FOUND_NOTHING)
        rays_keep(&probe, &facet);
    return probe;
}

/* A newborn keeps the facet of its birth without asking again, as it may be under a deadly one. */
static Probe begin_first_step(Lanes particle) {
    const Facets found = level_facets(particle);
    if (found.count == 0) return rays_begin(particle);
    const ColliderPlan facet = found.at[0];
    const Probe probe = rays_begin(particle);
    rays_keep(&probe, &facet);
    return probe;
}

/* Rays cannot tell inside from outside. But effects are written to stand on y = 0 of their file, so
 * a birth below that is sought from there, and comes up through any ground in between. */
static bool find_ground(const Probe *probe, ColliderPlan *facet) {
    const Emitter *emitter = probe->particle.emitter;
    const Wide3 in_file =
        wide3_transform(&emitter->to_file, lanes_load_varying3(probe->particle, COLUMN_POSITION));
    const Vector up = vector_of_lane(wide3_rotate_back(&emitter->to_file, wide3_make(0, 1, 0)));
    const double depth = plan_has_parent(emitter->plan) ? 0 : larger(-in_file.y, 0);
    double distance;
    return rays_cast(probe, vector_add_scaled(probe->start, up, depth + 0.5 * probe->margin),
                     vector_add_scaled(probe->start, up, -probe->radius - probe->margin), facet,
                     &distance);
}

static void admit(Lanes particle) {
    const Probe probe = rays_begin(particle);
    ColliderPlan facet;
    if (find_ground(&probe, &facet) && rays_keep(&probe, &facet)) {
        /* A birth right on a deadly surface is spared, so the margin must not count as inside. */
        const double height = facet_height(&facet, probe.start);
        const Vector above =
            vector_add_scaled(probe.start, facet_normal(&facet), 0.125 * probe.margin - height);
        if (height < 0 && height > -2 * probe.margin)
            lanes_store_varying3(particle, COLUMN_POSITION, wide3_of_public(vector_public(above)));
    }
    stepping_put_outside(particle);
}

/* ---- Steps ---- */

static void try_step(Lanes particle, Step step, Attempt *attempt) {
    attempt->waypoints.count = 0;
    attempt->log = contacts_begin_log(NULL);
    attempt->log.waypoints = &attempt->waypoints;
    attempt->result = motion_step(particle, motion_load(particle, COLUMN_POSITION),
                                  lanes_load3(particle, COLUMN_PUSH), step, &attempt->log);
}

/* A facet acts from the step's start, so one that the particle starts behind is of no use yet. A
 * particle that would cross the level for lack of a facet waits out the tick at its last contact.
 */
static void find_clear_step(const Probe *probe, Step step, Attempt *attempt) {
    const Lanes particle = probe->particle;
    for (;;) {
        ColliderPlan facet;
        float clear_seconds;
        try_step(particle, step, attempt);
        const Finding finding = check_way(probe, attempt, &facet, &clear_seconds);
        if (finding == FOUND_NOTHING) return;
        const bool acts_at_once = finding == FOUND_CROSSING && clear_seconds == 0;
        const bool is_in_front = facet_height(&facet, probe->start) > -probe->margin;
        if ((acts_at_once || is_in_front) && rays_keep(probe, &facet)) continue;
        if (finding == FOUND_GRAZE) return;
        lanes_store(particle, COLUMN_CLEAR_SECONDS, clear_seconds);
        try_step(particle, (Step){step.first_age, clear_seconds}, attempt);
        return;
    }
}

static void finish_step(Lanes particle, int64_t tick, bool is_newborn) {
    const Moment end = {tick, 0};
    const Step step = step_until(particle, end, lanes_age(particle, end));
    Attempt attempt;
    if (step.seconds > 0) {
        const Probe probe = is_newborn ? begin_first_step(particle) : begin_later_step(particle);
        find_clear_step(&probe, step, &attempt);
    } else {
        if (!is_newborn) rays_begin(particle);
        try_step(particle, step, &attempt);
    }
    stepping_store(particle, end, step, &attempt.result, &attempt.log);
}

static void look_back(Lanes particle, Moment when, float age, float *motion, size_t stride) {
    const WideMotion then = motion_within_step(particle, when, age);
    wide3_store(motion, stride, then.position);
    wide3_store(motion + 3 * stride, stride, then.velocity);
}

const LevelSolver level_by_rays = {admit, finish_step, look_back};
