/* The calls of mote.h that give an instance the host's world, and give the host its events. */
#include "sim/instance.h"
#include "sim/time/seek.h"

/* The emitters from `first` up to `end`. */
typedef struct EmitterRange {
    Emitter *first, *end;
} EmitterRange;

static bool find_emitters(mote_instance *instance, size_t index, EmitterRange *range) {
    if (!instance) return false;
    Emitter *emitters = instance->simulation.emitters;
    const size_t count = instance->simulation.emitter_count;
    if (index != MOTE_ALL_EMITTERS && index >= count) return false;
    *range = index == MOTE_ALL_EMITTERS ? (EmitterRange){emitters, emitters + count}
                                        : (EmitterRange){emitters + index, emitters + index + 1};
    return true;
}

/* ---- The world ---- */

/* Before time has moved, the instance starts again, so that its prewarm meets the world too. */
static mote_status note_new_scenery(Simulation *simulation) {
    simulation->scenery.edition++;
    simulation->host.has_meddled = true;
    return simulation->host.has_started ? MOTE_OK : seek_replay(simulation, 0);
}

mote_status mote_set_colliders(mote_instance *instance, const mote_collider *colliders,
                               size_t count) {
    if (!instance || (count > 0 && !colliders) || count > MOTE_MAX_COLLIDERS)
        return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    if (scenery_has_colliders(&simulation->scenery, colliders, count)) return MOTE_OK;
    for (size_t i = 0; i < count; i++) {
        if (!scenery_allows_collider(&colliders[i])) return MOTE_ERROR_ARGUMENT;
    }
    if (!scenery_set_colliders(&simulation->scenery, colliders, count, &simulation->tick.allocator))
        return MOTE_ERROR_MEMORY;
    return note_new_scenery(simulation);
}

mote_status mote_set_ray_caster(mote_instance *instance, mote_ray_caster *cast, void *user) {
    if (!instance) return MOTE_ERROR_ARGUMENT;
    Level *level = &instance->simulation.scenery.level;
    if (cast == level->cast && user == level->user) return MOTE_OK;
    *level = (Level){cast, user};
    return note_new_scenery(&instance->simulation);
}

mote_status mote_set_file_colliders(mote_instance *instance, bool are_solid) {
    if (!instance) return MOTE_ERROR_ARGUMENT;
    Scenery *scenery = &instance->simulation.scenery;
    if (scenery->replaces_file != are_solid) return MOTE_OK;
    scenery->replaces_file = !are_solid;
    return note_new_scenery(&instance->simulation);
}

mote_status mote_set_meeting(mote_instance *instance, size_t emitter, mote_meeting meeting) {
    EmitterRange range;
    if (!find_emitters(instance, emitter, &range) || (unsigned)meeting > MOTE_MEET_AND_DIE)
        return MOTE_ERROR_ARGUMENT;
    Scenery *scenery = &instance->simulation.scenery;
    bool changes = emitter == MOTE_ALL_EMITTERS && meeting != scenery->usual_meeting;
    if (changes) scenery->usual_meeting = meeting;
    for (Emitter *next = range.first; next < range.end; next++) {
        changes |= next->meeting != meeting;
        next->meeting = meeting;
    }
    return changes ? note_new_scenery(&instance->simulation) : MOTE_OK;
}

/* ---- Events ---- */

mote_status mote_listen(mote_instance *instance, size_t emitter, unsigned kinds) {
    EmitterRange range;
    if (!find_emitters(instance, emitter, &range) ||
        kinds > (MOTE_EVENT_COLLISION | MOTE_EVENT_DEATH))
        return MOTE_ERROR_ARGUMENT;
    Simulation *simulation = &instance->simulation;
    Events *events = &simulation->events;
    for (Emitter *next = range.first; next < range.end; next++) next->event_kinds = kinds;
    if (emitter == MOTE_ALL_EMITTERS) events->usual_kinds = kinds;
    events->is_listening = false;
    for (uint32_t i = 0; i < simulation->emitter_count; i++)
        events->is_listening |= simulation->emitters[i].event_kinds != 0;
    return MOTE_OK;
}

size_t mote_take_events(mote_instance *instance, mote_event *events, size_t capacity,
                        uint64_t *lost) {
    if (lost) *lost = 0;
    if (!instance || (capacity > 0 && !events)) return 0;
    Simulation *simulation = &instance->simulation;
    if (lost) {
        *lost = simulation->events.lost;
        simulation->events.lost = 0;
    }
    return events_take(&simulation->events, simulation->time, events, capacity);
}
