/* What the rows of list.h mean, and the types and tables that they expand to. */
#ifndef MOTE_PLAN_ATTRIBUTES_ATTRIBUTES_H
#define MOTE_PLAN_ATTRIBUTES_ATTRIBUTES_H

#include "plan/attributes/list.h"
#include "plan/attributes/values.h"

/* A form gives an attribute its type, the suffixes that it takes, and its number of columns. */
typedef enum AttributeForm {
    FORM_NUMBER,
    FORM_WHOLE_NUMBER,
    FORM_TRACK, /* a number with every suffix; its columns are its start and its end */
    FORM_VECTOR,
    FORM_COLOR,
    FORM_COLOR_TRACK /* a colour with suffixes: four columns for its start, four for its end */
} AttributeForm;

/* For each form, X(key, the field's type, columns). */
#define FORM_IS_NUMBER(X, key) X(key, RandomNumber, 1)
#define FORM_IS_WHOLE_NUMBER(X, key) X(key, RandomNumber, 1)
#define FORM_IS_TRACK(X, key) X(key, Track, 2)
#define FORM_IS_VECTOR(X, key) X(key, RandomTuple, 3)
#define FORM_IS_COLOR(X, key) X(key, RandomTuple, 4)
#define FORM_IS_COLOR_TRACK(X, key) X(key, ColorTrack, 8)
#define FORM_FIELD(key, Type, columns) Type key;
#define FORM_COLUMNS(key, Type, columns) (columns)

typedef enum AttributeClamp { CLAMP_NONE, CLAMP_FROM_0, CLAMP_0_TO_1 } AttributeClamp;

/* What an emitter has to do once an attribute can be other than 0. The faster passes skip the code
 * that is named here, so an attribute that is read there must have the need that turns them off. */
typedef enum AttributeNeed {
    NEEDS_STEPS = 1 << 0,    /* take its particles through motion_step at each tick */
    NEEDS_PUSH = 1 << 1,     /* step them, with the accelerations of add_thrust */
    NEEDS_DRIFT = 1 << 2,    /* step them, with the velocity of motion_drift */
    NEEDS_CENTRE = 1 << 3,   /* keep the centre and the axis that each was born about */
    NEEDS_EDGES = 1 << 4,    /* give each sprite its own edges, by edges_of_sprite */
    NEEDS_FULL_LOOK = 1 << 5 /* work out sizes and colours by look.h, not from a look table */
} AttributeNeed;

/* What a loop asks of an attribute, on a particle that lives for ever. */
typedef enum AttributeLoop {
    LOOP_ALWAYS,
    LOOP_WHOLE_TURNS,     /* it is in degrees a second, and must make whole turns in the loop */
    LOOP_WHOLE_FLIPBOOKS, /* it is in cells a second, and must play the sheet whole times */
    LOOP_NEVER            /* it takes the particle away for good, so it must be 0 */
} AttributeLoop;

typedef struct AttributeRule {
    AttributeForm form;
    uint32_t columns;
    size_t field;       /* its offset in Attributes */
    int slot, end_slot; /* the second is for `_end` and `_change` */
    uint32_t per_cycle; /* the PerCycleKey that makes a cycle's births share one draw, or 0 */
    AttributeClamp clamp;
    uint32_t needs; /* AttributeNeed bits */
    AttributeLoop loop;
    bool is_kept_for_thrust; /* it is only needed after birth if the launch changes over life */
    bool keeps_birth_value;  /* setting a parameter leaves it alone in living particles */
} AttributeRule;

/* NOLINTBEGIN(bugprone-macro-parentheses): these paste together names and lists of fields. */
#define EACH_ATTRIBUTE(X) EACH_KEPT_ATTRIBUTE(X) EACH_BIRTH_ATTRIBUTE(X)
#define AS_ATTRIBUTE(id, ...) ATTRIBUTE_##id,
#define AS_MOTION_TRACK(id) ATTRIBUTE_##id,
#define AS_ONE(...) +1
#define AS_FIELD(id, key, form, ...) FORM_IS_##form(FORM_FIELD, key)
#define AS_RULE(id, key, form, ...)                                                                \
    {FORM_##form, FORM_IS_##form(FORM_COLUMNS, key), offsetof(Attributes, key), __VA_ARGS__},
/* NOLINTEND(bugprone-macro-parentheses) */

/* The kept attributes come first. */
typedef enum Attribute { EACH_ATTRIBUTE(AS_ATTRIBUTE) ATTRIBUTE_COUNT } Attribute;
enum { KEPT_ATTRIBUTE_COUNT = 0 EACH_KEPT_ATTRIBUTE(AS_ONE) };
enum { MOTION_TRACK_COUNT = 0 EACH_MOTION_TRACK(AS_ONE) };

/* One emitter's attributes, in fields that are named after their keys. */
typedef struct Attributes {
    EACH_ATTRIBUTE(AS_FIELD)
} Attributes;

/* These tables are in the header so that a kernel's look-ups fold into constants. */
static const AttributeRule attribute_rules[ATTRIBUTE_COUNT] = {EACH_ATTRIBUTE(AS_RULE)};
static const Attribute streamed_attributes[] = {EACH_STREAMED_ATTRIBUTE(AS_ATTRIBUTE)};
static const Attribute motion_tracks[] = {EACH_MOTION_TRACK(AS_MOTION_TRACK)};

static inline bool attribute_is_tuple(Attribute attribute) {
    return attribute_rules[attribute].columns > 2;
}

/* An attribute's field, whose type its form gives. A Track may be read as the RandomNumber that it
 * starts with, and a ColorTrack as the RandomTuple. */
static inline const void *attribute_field(const Attributes *attributes, Attribute attribute) {
    return (const char *)attributes + attribute_rules[attribute].field;
}

/* An attribute that is one number, as a track. One that takes no suffixes has none. */
static inline Track attribute_as_track(const Attributes *attributes, Attribute attribute) {
    const void *field = attribute_field(attributes, attribute);
    return attribute_rules[attribute].form == FORM_TRACK
               ? *(const Track *)field
               : (Track){.start = *(const RandomNumber *)field};
}

#endif
