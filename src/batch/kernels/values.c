#include "batch/kernels/values.h"

#include "batch/kernels/mesh_choice.h"
#include "plan/sampling.h"

/* A shift stops here, where whole numbers can still be rounded off it. */
#define LARGEST_SHIFT 0x1p21F

/* What the values of one vector of particles are worked out from. */
typedef struct ValueSource {
    const MaterialPlan *material;
    Lanes lanes;
    WideBits key;
    Wide age, share;
} ValueSource;

/* Whole pairs of repeats are taken off, or a texture that had scrolled for hours would be read in
 * coarse steps. Along a `connect` ribbon they stay, since its shifts are blended between particles.
 */
WIDE_INLINE Wide find_shift(const ValueSource *source, uint32_t role, uint32_t axis) {
    const MaterialPlan *material = source->material;
    const MapMotion *motion = &material->motions[role];
    const WideBits key = source->key + material->salts[role];
    const Wide offset = sample_component(motion->offset, axis, key, slot_index(SLOT_MAP_OFFSET)),
               scroll = sample_component(motion->scroll, axis, key, slot_index(SLOT_MAP_SCROLL));
    const Wide shift = wide_clamp(curve_scale(offset, motion->offset_over_life, source->share) +
                                      scroll * source->age,
                                  -LARGEST_SHIFT, LARGEST_SHIFT);
    const bool repeats = material_wrap_period(material->described.maps[role].wrap[axis]) > 0;
    return repeats && !source->lanes.emitter->plan->look.connect
               ? shift - 2.0F * wide_round(0.5F * shift)
               : shift;
}

WIDE_INLINE Wide find_value(const ValueSource *source, mote_value value) {
    const Lanes lanes = source->lanes;
    switch (value) {
    case MOTE_VALUE_DISSOLVE:
        return lanes_clamped(lanes, source->material->dissolve, source->share);
    case MOTE_VALUE_MORPH: return mesh_morph(lanes, source->share);
    case MOTE_VALUE_REPEATS: return WIDE_ZERO;
    case MOTE_VALUE_AGE: return source->age;
    case MOTE_VALUE_LIFE: return wide_min(lanes_load(lanes, COLUMN_LIFE), wide_splat(FARTHEST));
    case MOTE_VALUE_RANDOM: return sample_uniform(source->key, SLOT_SHADER_RANDOM, 0);
    default:
        return find_shift(source, (value - MOTE_VALUE_SHIFT) / 2, (value - MOTE_VALUE_SHIFT) % 2);
    }
}

void WIDE_NAME(kernel_find_values)(const MaterialPlan *material, Lanes lanes, Moment when,
                                   Wide *values) {
    const Wide age = lanes_age(lanes, when);
    const WideBits key = lanes.emitter->plan->look.connect
                             ? wide_to_bits(lanes_load(lanes, COLUMN_STRAND_KEY))
                             : lanes_random_key(lanes);
    const ValueSource source = {material, lanes, key, age, lanes_life_share(lanes, age)};
    /* Adding 0 turns -0 into 0. */
    for (int i = 0; i < material->described.value_count; i++)
        values[i] = find_value(&source, material->values[i]) + 0.0F;
}
