/* What particles have from their parents: a rider from its mount, as that is now, and any other
 * child from its own birth. Such a child's turn is already in its stored directions. */
#ifndef MOTE_SIM_KERNELS_INHERITED_H
#define MOTE_SIM_KERNELS_INHERITED_H

#include "sim/kernels/lanes.h"

enum { MOUNT_FLOATS = sizeof(Mount) / sizeof(float) };

/* The mounts of a vector of riders. */
typedef struct WideMounts {
    const float *stances;
    WideBits index;
} WideMounts;

/* Lanes past the last rider hold any number at all. */
WIDE_INLINE WideMounts mounts_numbered(const Emitter *rider, Wide numbers) {
    const Array *mounts = &rider->parent->mounts.mounts;
    const WideBits index = wide_to_int(wide_clamp(numbers, 0, (float)(mounts->count - 1)));
    return (WideMounts){mounts->items, index * (uint32_t)MOUNT_FLOATS};
}

WIDE_INLINE WideMounts mounts_of(Lanes riders) {
    return mounts_numbered(riders.emitter, lanes_load_varying(riders, COLUMN_MOUNT));
}

/* These take the offset of a field of Stance. */
WIDE_INLINE Wide mounts_load(WideMounts mounts, size_t field) {
    return wide_lookup(mounts.stances + field / sizeof(float), MOUNT_FLOATS, mounts.index);
}

WIDE_CALLED Wide3 mounts_load3(WideMounts mounts, size_t field) {
    return (Wide3){mounts_load(mounts, field), mounts_load(mounts, field + sizeof(float)),
                   mounts_load(mounts, field + 2 * sizeof(float))};
}

WIDE_INLINE WideFrame mounts_axes(WideMounts mounts) {
    return (WideFrame){mounts_load3(mounts, offsetof(Stance, axes[0])),
                       mounts_load3(mounts, offsetof(Stance, axes[1])),
                       mounts_load3(mounts, offsetof(Stance, axes[2]))};
}

WIDE_CALLED Wide3 mounts_turn(WideMounts mounts, Wide3 direction) {
    return wide_frame_place(mounts_axes(mounts), direction);
}

WIDE_CALLED Wide inherited_factor(Lanes lanes, size_t field, Column at_birth) {
    return lanes.emitter->plan->family.rides ? mounts_load(mounts_of(lanes), field)
                                             : lanes_load(lanes, at_birth);
}

/* A length, or an alpha, times the parent's if that is inherited. */
WIDE_INLINE Wide inherited_size(Lanes lanes, Wide length) {
    if (USUALLY(!lanes.emitter->plan->family.inherit_size)) return length;
    return wide_clamp(length * inherited_factor(lanes, offsetof(Stance, size), COLUMN_PARENT_SIZE),
                      0, FARTHEST);
}

WIDE_INLINE Wide inherited_alpha(Lanes lanes, Wide alpha) {
    if (USUALLY(!lanes.emitter->plan->family.inherit_alpha)) return alpha;
    return wide_clamp(alpha, 0, 1) *
           inherited_factor(lanes, offsetof(Stance, alpha), COLUMN_PARENT_ALPHA);
}

/* A stored direction, in particle space. */
WIDE_INLINE Wide3 inherited_direction(Lanes lanes, Wide3 stored) {
    return RARELY(plan_turns_with_parent(lanes.emitter->plan))
               ? mounts_turn(mounts_of(lanes), stored)
               : stored;
}

#endif
