#include "plan/material.h"

#include "base/random.h"
#include "effect/text/phrase.h"

static const RandomTuple absent_tuple;

static void add_value(MaterialPlan *material, mote_value value) {
    material->values[material->described.value_count] = value;
    material->described.value_index[value] = material->described.value_count++;
}

static const char *describe_misfit(const mote_map *map, const char *name, Arena *memory) {
    const bool is_mirrored = map->wrap[0] == MOTE_WRAP_MIRROR || map->wrap[1] == MOTE_WRAP_MIRROR;
    const Phrase misfit = phrase_format("does not make a whole number of repeats with the 'scroll' "
                                        "of texture %s: use multiples of %d / length",
                                        name, is_mirrored ? 2 : 1);
    return arena_copy_text(memory, misfit.text, strlen(misfit.text));
}

static void add_motion(MaterialPlan *material, mote_map_role role, MapMotion motion,
                       Arena *memory) {
    const bool has_map = material->described.maps[role].source != MOTE_SOURCE_NONE;
    if (!has_map || !motion.offset) motion.offset = &absent_tuple;
    if (!has_map || !motion.scroll) motion.scroll = &absent_tuple;
    material->motions[role] = motion;
    if (motion.offset->count == 0 && motion.scroll->count == 0) return;
    if (motion.scroll->count > 0) {
        material->misfits[role] =
            describe_misfit(&material->described.maps[role], motion.name, memory);
    }
    material->salts[role] = (uint32_t)hash_text(0, motion.name);
    add_value(material, MOTE_VALUE_SHIFT + 2 * role);
    add_value(material, MOTE_VALUE_SHIFT + 2 * role + 1);
}

static MaterialPlan *plan_material(const ModelMaterial *model, Attribute dissolve, Arena *memory) {
    MaterialPlan *material = model ? arena_allocate(memory, 1, sizeof *material) : NULL;
    if (!material) return NULL;
    material->described = model->described;
    material->dissolve = dissolve;
    material->described.value_count = 0;
    for (int i = 0; i < MOTE_VALUE_COUNT; i++) material->described.value_index[i] = -1;
    if (model->described.dissolves) add_value(material, MOTE_VALUE_DISSOLVE);
    if (model->described.shader) {
        add_value(material, MOTE_VALUE_AGE);
        add_value(material, MOTE_VALUE_LIFE);
        add_value(material, MOTE_VALUE_RANDOM);
    }
    for (mote_map_role role = 0; role < MOTE_MAP_COUNT; role++)
        add_motion(material, role, model->motions[role], memory);
    return material;
}

static bool can_morph(const MeshChoice *meshes) {
    for (uint32_t i = 0; i < meshes->count; i++) {
        if (meshes->options[i].mesh->ends) return true;
    }
    return false;
}

const MaterialPlan *material_of_particles(const ModelEmitter *model, Arena *memory) {
    if (model->is_undrawn || model->connect) return NULL;
    MaterialPlan *material = plan_material(model->material, ATTRIBUTE_DISSOLVE, memory);
    if (material && can_morph(&model->meshes)) add_value(material, MOTE_VALUE_MORPH);
    return material;
}

const MaterialPlan *material_of_ribbons(const ModelEmitter *model, Arena *memory) {
    if (model->is_undrawn || (!model->connect && number_is_zero(&model->trail))) return NULL;
    MaterialPlan *material = plan_material(model->trail_material, ATTRIBUTE_TRAIL_DISSOLVE, memory);
    if (material && model->trail_repeat.count > 0) add_value(material, MOTE_VALUE_REPEATS);
    return material;
}

void material_revise(MaterialPlan *fresh, const MaterialPlan *old, const ModelMaterial *model) {
    *fresh = *old;
    fresh->described = model->described;
    fresh->described.value_count = old->described.value_count;
    memcpy(fresh->described.value_index, old->described.value_index,
           sizeof fresh->described.value_index);
}
