#include "render/surfaces/shader_check.h"

#include "render/surfaces/programs/programs.h"

static const mote_material *material_of(const Scene *scene, size_t index) {
    return scene && scene->effect ? mote_effect_material(scene->effect, index, NULL) : NULL;
}

const mote_shader *shader_check_first(const Scene *scene) {
    const mote_material *material;
    for (size_t i = 0; (material = material_of(scene, i)); i++)
        if (material->shader) return material->shader;
    return NULL;
}

static bool is_among_first(const Scene *scene, size_t count, const mote_shader *shader) {
    const mote_material *material;
    for (size_t i = 0; i < count && (material = material_of(scene, i)); i++)
        if (material->shader && material->shader->id == shader->id) return true;
    return false;
}

mote_status shader_check_scene(Scene *scene, const Scene *earlier) {
    mote_status status = MOTE_OK;
    const mote_material *material;
    for (size_t i = 0; status != MOTE_ERROR_MEMORY && (material = material_of(scene, i)); i++) {
        const mote_shader *shader = material->shader;
        if (!shader || is_among_first(scene, i, shader) ||
            is_among_first(earlier, SIZE_MAX, shader))
            continue;
        ShaderError error;
        const mote_status found = programs_check(shader, &error);
        if (found == MOTE_OK) continue;
        status = found == MOTE_ERROR_INPUT &&
                         scene_insert_diagnostic(scene, scene->diagnostic_count, &error.diagnostic)
                     ? MOTE_ERROR_INPUT
                     : MOTE_ERROR_MEMORY;
    }
    if (status != MOTE_OK) scene_withdraw(scene);
    return status;
}
