#include "sim/time/handover.h"

static void copy_choices(Simulation *to, const Simulation *from) {
    to->events.usual_kinds = from->events.usual_kinds;
    if (from->scenery.edition == 0 && !from->events.is_listening && !from->events.usual_kinds)
        return;
    for (Emitter *emitter = to->emitters; emitter < to->emitters + to->emitter_count; emitter++) {
        const uint32_t old = simulation_find_emitter(from, emitter->plan->name);
        const bool is_new = old == MODEL_NONE;
        emitter->meeting = is_new ? from->scenery.usual_meeting : from->emitters[old].meeting;
        emitter->event_kinds = is_new ? from->events.usual_kinds : from->emitters[old].event_kinds;
        to->events.is_listening |= emitter->event_kinds != 0;
    }
}

static bool copy_scenery(Simulation *to, const Simulation *from) {
    const Array *colliders = &from->scenery.colliders;
    to->scenery = from->scenery;
    to->scenery.colliders = (Array){0};
    return scenery_set_colliders(&to->scenery, colliders->items, colliders->count,
                                 &to->tick.allocator);
}

/* Those that are not yet ripe are left to the replay. */
static bool copy_events(Simulation *to, Simulation *from) {
    size_t count;
    const mote_event *ripe = events_ripe(&from->events, from->time, &count);
    bool is_out_of_memory = false;
    to->events.lost = from->events.lost;
    events_reserve(&to->events, count, &to->tick.allocator, &is_out_of_memory);
    for (size_t i = 0; i < count && !is_out_of_memory; i++) {
        mote_event event = ripe[i];
        event.emitter = simulation_find_emitter(to, from->emitters[event.emitter].plan->name);
        if (event.emitter != MODEL_NONE) events_add(&to->events, &event);
        to->events.lost += event.emitter == MODEL_NONE;
    }
    to->events.ripe = to->events.waiting.count;
    return !is_out_of_memory;
}

mote_status handover_world(Simulation *to, Simulation *from) {
    copy_choices(to, from);
    return copy_scenery(to, from) && copy_events(to, from) ? MOTE_OK : MOTE_ERROR_MEMORY;
}
