/* What a particle consists of, and which of that an emitter stores.
 *
 * Each number of a particle is a column of floats. A column whose value is the same for all of an
 * emitter's particles is *uniform*: it takes no room, and the layout holds the one value. */
#ifndef MOTE_PLAN_ATTRIBUTES_COLUMNS_H
#define MOTE_PLAN_ATTRIBUTES_COLUMNS_H

#include "plan/attributes/attributes.h"

#define AS_COLUMNS(id, key, form, ...)                                                             \
    COLUMN_##id, COLUMN_LAST_OF_##id = COLUMN_##id + FORM_IS_##form(FORM_COLUMNS, key) - 1,

/* A vector takes three columns. */
typedef enum Column {
    COLUMN_ID_LOW, /* these five hold integers' bits */
    COLUMN_ID_HIGH,
    COLUMN_BORN,       /* the low half of the tick */
    COLUMN_STRAND,     /* which ribbon it belongs to, with `connect` */
    COLUMN_STRAND_KEY, /* of the random numbers that the whole ribbon's material draws */
    COLUMN_LEAD,       /* how many ticks before that tick it was born */

    /* What it has from its parent: see sim/kernels/inherited.h. */
    COLUMN_MOUNT,
    COLUMN_PARENT_SIZE,
    COLUMN_PARENT_ALPHA,

    COLUMN_LIFE,  /* STILLBORN for one that never lives */
    COLUMN_DEATH, /* the age at which it dies; if not stored, its life */

    /* Where a death causes births: its lead in its tick, or -1 until then. A view goes by this
     * rather than by a rounded age, so that the dead leave exactly as their successors come. */
    COLUMN_DEATH_LEAD,

    COLUMN_OWN_MOUNT, /* which its riders have as their COLUMN_MOUNT */

    /* Motion starts from the anchor: the birth, or the emitter's anchor tick if that is later. */
    COLUMN_POSITION,
    COLUMN_VELOCITY = COLUMN_POSITION + 3,

    /* Stepped emitters anchor at every tick, and keep what the latest step found. */
    COLUMN_END_POSITION = COLUMN_VELOCITY + 3,
    COLUMN_END_VELOCITY = COLUMN_END_POSITION + 3,
    COLUMN_PUSH = COLUMN_END_VELOCITY + 3, /* the acceleration other than gravity and drag */
    COLUMN_CONTACT = COLUMN_PUSH + 3,      /* a ContactKind */
    COLUMN_TURNED,                         /* degrees, where spin is stepped */
    COLUMN_TUMBLED,                        /* the same for tumble */
    COLUMN_LAID, /* how many times `trail_repeat` its trail is, up to the latest stored point */

    /* Its facets of the host's level in the present tick: see sim/kernels/near_level.h. */
    COLUMN_FIRST_FACET, /* an integer's bits */
    COLUMN_FACET_COUNT,
    COLUMN_CLEAR_SECONDS, /* if it has any: how far into its step they hold, after which it waits */

    /* With `forces_over_life`, the part of the push that it multiplies. */
    COLUMN_FORCE,

    /* With `spin_friction`: see sim/kernels/turning.h. */
    COLUMN_TURN_KEPT = COLUMN_FORCE + 3, /* the share of spin and tumble that is left */
    COLUMN_TURN_LOST,                    /* the share that went in the present tick */
    COLUMN_BRAKED_FOR,                   /* how many seconds before the tick's end it went */

    /* Stepped emitters with `facing = velocity` keep these: see sim/kernels/course.h. */
    COLUMN_COURSE,
    COLUMN_IS_STILL = COLUMN_COURSE + 3, /* 0 or 1 */

    /* These directions and points are worked out at birth. */
    COLUMN_CENTRE,
    COLUMN_AXIS = COLUMN_CENTRE + 3,
    COLUMN_HEADING = COLUMN_AXIS + 3,
    COLUMN_NORMAL = COLUMN_HEADING + 3, /* with plan_keeps_axes, its y axis, then its x axis */
    COLUMN_TANGENT = COLUMN_NORMAL + 3,
    COLUMN_TRAIL_NORMAL = COLUMN_TANGENT + 3,
    COLUMN_TUMBLE_AXIS = COLUMN_TRAIL_NORMAL + 3,
    COLUMN_HINGE = COLUMN_TUMBLE_AXIS + 3, /* what `lean` turns it about */
    COLUMN_SCATTER = COLUMN_HINGE + 3,
    COLUMN_BEFORE_ATTRIBUTES = COLUMN_SCATTER + 2,

    EACH_KEPT_ATTRIBUTE(AS_COLUMNS) COLUMN_COUNT
} Column;

