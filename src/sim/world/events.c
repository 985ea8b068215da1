#include "sim/world/events.h"

#include <string.h>

static mote_event *event_at(const Events *events, size_t index) {
    return (mote_event *)events->waiting.items + index;
}

static void ripen(Events *events, double now) {
    while (events->ripe < events->waiting.count && event_at(events, events->ripe)->time <= now)
        events->ripe++;
}

static void drop_taken(Events *events) {
    if (events->taken == 0) return;
    events->waiting.count -= events->taken;
    events->ripe -= events->taken;
    memmove(event_at(events, 0), event_at(events, events->taken),
            events->waiting.count * sizeof(mote_event));
    events->taken = 0;
}

size_t events_reserve(Events *events, size_t wanted, const mote_allocator *allocator,
                      bool *is_out_of_memory) {
    Array *waiting = &events->waiting;
    drop_taken(events);
    const size_t room = MOTE_MAX_EVENTS - waiting->count;
    size_t count = wanted < room ? wanted : room;
    if (!array_reserve(waiting, allocator, waiting->count + count, sizeof(mote_event))) {
        *is_out_of_memory = true;
        count = waiting->capacity - waiting->count;
    }
    events->lost += wanted - count;
    return count;
}

void events_add(Events *events, const mote_event *event) {
    *event_at(events, events->waiting.count++) = *event;
}

const mote_event *events_ripe(Events *events, double now, size_t *count) {
    ripen(events, now);
    *count = events->ripe - events->taken;
    return *count > 0 ? event_at(events, events->taken) : NULL;
}

size_t events_take(Events *events, double now, mote_event *to, size_t capacity) {
    size_t count;
    const mote_event *ripe = events_ripe(events, now, &count);
    if (count > capacity) count = capacity;
    if (count > 0) memcpy(to, ripe, count * sizeof *to);
    events->taken += count;
    return count;
}

bool events_are_ahead(const Events *events, double now) {
    const size_t count = events->waiting.count;
    return count > events->ripe && event_at(events, count - 1)->time > now;
}

void events_rewind(Events *events, double now) {
    ripen(events, now);
    events->waiting.count = events->ripe;
    events->is_catching_up = false;
}

void events_pass_over(Events *events, double now, double goal) {
    ripen(events, now);
    size_t end = events->ripe;
    while (end < events->waiting.count && event_at(events, end)->time <= goal) end++;
    if (events->is_catching_up || end == events->ripe) return;
    memmove(event_at(events, events->ripe), event_at(events, end),
            (events->waiting.count - end) * sizeof(mote_event));
    events->waiting.count -= end - events->ripe;
}

void events_forget(Events *events) {
    events->taken = events->ripe;
}

void events_release(Events *events, const mote_allocator *allocator) {
    array_release(&events->waiting, allocator);
    array_release(&events->notes, allocator);
}
