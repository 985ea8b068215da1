/* A pull towards a point. */
#include "sim/kernels/forces/force.h"

static void push(const Force *force, Wide3 *restrict offsets, size_t vectors,
                 Wide3 *restrict pushes) {
    (void)force;
    for (size_t i = 0; i < vectors; i++)
        pushes[i] = wide3_scale(wide3_unit(offsets[i], wide3_zero()), -WIDE_ONE);
}

const ForceKind FORCE_KIND(FORCE_ATTRACTOR) = {
    .push = push, .outline = force_outline_sphere, .is_pull = true};
