/* Questions about the language's random values, and single samples of them. */
#ifndef MOTE_PLAN_ATTRIBUTES_VALUES_H
#define MOTE_PLAN_ATTRIBUTES_VALUES_H

#include "base/geometry.h"
#include "effect/model.h"

/* A random number is a hash of a key and an index. A slot is sixteen indices, from this one on: a
 * value takes one to choose among its alternatives, and the next to pick within a range. */
static inline uint32_t slot_index(int slot) {
    return (uint32_t)slot * 16;
}

/* Where a component of a tuple's alternative begins. */
static inline uint32_t component_index(const TupleOption *option, uint32_t component,
                                       uint32_t index) {
    return option->together ? index : index + 2 + 2 * component;
}

static inline bool number_varies(const RandomNumber *number) {
    return number->count > 0 && number->least != number->most;
}
static inline bool number_is_zero(const RandomNumber *number) {
    return number->count == 0 || (number->least == 0 && number->most == 0);
}
static inline double number_magnitude(const RandomNumber *number) {
    return number->count > 0 ? larger(-number->least, number->most) : 0;
}
static inline bool track_has_end(const Track *track) {
    return track->end.count > 0 || track->change.count > 0;
}
static inline bool track_is_animated(const Track *track) {
    return track_has_end(track) || track->over_life;
}

bool component_varies(const RandomTuple *tuple, uint32_t component);
bool tuple_varies(const RandomTuple *tuple);

/* No sample of the vector is longer than this. */
double tuple_magnitude(const RandomTuple *tuple);

/* `index` comes from slot_index. An absent value gives 0. */
double number_sample(const RandomNumber *number, uint32_t key, uint32_t index);
double component_sample(const RandomTuple *tuple, uint32_t component, uint32_t key, uint32_t index);

/* Each whole number of a range is as likely as any other, its ends included. */
double whole_number_sample(const RandomNumber *number, uint32_t key, uint32_t index);

#endif
