/* The calls of mote.h that ask about an instance at the moment that it shows. */
#include "base/limits.h"
#include "plan/forecast.h"
#include "sim/instance.h"
#include "sim/kernels/kernels.h"
#include "sim/kernels/look.h"
#include "sim/motion/view.h"
#include "sim/time/stop.h"

double mote_time(const mote_instance *instance) {
    return instance ? instance->simulation.time : 0;
}

mote_status mote_set_profiler(mote_instance *instance, void (*turn)(void *user, size_t emitter),
                              void *user) {
    if (!instance) return MOTE_ERROR_ARGUMENT;
    instance->simulation.profiler = turn;
    instance->simulation.profiler_user = user;
    return MOTE_OK;
}

const mote_settings *mote_instance_settings(const mote_instance *instance) {
    return instance ? &instance->simulation.settings : NULL;
}

const char *mote_instance_simd(const mote_instance *instance) {
    return instance ? simd_name(instance->simulation.simd) : NULL;
}

/* ---- Counts ---- */

static uint64_t count_particles(const Simulation *simulation, const Emitter *emitter, bool trails) {
    uint64_t count = 0;
    for (size_t i = 0; i < emitter->pool.blocks.count; i++) {
        count += simulation->tick.kernels->count(emitter, pool_block(&emitter->pool, i),
                                                 simulation->shown, trails);
    }
    return count;
}

mote_counts mote_count(const mote_instance *instance, size_t index) {
    mote_counts total = {0};
    if (!instance) return total;
    const Simulation *simulation = &instance->simulation;
    const bool wants_all = index == MOTE_ALL_EMITTERS;
    for (size_t i = wants_all ? 0 : index; i <= index && i < simulation->emitter_count; i++) {
        const Emitter *emitter = &simulation->emitters[i];
        if (simulation_shows(simulation, emitter))
            total.live += count_particles(simulation, emitter, false);
        total.dropped += emitter->dropped;
        total.over_limit += emitter->over_limit;
    }
    return total;
}

static bool has_births_to_come(const Simulation *simulation, const Emitter *emitter) {
    if (plan_has_parent(emitter->plan)) return emitter->private_cycles.count > 0;
    if (!simulation->host.is_emitting) return false;
    const double time = emitter_time(emitter, (Moment){simulation->tick.number, 0}) + CLOCK_SLACK;
    return emitter->tape.mode == TAPE_PLAYING || emitter->respawns.count > 0 ||
           cycle_has_more(&emitter->cycle, &emitter->plan->timing, time);
}

bool mote_finished(const mote_instance *instance) {
    if (!instance) return false;
    const Simulation *simulation = &instance->simulation;
    if (simulation->is_seeking || simulation->host.bursts.count > 0) return false;
    if (events_are_ahead(&simulation->events, simulation->time)) return false;
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        if (has_births_to_come(simulation, &simulation->emitters[i])) return false;
    }
    for (uint32_t i = 0; i < simulation->emitter_count; i++) {
        if (count_particles(simulation, &simulation->emitters[i], true) > 0) return false;
    }
    return true;
}

/* ---- Particles ---- */

/* Adding 0 turns -0 into 0. */
static mote_vector finite_vector(Wide3 v) {
    v = wide3_clamp(v, 1e38F);
    return (mote_vector){v.x + 0.0F, v.y + 0.0F, v.z + 0.0F};
}

static mote_particle describe(const EmitterView *view, Lanes particle, float age, size_t emitter) {
    const float share = lanes_life_share(particle, age);
    const WideMotion now = motion_at(particle, view->when, age);
    const WideColor color = look_color(particle, share);
    return (mote_particle){.emitter = emitter,
                           .id = particle_id(particle),
                           .age = age + 0.0F,
                           .life = lanes_load(particle, COLUMN_LIFE),
                           .position =
                               finite_vector(view_position(view, particle, now.position, share)),
                           .velocity = finite_vector(view_velocity(view, particle, now, share)),
                           .size = look_size(particle, share) * view->to_world.scale,
                           .rotation = look_rotation(particle, view->when, age, share) + 0.0F,
                           .color = {color.red, color.green, color.blue, color.alpha},
                           .frame = (unsigned)look_frame(particle, age)};
}

/* As batch/fading.c shows it. */
static void fade_particle(mote_particle *particle, const LookPlan *look, float strength) {
    *(look->blend == MOTE_BLEND_OPAQUE ? &particle->size : &particle->color.alpha) *= strength;
}

typedef void ParticleVisitor(void *user, const mote_particle *particle);

/* Visits the first `most` of an emitter's live particles. */
static void visit_particles(const Simulation *simulation, size_t index, size_t most,
                            ParticleVisitor *visit, void *user) {
    const Emitter *emitter = &simulation->emitters[index];
    if (!simulation_shows(simulation, emitter)) return;
    const float strength = stop_strength(simulation, emitter);
    EmitterView view;
    view_open(&view, &simulation->host, emitter, simulation->shown, &view_from_the_front);
    for (uint32_t block = 0; block < emitter->pool.blocks.count; block++) {
        for (uint32_t lane = 0; lane < pool_block(&emitter->pool, block)->count; lane++) {
            const Lanes particle = lanes_at_index(emitter, (ParticleIndex){block, lane});
            const float age = lanes_age(particle, view.when);
            if (!lanes_are_alive(particle, view.when, age)) continue;
            if (most-- == 0) return;
            mote_particle described = describe(&view, particle, age, index);
            fade_particle(&described, &emitter->plan->look, strength);
            visit(user, &described);
        }
    }
}

