/* The host's world, and events. This is a part of mote.h. */
#ifndef MOTE_WORLD_H
#define MOTE_WORLD_H

/* ---- The host's world ------------------------------------------------------------------------ */

/* A file's colliders go along with the instance. The world stays where it is: it is the host's
 * colliders, and a level that the host casts rays at. Each emitter that has `colliders` meets both,
 * unless it rides on a parent.
 *
 * These settings act from the next tick, and last through seeks, swaps and new parameters. A seek
 * goes as if the present world had always been there. */

typedef enum mote_override {
    MOTE_OVERRIDE_BOUNCE = 1,
    MOTE_OVERRIDE_FRICTION = 2,
    MOTE_OVERRIDE_SPIN_FRICTION = 4, /* acts only on an emitter whose own colliders have some */
    MOTE_OVERRIDE_KILL = 8
} mote_override;

/* What a surface does to a particle. The fields are the keys of [collider], and the numbers are
 * from 0 to 1. Only those named in `overrides` count: each emitter takes the rest from the first of
 * its own `colliders`. So a zeroed response leaves all to the effect's author. */
typedef struct mote_response {
    unsigned overrides; /* mote_override bits */
    float bounce, friction, spin_friction;
    bool kill;
} mote_response;

typedef enum mote_collider_type {
    MOTE_COLLIDER_PLANE,
    MOTE_COLLIDER_SPHERE,
    MOTE_COLLIDER_BOX
} mote_collider_type;

/* A solid in world space. Start from a zeroed one. */
typedef struct mote_collider {
    mote_collider_type type;
    mote_vector position; /* a point on the plane, or the centre */
    mote_vector normal;   /* of a plane: it points to the open side, and is not zero */
    float radius;         /* of a sphere; above 0 */
    mote_vector size;     /* of a box, in full; 0 or more */
    mote_vector rotation; /* of a box: degrees counter-clockwise about x, then y, then z */
    mote_response response;
    uint64_t tag; /* the host's own, which events give back */
    uint64_t reserved[2];
} mote_collider;

#define MOTE_MAX_COLLIDERS 256

/* Copies up to MOTE_MAX_COLLIDERS colliders, in place of the last ones. It may be called in every
 * frame: a solid that has moved pushes particles out, but gives them no speed. Each particle is
 * tested against each collider, so give only those that are near. */
MOTE_API mote_status mote_set_colliders(mote_instance *instance, const mote_collider *colliders,
                                        size_t count);

/* A line segment in world space, along which a particle of that emitter wants to know the way. */
typedef struct mote_ray {
    mote_vector from, to;
    size_t emitter;
} mote_ray;

typedef struct mote_hit {
    float fraction;     /* of the way from `from` to `to` */
    mote_vector normal; /* of the face itself, to its open side; of any length */
    mote_response response;
    uint64_t tag; /* the host's own, which events give back */
} mote_hit;

/* Returns whether the ray meets the level. If so, it fills in the nearest hit, which comes zeroed.
 * A hit at fraction 0, on the back of a face, or with an impossible value counts as a miss. */
typedef bool mote_ray_caster(void *user, const mote_ray *ray, mote_hit *hit);

/* Sets the level, or with a null `cast` removes it. `cast` is called once or twice a tick for a
 * particle in flight and a few times for one on the ground, and only on the thread that called into
 * the library, while ticks run: in an advance, a seek or a swap, or when an input makes the
 * instance start again. Drawing and inspecting never call it. It must not use the instance.
 *
 * The level should stand still. Particles stay about 0.0005 of the effect's units clear of it. */
MOTE_API mote_status mote_set_ray_caster(mote_instance *instance, mote_ray_caster *cast,
                                         void *user);

/* With false, the world stands in for the file's colliders: the emitters that meet it no longer
 * meet those, but still take their bounce, friction and the like from them. It is true at first. */
MOTE_API mote_status mote_set_file_colliders(mote_instance *instance, bool are_solid);

typedef enum mote_meeting {
    MOTE_MEET_AS_WRITTEN, /* it meets the world if it has `colliders`; this holds at first */
    MOTE_MEET_NEVER,      /* it meets only its file's colliders, and always does */
    MOTE_MEET_AND_BOUNCE, /* these two need no `colliders`, and stand in for their `kill` */
    MOTE_MEET_AND_DIE
} mote_meeting;

/* Chooses how an emitter, or MOTE_ALL_EMITTERS, meets the world. One with no `colliders` has a
 * bounce of 0.5 and no friction. A swap keeps the choice by the emitter's name. */
MOTE_API mote_status mote_set_meeting(mote_instance *instance, size_t emitter,
                                      mote_meeting meeting);

/* ---- Events ---------------------------------------------------------------------------------- */

typedef enum mote_event_kind {
    MOTE_EVENT_COLLISION = 1, /* a bounce or a kill; resting and sliding are neither */
    MOTE_EVENT_DEATH = 2      /* of age, or straight after the collision that killed it */
} mote_event_kind;

/* Vectors are in world space. A death of age has a `normal` and a `tag` of 0. */
typedef struct mote_event {
    mote_event_kind kind;
    size_t emitter;
    uint64_t id;          /* of the particle */
    double time;          /* on mote_time's clock, and exact within the tick */
    mote_vector position; /* of the contact, or of the death */
    mote_vector normal;   /* of the surface; of length 1 */
    mote_vector velocity; /* as the particle arrived */
    float size;           /* of the particle */
    uint64_t tag;         /* of the host's collider or hit; 0 for a file's collider */
    uint64_t reserved[2];
} mote_event;

/* Chooses the kinds of event that an emitter, or MOTE_ALL_EMITTERS, gives from the next tick on:
 * a sum of mote_event_kind values, or 0 for none, as at first. A swap keeps the choice by the
 * emitter's name. Listening never changes the particles. */
MOTE_API mote_status mote_listen(mote_instance *instance, size_t emitter, unsigned kinds);

#define MOTE_MAX_EVENTS 16384

/* Moves up to `capacity` of the events that mote_time has reached into `events`, earliest first,
 * and returns how many. The rest wait for the next call. Each event comes once, and they are the
 * same at any frame rate.
 *
 * Only mote_advance makes events, and not when it is so long that it has to seek. A seek also
 * forgets those that were waiting; a swap keeps them, if their emitter is still there.
 *
 * At most MOTE_MAX_EVENTS wait, and later ones are lost. If `lost` is not null, it receives how
 * many have been since it was last asked for. */
MOTE_API size_t mote_take_events(mote_instance *instance, mote_event *events, size_t capacity,
                                 uint64_t *lost);

#endif
