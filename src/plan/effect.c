#include "plan/effect.h"

#include <stdatomic.h>

mote_effect *effect_hold(const mote_effect *effect) {
    mote_effect *held = (mote_effect *)effect; /* the count of holders is all that ever changes */
    atomic_fetch_add(&held->holders, 1);
    return held;
}

void mote_effect_free(mote_effect *effect) {
    if (!effect || atomic_fetch_sub(&effect->holders, 1) > 1) return;
    const mote_allocator allocator = effect->allocator;
    plan_free(effect->plan);
    if (effect->definition) definition_free(effect->definition);
    memory_release(&allocator, effect);
}

const mote_settings *mote_effect_settings(const mote_effect *effect) {
    return effect ? &effect->plan->settings : NULL;
}

const char *mote_effect_emitter(const mote_effect *effect, size_t index) {
    if (!effect || index >= effect->plan->emitter_count) return NULL;
    return effect->plan->emitters[index].name;
}

const mote_parameter *mote_effect_parameter(const mote_effect *effect, size_t index) {
    return effect ? definition_parameter(effect->definition, index) : NULL;
}

const mote_texture *mote_effect_texture(const mote_effect *effect, size_t index) {
    return effect ? definition_texture(effect->definition, index) : NULL;
}

const mote_material *mote_effect_material(const mote_effect *effect, size_t index,
                                          const mote_mesh **mesh) {
    if (mesh) *mesh = NULL;
    for (uint32_t i = 0; effect && i < effect->plan->emitter_count; i++) {
        const LookPlan *look = &effect->plan->emitters[i].look;
        if (look->material && index-- == 0) {
            if (mesh && look->meshes.count > 0) *mesh = look->meshes.options->mesh;
            return &look->material->described;
        }
        if (look->trail_material && index-- == 0) return &look->trail_material->described;
    }
    return NULL;
}
