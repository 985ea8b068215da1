/* The events that wait for the host, earliest first. witness.h adds them.
 *
 * An instance runs ahead to the end of a tick, so the last of them may lie in its future. The
 * others are *ripe*. In this file `now` is mote_time. */
#ifndef MOTE_SIM_WORLD_EVENTS_H
#define MOTE_SIM_WORLD_EVENTS_H

#include "base/memory.h"

/* It starts zeroed. */
typedef struct Events {
    bool is_listening;    /* some emitter has `event_kinds` */
    bool is_catching_up;  /* the seek under way is a long advance that has not had to replay */
    unsigned usual_kinds; /* for an emitter that a swap brings */
    Array waiting;        /* mote_event */
    size_t taken, ripe;   /* how many of those the host has had, and how many it may have */
    uint64_t lost;
    Array notes; /* the witness's scratch */
} Events;

/* Makes room for up to `wanted` more, under MOTE_MAX_EVENTS, and returns for how many. The rest
 * count as lost. If there is no memory it also sets `*is_out_of_memory`. */
size_t events_reserve(Events *events, size_t wanted, const mote_allocator *allocator,
                      bool *is_out_of_memory);

/* Adds one for which there is room. It must be no earlier than the last. */
void events_add(Events *events, const mote_event *event);

/* The ripe ones that the host has yet to take. They last until the list next changes. */
const mote_event *events_ripe(Events *events, double now, size_t *count);

/* Moves up to `capacity` ripe ones to the host, and returns how many. */
size_t events_take(Events *events, double now, mote_event *to, size_t capacity);

bool events_are_ahead(const Events *events, double now);

/* Forgets the future, which a replay is about to work out afresh. */
void events_rewind(Events *events, double now);

/* Forgets those that a seek from `now` to `goal` passes over, unless it is catching up. */
void events_pass_over(Events *events, double now, double goal);

/* Forgets the ripe ones, once a seek or a restart that the host has asked for has begun. */
void events_forget(Events *events);

void events_release(Events *events, const mote_allocator *allocator);

#endif
