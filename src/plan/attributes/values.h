/* Questions about the model's random values, and single draws from them. */
#ifndef MOTE_PLAN_ATTRIBUTES_VALUES_H
#define MOTE_PLAN_ATTRIBUTES_VALUES_H

#include "base/geometry.h"
#include "effect/model.h"

/* Each value has a slot of its own among the draws of a particle or a cycle, and may use that one
 * and the next fifteen. A drawn column's is SLOT_STEP times its number. */
enum {
    SLOT_STEP = 16,
    SLOT_LIFE = -1 * SLOT_STEP,
    SLOT_POSITION = -2 * SLOT_STEP,
    SLOT_AXIS = -3 * SLOT_STEP,
    SLOT_SHAPE = -4 * SLOT_STEP,
    SLOT_RADIUS = -5 * SLOT_STEP,
    SLOT_INNER_RADIUS = -6 * SLOT_STEP,
    SLOT_RADIUS_END = -7 * SLOT_STEP,
    SLOT_ARC = -8 * SLOT_STEP,
    SLOT_ARC_START = -9 * SLOT_STEP,
    SLOT_LENGTH = -10 * SLOT_STEP,
    SLOT_BOX_SIZE = -11 * SLOT_STEP,
    SLOT_SHAPE_SCALE = -12 * SLOT_STEP,
    SLOT_DIRECTION = -13 * SLOT_STEP,
    SLOT_SPREAD = -14 * SLOT_STEP,
    SLOT_CONE = -15 * SLOT_STEP,
    SLOT_VELOCITY = -16 * SLOT_STEP,
    SLOT_INHERIT = -17 * SLOT_STEP,
    SLOT_NORMAL = -18 * SLOT_STEP,
    SLOT_TUMBLE_AXIS = -19 * SLOT_STEP,
    SLOT_RATE = -20 * SLOT_STEP,
    SLOT_RATE_PER_DISTANCE = -21 * SLOT_STEP,
    SLOT_DELAY = -22 * SLOT_STEP,
    SLOT_DURATION = -23 * SLOT_STEP,
    SLOT_LOOP_GAP = -24 * SLOT_STEP,
    SLOT_MIRROR = -25 * SLOT_STEP,
    SLOT_BURST = -26 * SLOT_STEP /* and downwards, one for each burst */
};

static inline bool number_varies(const RandomNumber *number) {
    return number->count > 0 && number->least != number->most;
}
static inline bool number_is_zero(const RandomNumber *number) {
    return number->count == 0 || (number->least == 0 && number->most == 0);
}
static inline double number_magnitude(const RandomNumber *number) {
    return number->count > 0 ? larger(-number->least, number->most) : 0;
}
static inline bool track_has_end(const Track *source) {
    return source->end.count > 0 || source->change.count > 0;
}
static inline bool track_is_animated(const Track *source) {
    return track_has_end(source) || source->over_life;
}

static inline bool track_is_zero(const Track *source) {
    return number_is_zero(&source->start) && number_is_zero(&source->end) &&
           number_is_zero(&source->change);
}

bool component_varies(const RandomTuple *tuple, uint32_t component);
bool tuple_varies(const RandomTuple *tuple);

/* No draw of the vector is longer than this. */
double tuple_magnitude(const RandomTuple *tuple);

/* The middle of the first alternative, to stand for all of them. */
Vector tuple_typical(const RandomTuple *tuple);

/* An absent value draws 0. */
double number_draw(const RandomNumber *number, uint32_t key, int slot);
double component_draw(const RandomTuple *tuple, uint32_t component, uint32_t key, int slot);

/* Each whole number of a range is as likely as any other, its ends included. */
double whole_number_draw(const RandomNumber *number, uint32_t key, int slot);

#endif
