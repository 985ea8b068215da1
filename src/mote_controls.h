/* Part of mote.h, which includes it. */
#ifndef MOTE_CONTROLS_H
#define MOTE_CONTROLS_H

/* ---- Playing: stopping, density, restarting, aiming and scaling ------------------------------ */

/* Puts an effect out for good. Births end as with mote_set_emitting, respawns and loops included,
 * and what is alive plays out. But an emitter whose particles or trails could last for more than
 * MOTE_STOP_SECONDS, and for more than `fade_seconds`, fades away over `fade_seconds`, and so do
 * its children. What is opaque shrinks instead. So mote_finished is true once the instance has
 * advanced by the longer of those two times, and most often much sooner.
 *
 * Stopping again can only hasten the end. Until mote_restart, mote_set_emitting and mote_burst do
 * nothing, and a seek finds nothing alive. */
#define MOTE_STOP_SECONDS 10
MOTE_API mote_status mote_stop(mote_instance *instance, double fade_seconds);

/* The same in a hurry: all that could outlast `seconds` fades away over that time, and then
 * mote_finished is true. With 0, the instance is empty at once. */
MOTE_API mote_status mote_stop_within(mote_instance *instance, double seconds);

/* Keeps only an even share of the births, from 0 to 1, as for an effect that is far away. It starts
 * at 1, and may change in any frame. Rates, bursts, mote_burst and an emitter's min_particles and
 * max_particles all follow it. Children are thinned only as far as their parents were not.
 *
 * Even at 0, a burst keeps three particles, and a rate about three alive, so a lone flash is never
 * lost. A `connect` ribbon keeps all of its points. What is already alive stays, so particles that
 * live or respawn for ever keep the density that they began with, until a seek or a restart. */
MOTE_API mote_status mote_set_density(mote_instance *instance, float density);

/* Starts again at time 0, emitting, with the same bits as a new instance that has this seed and
 * placement. A null placement is the present one. Parameters, steering, density, scaling and hidden
 * emitters are kept. It fails as a seek does.
 *
 * The instance keeps its memory, so neither this nor the play that follows allocates, unless that
 * needs more than any earlier play did: for more particles, or because the instance is turned,
 * moved or steered for the first time. An instance with a `loop` is the exception: for another seed
 * it must record the loop again, and is made anew. */
MOTE_API mote_status mote_restart(mote_instance *instance, uint64_t seed,
                                  const mote_placement *placement);

/* Puts a placement at `from`, and turns it so that the effect's `axis` points at `to`. Its scale is
 * kept, and so is its rotation if the two points are the same. A null `axis` is +y, along which
 * particles are launched by default; the built-in laser and flamethrower lie along +x, and beam
 * along its `aim`.
 *
 * The effect is rolled so that `up` stays as near as it can to where it was. Null is +y, and a 2D
 * game gives +z. If the axis or the aim lies along `up`, the turn is the shortest one. */
MOTE_API mote_status mote_placement_aim(mote_placement *placement, const mote_vector *from,
                                        const mote_vector *to, const mote_vector *axis,
                                        const mote_vector *up);

/* What a new scale does to the places of trails, and of particles without `space = local`. Either
 * way, their sizes and speeds change with it at once. */
typedef enum mote_scaling {
    MOTE_SCALING_ABOUT_INSTANCE, /* their distances from the instance change too; the default */
    MOTE_SCALING_IN_PLACE        /* they stay where they are. Each new scale then costs a pass over
                                    them, and can give MOTE_ERROR_MEMORY, which changes nothing */
} mote_scaling;

MOTE_API mote_status mote_set_scaling(mote_instance *instance, mote_scaling scaling);

/* ---- Looking inside: lists in the host's arrays ---------------------------------------------- */

/* Writes the first `capacity` live particles of an emitter, or of MOTE_ALL_EMITTERS, in the order
 * of mote_each_particle. Returns how many there are in all, so a null array asks for the count. */
MOTE_API size_t mote_list_particles(const mote_instance *instance, size_t emitter,
                                    mote_particle *particles, size_t capacity);

typedef struct mote_outline_segment {
    mote_outline kind;
    mote_vector from, to;
} mote_outline_segment;

/* The same for the segments that mote_each_outline visits. */
MOTE_API size_t mote_list_outline(const mote_instance *instance, size_t emitter, float reach,
                                  mote_outline_segment *segments, size_t capacity);

#endif
