/* The calls of mote.h that move an instance through time and space. Each input is latched at the
 * next tick, except before time has moved, when the instance simply starts again with it. */
#include "base/limits.h"
#include "sim/instance.h"
#include "sim/motion/riding.h"
#include "sim/motion/scaling.h"
#include "sim/time/seek.h"
#include "sim/time/stop.h"

#define SMALLEST_SCALE 1e-9

/* ---- Time ---- */

mote_status mote_seek_begin(mote_instance *instance, double time) {
    if (!instance || !(time >= 0 && time <= LIMIT_NUMBER)) return MOTE_ERROR_ARGUMENT;
    Host *host = &instance->simulation.host;
    const mote_status status = seek_begin(&instance->simulation, time, !host->has_meddled);
    if (status != MOTE_OK) return status;
    host->bursts.count = 0;
    events_forget(&instance->simulation.events);
    host->has_started |= time > 0;
    return MOTE_OK;
}

mote_status mote_seek_continue(mote_instance *instance, double work, double *progress) {
    if (!instance || !(work > 0)) return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    const mote_status status = seek_continue(simulation, work);
    const double done = (double)(simulation->tick.number - simulation->seek_start),
                 whole = (double)(simulation->shown.tick - simulation->seek_start);
    if (progress) *progress = simulation->is_seeking ? done / whole : 1;
    return status;
}

mote_status mote_seek(mote_instance *instance, double time) {
    const mote_status status = mote_seek_begin(instance, time);
    return status == MOTE_OK ? seek_continue(&instance->simulation, INFINITY) : status;
}

/* Among a game's many instances, each is out of the cache by its next turn. */
static void fetch_instance(const mote_instance *instance) {
    const DrawBuffers *buffers = &instance->buffers;
    const Emitter *emitter = instance->simulation.emitters;
    memory_fetch(instance, offsetof(mote_instance, simulation.host.world) + CACHE_LINE_BYTES);
    memory_fetch(emitter, offsetof(Emitter, deaths));
    memory_fetch(buffers->emitters, offsetof(EmitterBuffers, quads));
    __builtin_prefetch(emitter->pool.blocks.items);
    if (buffers->batches.items) memory_fetch(buffers->batches.items, sizeof(mote_batch));
    __builtin_prefetch(buffers->parts.items);
}

mote_status mote_advance(mote_instance *instance, double seconds) {
    if (!instance || !(seconds >= 0 && instance->simulation.time + seconds <= LIMIT_NUMBER))
        return MOTE_ERROR_ARGUMENT;
    fetch_instance(instance);
    return seek_advance(&instance->simulation, seconds);
}

/* ---- Placement and steering ---- */

mote_placement mote_placement_defaults(void) {
    return (mote_placement){.scale = 1};
}

static bool is_in_range(mote_vector v) {
    return fabsf(v.x) <= LIMIT_NUMBER && fabsf(v.y) <= LIMIT_NUMBER && fabsf(v.z) <= LIMIT_NUMBER;
}

