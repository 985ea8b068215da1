#include "plan/material.h"

#include "base/random.h"

static const RandomTuple absent_tuple;

static void add_value(MaterialPlan *material, mote_value value) {
    material->values[material->described.value_count] = value;
    material->described.value_index[value] = material->described.value_count++;
}

static void add_motion(MaterialPlan *material, mote_map_role role, MapMotion motion) {
    const bool has_map = material->described.maps[role].source != MOTE_SOURCE_NONE;
    if (!has_map || !motion.offset) motion.offset = &absent_tuple;
    if (!has_map || !motion.scroll) motion.scroll = &absent_tuple;
    material->motions[role] = motion;
    if (motion.offset->count == 0 && motion.scroll->count == 0) return;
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
        add_motion(material, role, model->motions[role]);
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