mote_status mote_each_particle(const mote_instance *instance, ParticleVisitor *visit, void *user) {
    if (!instance || !visit) return MOTE_ERROR_ARGUMENT;
    for (size_t i = 0; i < instance->simulation.emitter_count; i++)
        visit_particles(&instance->simulation, i, SIZE_MAX, visit, user);
    return MOTE_OK;
}

typedef struct ParticleList {
    mote_particle *particles;
    size_t count;
} ParticleList;

static void add_particle(void *user, const mote_particle *particle) {
    ParticleList *list = user;
    list->particles[list->count++] = *particle;
}

/* Returns how many it wrote. */
static size_t list_particles(const Simulation *simulation, size_t emitter, mote_particle *particles,
                             size_t capacity) {
    ParticleList list = {particles, 0};
    for (size_t i = 0; particles && list.count < capacity && i < simulation->emitter_count; i++) {
        if (emitter == i || emitter == MOTE_ALL_EMITTERS)
            visit_particles(simulation, i, capacity - list.count, add_particle, &list);
    }
    return list.count;
}

size_t mote_list_particles(const mote_instance *instance, size_t emitter, mote_particle *particles,
                           size_t capacity) {
    if (instance) list_particles(&instance->simulation, emitter, particles, capacity);
    return (size_t)mote_count(instance, emitter).live;
}

bool mote_first_particle(const mote_instance *instance, size_t emitter, mote_particle *particle) {
    return instance && list_particles(&instance->simulation, emitter, particle, 1) > 0;
}

/* ---- When an emitter is active, for a timeline ---- */

/* Cycles of random length are found one by one, and a timeline is drawn each frame. */
#define MOST_SKIPPED_CYCLES 1e6

typedef struct SpanList {
    mote_span *spans;
    size_t count, capacity;
    double from, to;
    double shift; /* from the times that add_span is given to the instance's */
    bool is_forecast;
} SpanList;

static void add_span(SpanList *list, double from, double to, bool is_burst) {
    const mote_span span = {from + list->shift, smaller(to + list->shift, LIMIT_NUMBER), is_burst,
                            list->is_forecast};
    if (list->count < list->capacity && span.to >= list->from && span.from <= list->to)
        list->spans[list->count++] = span;
}

static void add_cycles(SpanList *list, const Emitter *emitter) {
    const CycleRules rules = emitter_cycle_rules(emitter);
    const TimingPlan *timing = rules.timing;
    const bool flows = timing->flows || emitter->plan->forecast.is_respawned;
    const double from = list->from - list->shift;
    Cycle cycle = emitter->cycle.start < from ? emitter->cycle : cycle_first(&rules, 0);
    if (forecast_cycles_passed(timing, from - cycle.start) > MOST_SKIPPED_CYCLES) return;
    cycle_seek(&cycle, &rules, from);
    /* A cycle that touches the times adds a span, unless it has nothing to show at all. */
    for (size_t left = list->capacity + 2; left > 0 && cycle.start + list->shift <= list->to;
         left--, cycle_next(&cycle, &rules)) {
        if (flows) add_span(list, cycle.start, cycle.start + cycle.duration, false);
        for (uint32_t i = 0; i < timing->burst_count; i++) {
            const ModelBurst *burst = &timing->bursts[i];
            if (burst->time <= cycle.duration && burst->count.most > 0)
                add_span(list, cycle.start + burst->time, cycle.start + burst->time, true);
        }
        if (isinf(cycle.next_start)) break;
    }
}

double mote_thinning(const mote_instance *instance, size_t emitter) {
    if (!instance || emitter >= instance->simulation.emitter_count) return 0;
    const Emitter *asked = &instance->simulation.emitters[emitter];
    return asked->plan->stands_for / (asked->density.is_thinned ? asked->density.in_all : 1);
}

size_t mote_spans(const mote_instance *instance, size_t index, double from, double to,
                  mote_span *spans, size_t capacity) {
    if (!instance || index >= instance->simulation.emitter_count || !spans ||
        !(fabs(from) <= LIMIT_NUMBER && from <= to))
        return 0;
    const Emitter *emitter = &instance->simulation.emitters[index];
    const EmitterPlan *plan = emitter->plan;
    SpanList list = {
        spans, 0, capacity, from, to, -instance->simulation.plan->prewarm, plan_has_parent(plan)};
    if (plan_has_parent(plan)) {
        add_span(&list, plan->forecast.first_birth, plan->forecast.last_birth, false);
    } else {
        list.shift += plan->scope->start;
        add_cycles(&list, emitter);
    }
    return list.count;
}