static bool is_same(mote_vector a, mote_vector b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool is_placement(const mote_placement *placement) {
    return placement && is_in_range(placement->position) && is_in_range(placement->rotation) &&
           placement->scale >= SMALLEST_SCALE && placement->scale <= LIMIT_NUMBER;
}

static mote_status note_change(Simulation *simulation) {
    Host *host = &simulation->host;
    host->needs_latch = host->has_meddled = true;
    return host->has_started ? MOTE_OK : seek_replay(simulation, 0);
}

/* False if out of memory. */
static bool leave_behind(Simulation *simulation, double scale) {
    Emitter *emitters = simulation->emitters;
    const uint32_t count = simulation->emitter_count;
    const Moment latest =
        simulation->is_seeking ? (Moment){simulation->tick.number, 0} : simulation->shown;
    if (!scaling_make_room(emitters, count, &simulation->tick.allocator)) return false;
    scaling_leave_behind(&simulation->host, emitters, count, latest, scale);
    if (simulation->plan->has_riders) riding_move_all(simulation->plan, emitters, latest);
    return true;
}

static mote_status place(mote_instance *instance, const mote_placement *placement, bool at_once) {
    if (!instance || !is_placement(placement)) return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    Host *host = &simulation->host;
    const bool only_shifts = is_same(placement->rotation, host->placement.rotation) &&
                             placement->scale == host->placement.scale;
    const bool stays = only_shifts && is_same(placement->position, host->placement.position);
    if (stays && (!at_once || pose_equal(&host->after, &host->goal))) return MOTE_OK;
    const bool scales_in_place = host->scaling == MOTE_SCALING_IN_PLACE && host->has_started &&
                                 placement->scale != host->placement.scale;
    if (scales_in_place && !leave_behind(simulation, placement->scale)) return MOTE_ERROR_MEMORY;
    host->placement = *placement;
    if (!host->has_started && only_shifts && simulation->scenery.edition == 0) {
        host_set_world(host, vector_of_public(placement->position), host->world.scale);
        return MOTE_OK;
    }
    host_set_goal(host);
    if (at_once) host_teleport(host, simulation->emitters, simulation->emitter_count);
    return note_change(simulation);
}

mote_status mote_move(mote_instance *instance, const mote_placement *placement) {
    return place(instance, placement, false);
}

mote_status mote_teleport(mote_instance *instance, const mote_placement *placement) {
    return place(instance, placement, true);
}

mote_status mote_set_scaling(mote_instance *instance, mote_scaling scaling) {
    if (!instance || (unsigned)scaling > MOTE_SCALING_IN_PLACE) return MOTE_ERROR_ARGUMENT;
    instance->simulation.host.scaling = scaling;
    return MOTE_OK;
}

mote_status mote_steer(mote_instance *instance, mote_vector velocity, mote_vector gravity) {
    if (!instance || !is_in_range(velocity) || !is_in_range(gravity)) return MOTE_ERROR_ARGUMENT;
    Host *host = &instance->simulation.host;
    if (is_same(velocity, host->steer_velocity) && is_same(gravity, host->steer_gravity))
        return MOTE_OK;
    host->steer_velocity = velocity;
    host->steer_gravity = gravity;
    return note_change(&instance->simulation);
}

/* ---- Births ---- */

mote_status mote_set_density(mote_instance *instance, float density) {
    if (!instance || !(density >= 0 && density <= 1)) return MOTE_ERROR_ARGUMENT;
    if (density == instance->simulation.host.density) return MOTE_OK;
    instance->simulation.host.density = density;
    return note_change(&instance->simulation);
}

mote_status mote_set_emitting(mote_instance *instance, bool emitting) {
    if (!instance) return MOTE_ERROR_ARGUMENT;
    Host *host = &instance->simulation.host;
    if (emitting == host->is_emitting || host->is_stopped) return MOTE_OK;
    if (!emitting) stop_emitting(&instance->simulation);
    host->is_emitting = emitting;
    return note_change(&instance->simulation);
}

mote_status mote_burst(mote_instance *instance, const char *emitter, uint32_t count) {
    if (!instance || !emitter) return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    Host *host = &simulation->host;
    const uint32_t index = simulation_find_emitter(simulation, emitter);
    if (index == MODEL_NONE || simulation->emitters[index].plan->family.rides)
        return MOTE_ERROR_ARGUMENT;
    if (host->is_stopped) return MOTE_OK;
    HostBurst *burst = array_push(&host->bursts, &simulation->tick.allocator, sizeof *burst);
    if (!burst) return MOTE_ERROR_MEMORY;
    *burst = (HostBurst){index, count, host->bursts_fired++, host->goal};
    host->has_meddled = host->has_started = true;
    return MOTE_OK;
}

/* ---- Stopping and starting again ---- */

static mote_status stop(mote_instance *instance, double fade_seconds, double longest) {
    if (!instance || !(fade_seconds >= 0 && fade_seconds <= LIMIT_NUMBER))
        return MOTE_ERROR_ARGUMENT;
    stop_begin(&instance->simulation, fade_seconds, longest);
    return MOTE_OK;
}

mote_status mote_stop(mote_instance *instance, double fade_seconds) {
    return stop(instance, fade_seconds, larger(fade_seconds, MOTE_STOP_SECONDS));
}

mote_status mote_stop_within(mote_instance *instance, double seconds) {
    return stop(instance, seconds, seconds);
}

mote_status mote_restart(mote_instance *instance, uint64_t seed, const mote_placement *placement) {
    if (!instance || (placement && !is_placement(placement))) return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    const mote_placement chosen = placement ? *placement : simulation->host.placement;
    if (simulation->plan->loop_ticks > 0 && seed != simulation->settings.seed)
        return instance_remake(instance, seed, &chosen);
    return seek_restart(simulation, seed, &chosen);
}