#define AS_FIRST_COLUMN(id, ...) COLUMN_##id,
static const Column attribute_columns[] = {EACH_KEPT_ATTRIBUTE(AS_FIRST_COLUMN)};

#define STILLBORN (-1.0F)

typedef enum ContactKind { CONTACT_NONE, CONTACT_BOUNCED, CONTACT_KILLED } ContactKind;

/* Each child emitter that follows a particle keeps this much in it, after the named columns. */
typedef enum FollowerColumn {
    FOLLOWER_CYCLE, /* an integer's bits */
    FOLLOWER_CYCLE_START,
    FOLLOWER_BIRTHS,  /* by distance so far, as an integer's bits */
    FOLLOWER_ADVANCE, /* how far those are ahead of the distance, in births */
    FOLLOWER_COLUMNS
} FollowerColumn;

enum { NOT_STORED = -1, MOST_BLOCK_PARTICLES = 1024 };

/* A trail's ring holds the points that span it, and spare ones: one that is ahead of the moment
 * shown, and two beyond its end. */
enum { MOST_TRAIL_POINTS = 120, SPARE_TRAIL_POINTS = 3 };

/* One column of an attribute. */
typedef struct AttributePart {
    uint8_t attribute, part;
} AttributePart;

/* Where each column lies in a block of particles. Offsets are in floats. */
typedef struct ColumnLayout {
    int32_t offset[COLUMN_COUNT]; /* or NOT_STORED */
    float uniform[COLUMN_COUNT];
    uint32_t capacity; /* particles in a block */
    uint32_t stride;   /* from one column to the next */
    uint32_t columns;  /* all that are stored, the followers' and the trail's included */
    uint32_t follower_columns, follower_offset, trail_offset;
    uint32_t trail_points;  /* a ring of positions, three columns each */
    uint32_t trail_ticks;   /* from one point to the next */
    bool stores_directions; /* any of the centre, the axis and the heading */
    bool stores_medium;     /* any of gravity, wind and drag */
    bool is_inherited;      /* it may store more than its plan's, for particles of another */
    uint32_t sampled_count;
    AttributePart sampled[COLUMN_COUNT]; /* the stored columns that a birth draws at random */
} ColumnLayout;

static inline bool layout_stores(const ColumnLayout *layout, Column column) {
    return layout->offset[column] != NOT_STORED;
}

/* Stepped motion is carried from tick to tick. The rest is in closed form and writes nothing. */
static inline bool layout_is_stepped(const ColumnLayout *layout) {
    return layout_stores(layout, COLUMN_END_POSITION);
}

/* The offset at which the ring of trail points holds a trail's point number `point`. */
uint32_t layout_trail_offset(const ColumnLayout *layout, int64_t point);

/* The same for the point before the one at `offset`. */
static inline uint32_t layout_earlier_trail_offset(const ColumnLayout *layout, uint32_t offset) {
    const uint32_t end = layout->columns * layout->stride;
    return (offset > layout->trail_offset ? offset : end) - 3 * layout->stride;
}

/* Makes the layout store `count` more columns, from `first` on. Every offset may change. */
void layout_add(ColumnLayout *layout, Column first, uint32_t count);

/* Makes it able to hold the particles that were born under `old`. */
void layout_add_inherited(ColumnLayout *layout, const ColumnLayout *old);

/* Whether two layouts of one emitter differ in no more than their uniform values. */
bool layout_stores_alike(const ColumnLayout *a, const ColumnLayout *b);

/* Whether living particles need nothing done to them to take another layout's uniform values. */
bool layout_takes_uniforms(const ColumnLayout *layout, const ColumnLayout *other);

/* Whether two layouts' uniform gravity, wind or drag differ. */
bool layout_medium_differs(const ColumnLayout *a, const ColumnLayout *b);

#endif
