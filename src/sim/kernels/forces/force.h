/* What a kind of [force] has to supply. Each type of effect/keys/force.def has one file in this
 * folder, which defines its FORCE_KIND. A type without one does not link. A kind finds its
 * own keys in force->plan->keys. File space is defined in sim/state/emitter.h. */
#ifndef MOTE_SIM_KERNELS_FORCES_FORCE_H
#define MOTE_SIM_KERNELS_FORCES_FORCE_H

#include "base/pen.h"
#include "base/wide/maths.h"
#include "sim/state/emitter.h"

enum { FORCE_MOST_VECTORS = 128 / WIDE_LANES }; /* in one call */

typedef struct ForceKind {
    /* Writes the acceleration at each of `offsets`, for a strength of 1. Those lead from the
     * force's position, in file space. The caller fades the force with their length, so a kind may
     * change them to measure the distance in its own way. */
    void (*push)(const Force *force, Wide3 *restrict offsets, size_t vectors,
                 Wide3 *restrict pushes);

    /* Draws it for mote_each_outline, about the pen's centre. */
    void (*outline)(const Pen *pen, const ForcePlan *force);

    /* The rest may be left out. This says that `push` is a unit pull towards the force's position,
     * so that the caller corrects it close by, as pull.h explains. */
    bool is_pull;

    /* A force gets so many bytes of state in each instance. `prepare`
     * fills them whenever the plan changes, and `begin_tick` updates them for each tick. */
    size_t state_bytes;
    void (*prepare)(const Force *force, const EffectPlan *effect, uint64_t seed);
    void (*begin_tick)(const Force *force, int64_t tick);
} ForceKind;

#define FORCE_KIND(type) WIDE_NAME(kind_of_##type)
#define AS_FORCE_DECLARATION(type, word) extern const ForceKind FORCE_KIND(type);
FORCE_TYPES(AS_FORCE_DECLARATION)

extern const ForceKind *const WIDE_NAME(force_kinds)[]; /* by ForceType */

/* The outline of a force that fades alike in all directions. */
static inline void force_outline_sphere(const Pen *pen, const ForcePlan *force) {
    const double radius = force->keys.radius;
    pen_sphere(pen, pen_axes(VECTOR_Y), isinf(radius) ? pen->reach / 10 : radius, 360);
}

#endif
