/* What a particle consists of, and which of that an emitter has to store.
 *
 * Every attribute is a column of floats. A column whose value is the same for all of an emitter's
 * particles takes no room: the layout holds the one value. */
#ifndef MOTE_PLAN_ATTRIBUTES_COLUMNS_H
#define MOTE_PLAN_ATTRIBUTES_COLUMNS_H

#include "effect/model.h"

/* A vector takes three columns, a colour four. A track takes two: its start, then its end. */
typedef enum Column {
    COLUMN_ID_LOW, /* these four hold integers' bits */
    COLUMN_ID_HIGH,
    COLUMN_BORN,   /* the low half of the tick */
    COLUMN_STRAND, /* which ribbon it belongs to, with `connect` */
    COLUMN_LEAD,   /* how many ticks before that tick it was born */
    COLUMN_LIFE,   /* STILLBORN for one that never lives */
    COLUMN_DEATH,  /* the age at which it dies; if not stored, its life */

    /* Where a death causes births: its lead in its tick, or -1 until then. A view goes by this
     * rather than by a rounded age, so that the dead leave exactly as their successors come. */
    COLUMN_DEATH_LEAD,

    /* Motion starts from the anchor: the birth, or the emitter's anchor tick if that is later. */
    COLUMN_POSITION,
    COLUMN_VELOCITY = COLUMN_POSITION + 3,

    /* Stepped emitters anchor at every tick, and keep what the latest step found. */
    COLUMN_END_POSITION = COLUMN_VELOCITY + 3,
    COLUMN_END_VELOCITY = COLUMN_END_POSITION + 3,
    COLUMN_PUSH = COLUMN_END_VELOCITY + 3, /* acceleration other than gravity and drag */
    COLUMN_CONTACT = COLUMN_PUSH + 3,      /* a ContactKind */
    COLUMN_TURNED,                         /* degrees, where spin is stepped */

    /* Worked out at birth. */
    COLUMN_CENTRE,
    COLUMN_AXIS = COLUMN_CENTRE + 3,
    COLUMN_HEADING = COLUMN_AXIS + 3,
    COLUMN_NORMAL = COLUMN_HEADING + 3,
    COLUMN_TUMBLE_AXIS = COLUMN_NORMAL + 3,

    /* Drawn at birth, each by its row of column_rules. */
    COLUMN_FIRST_DRAWN = COLUMN_TUMBLE_AXIS + 3,
    COLUMN_GRAVITY = COLUMN_FIRST_DRAWN,
    COLUMN_WIND = COLUMN_GRAVITY + 3,
    COLUMN_DRAG = COLUMN_WIND + 3,
    COLUMN_SPEED = COLUMN_DRAG + 2,
    COLUMN_ANGLE = COLUMN_SPEED + 2,
    COLUMN_ORBIT = COLUMN_ANGLE + 2,
    COLUMN_DRIFT = COLUMN_ORBIT + 2, /* three tracks */
    COLUMN_RADIAL = COLUMN_DRIFT + 6,
    COLUMN_TANGENTIAL,
    COLUMN_SIZE,
    COLUMN_ASPECT = COLUMN_SIZE + 2,
    COLUMN_HEIGHT = COLUMN_ASPECT + 2,
    COLUMN_ROTATION = COLUMN_HEIGHT + 2,
    COLUMN_SPIN = COLUMN_ROTATION + 2,
    COLUMN_ALPHA = COLUMN_SPIN + 2,
    COLUMN_INTENSITY = COLUMN_ALPHA + 2,
    COLUMN_COLOR = COLUMN_INTENSITY + 2,
    COLUMN_COLOR_END = COLUMN_COLOR + 4,
    COLUMN_PIVOT = COLUMN_COLOR_END + 4, /* x and y */
    COLUMN_TUMBLE = COLUMN_PIVOT + 2,
    COLUMN_STRETCH,
    COLUMN_FRAME,
    COLUMN_FRAME_RATE,
    COLUMN_TRAIL,
    COLUMN_TRAIL_WIDTH,
    COLUMN_TRAIL_COLOR,
    COLUMN_COUNT = COLUMN_TRAIL_COLOR + 4
} Column;

#define STILLBORN (-1.0F)

typedef enum ContactKind { CONTACT_NONE, CONTACT_BOUNCED, CONTACT_KILLED } ContactKind;

/* Each child that follows a particle keeps this much in it, after the named columns. */
typedef enum FollowerColumn {
    FOLLOWER_CYCLE, /* an integer's bits */
    FOLLOWER_CYCLE_START,
    FOLLOWER_BIRTHS,  /* by distance so far, an integer's bits */
    FOLLOWER_ADVANCE, /* and how far those are ahead of the distance, in births */
    FOLLOWER_COLUMNS
} FollowerColumn;

typedef enum RuleKind {
    RULE_NUMBER,
    RULE_WHOLE_NUMBER,
    RULE_TRACK, /* part 0 is the start, part 1 the end */
    RULE_TUPLE, /* the part is the component */
    RULE_COLOR  /* parts 0 to 3 are the start, 4 to 7 the end */
} RuleKind;

/* How a column is drawn from the model. */
typedef struct ColumnRule {
    RuleKind kind;
    uint32_t part;
    size_t field; /* offset in ModelEmitter */
    float low, high;
} ColumnRule;

extern const ColumnRule column_rules[COLUMN_COUNT];

static inline const void *rule_field(const ColumnRule *rule, const ModelEmitter *source) {
    return (const char *)source + rule->field;
}

enum { NOT_STORED = -1, MOST_BLOCK_PARTICLES = 1024 };

typedef struct Layout {
    int32_t offset[COLUMN_COUNT]; /* of each column in a block, in floats, or NOT_STORED */
    float uniform[COLUMN_COUNT];
    uint32_t capacity; /* particles in a block */
    uint32_t stride;   /* floats from one column to the next */
    uint32_t columns;  /* all that are stored, the followers' and the trail's included */
    uint32_t follower_offset, trail_offset;
    uint32_t trail_points; /* a ring of positions, three columns each */
    uint32_t trail_ticks;  /* from one point to the next */
    bool stores_bearings;  /* any of the centre, the axis and the heading */
    bool stores_medium;    /* any of gravity, wind and drag */
    uint32_t drawn_count;
    uint8_t drawn[COLUMN_COUNT]; /* the stored columns that have a rule */
} Layout;

static inline bool layout_stores(const Layout *shape, Column which) {
    return shape->offset[which] != NOT_STORED;
}

/* Stepped motion is carried from tick to tick. The rest is in closed form and writes nothing. */
static inline bool layout_is_stepped(const Layout *shape) {
    return layout_stores(shape, COLUMN_END_POSITION);
}

/* Where the ring of trail points holds sample number `sample`, in floats. */
uint32_t layout_trail_offset(const Layout *shape, int64_t sample);

struct Plan;

/* The least that a planned emitter needs, until a host moves or steers it. */
void layout_plan(Layout *shape, const struct Plan *design, int64_t loop_ticks);

/* Makes the layout store `count` more columns, from `first` on. */
void layout_add(Layout *shape, Column first, int count);

/* Makes it store the columns that depend on where the emitter is and how it is turned. */
void layout_add_placed(Layout *shape, const struct Plan *design);

/* Makes it able to hold particles that were born under `old`. */
void layout_add_inherited(Layout *shape, const Layout *old);

#endif
