/* Which alternative of `mesh` each particle is, and what follows from that. */
#ifndef MOTE_BATCH_KERNELS_MESH_CHOICE_H
#define MOTE_BATCH_KERNELS_MESH_CHOICE_H

#include "sim/kernels/lanes.h"

/* The alternative's number. */
WIDE_INLINE Wide mesh_choose(Lanes lanes) {
    const MeshChoice *meshes = &lanes.emitter->plan->look.meshes;
    if (meshes->count == 1) return WIDE_ZERO;
    const Wide share = wide_random_share(lanes_random_key(lanes), slot_index(SLOT_MESH));
    WideBits chosen = bits_splat(0);
    for (uint32_t i = 0; i + 1 < meshes->count; i++)
        chosen =
            bits_count(chosen, wide_at_most(wide_splat((float)meshes->options[i].until), share));
    return wide_from_int(chosen);
}

WIDE_INLINE WideMask mesh_is_from(Wide chosen, uint32_t option) {
    return wide_at_most(wide_splat((float)option), chosen);
}

/* A mesh's bounding box, in its own units. */
typedef struct MeshBox {
    Wide3 low, high;
} MeshBox;

WIDE_INLINE MeshBox mesh_box(Lanes lanes, Wide chosen) {
    const MeshChoice *meshes = &lanes.emitter->plan->look.meshes;
    MeshBox box = {wide3_zero(), wide3_zero()};
    for (uint32_t i = 0; i < meshes->count; i++) {
        const mote_mesh *mesh = meshes->options[i].mesh;
        box.low = wide3_select(mesh_is_from(chosen, i), wide3_of_public(mesh->low), box.low);
        box.high = wide3_select(mesh_is_from(chosen, i), wide3_of_public(mesh->high), box.high);
    }
    return box;
}

/* The point of the mesh that sits on the particle. */
WIDE_INLINE Wide3 mesh_pivot(Lanes lanes, MeshBox box) {
    if (!lanes.emitter->plan->look.has_pivot) return wide3_zero();
    const Wide3 share = wide3_add(lanes_load3(lanes, COLUMN_PIVOT), wide3_make(0.5F, 0.5F, 0.5F));
    return wide3_add(box.low, wide3_multiply(wide3_subtract(box.high, box.low), share));
}

/* How far it has gone from its first profile to its last. */
WIDE_INLINE Wide mesh_morph(Lanes lanes, Wide share) {
    const MeshChoice *meshes = &lanes.emitter->plan->look.meshes;
    const Wide chosen = mesh_choose(lanes);
    Wide morph = WIDE_ZERO;
    for (uint32_t i = 0; i < meshes->count; i++) {
        const MeshOption *option = &meshes->options[i];
        const Wide own = option->mesh->ends ? curve_ease(option->profile_ease, share) : WIDE_ZERO;
        morph = wide_select(mesh_is_from(chosen, i), own, morph);
    }
    return wide_clamp(morph, 0, 1);
}

#endif
