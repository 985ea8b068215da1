#include "render/surfaces/uniforms.h"

#include "render/color.h"
#include "render/driver/blend.h"
#include "render/surfaces/pass_copy.h"
#include "render/surfaces/units.h"

static void set_number(GLuint program, const char *name, float value) {
    glUniform1f(glGetUniformLocation(program, name), value);
}

static void set_color(GLuint program, const char *name, mote_color color, float intensity,
                      const DrawPass *pass) {
    vec3 light = {color.red, color.green, color.blue};
    for (int i = 0; i < 3; i++)
        light[i] = (pass->linear ? color_to_linear(light[i]) : light[i]) * intensity;
    glUniform3fv(glGetUniformLocation(program, name), 1, light);
}

void uniforms_set_pass(GLuint program, const DrawPass *pass) {
    /* Under a parallel projection the eye is a direction, with a w of 0. */
    const bool is_parallel = pass->eye.orthographic;
    const mote_vector eye = is_parallel ? entry_scaled(pass->eye.forward, -1) : pass->eye.position;
    records_set_uniforms(program, pass);
    glUniform4f(glGetUniformLocation(program, "eye_position"), eye.x, eye.y, eye.z,
                is_parallel ? 0 : 1);
    glUniformMatrix4fv(glGetUniformLocation(program, "world_to_eye"), 1, GL_FALSE, pass->view[0]);
    glUniformMatrix4fv(glGetUniformLocation(program, "eye_to_clip"), 1, GL_FALSE,
                       pass->projection[0]);
    glUniform2fv(glGetUniformLocation(program, "target_pixels"), 1, pass->pixels);
    glUniform1i(glGetUniformLocation(program, "target_samples"), pass->samples);
    pass_set_bounds(program, pass);
    glUniform1i(glGetUniformLocation(program, "scene_depth"), UNIT_SCENE_DEPTH);
}

static void set_light(GLuint program, const mote_light *light, const DrawPass *pass) {
    const mote_vector direction = light->direction;
    glUniform3f(glGetUniformLocation(program, "light_direction"), direction.x, direction.y,
                direction.z);
    set_color(program, "light_color", light->color, 1, pass);
    set_color(program, "light_ambient", light->ambient, 1, pass);
}

static void set_parameters(GLuint program, const mote_shader *shader) {
    for (size_t i = 0; i < shader->uniform_count; i++) {
        const mote_uniform *uniform = &shader->uniforms[i];
        if (uniform->is_color)
            glUniform4fv(glGetUniformLocation(program, uniform->name), 1, uniform->value);
        else
            set_number(program, uniform->name, uniform->value[0]);
    }
}

/* In pixels; see `widening` in records.glsl. What is opaque cannot be made fainter. */
static float thinnest_of(const mote_batch *batch, const DrawPass *pass) {
    if (batch->blend == MOTE_BLEND_OPAQUE) return 1e-6F;
    const bool has_texture = batch->material->maps[MOTE_MAP_TEXTURE].source != MOTE_SOURCE_NONE;
    return has_texture && !batch->nearest && !pass->hard_edges ? 2 : 1;
}

void uniforms_set_state(GLuint program, const DrawState *state, const DrawPass *pass) {
    const mote_batch *batch = state->batch;
    const mote_material *material = batch->material;
    set_number(program, "effect_time", batch->time);
    set_number(program, "thinnest", thinnest_of(batch, pass));
    set_number(program, "edge_smoothing", pass->hard_edges ? 0 : 1);
    set_number(program, "light_gain", blend_gain(batch->blend, state->effect->exposure));
    set_number(program, "light_ceiling", blend_ceiling(batch->blend, pass->linear));
    set_number(program, "warp_strength", material->warp_strength);
    set_number(program, "dissolve_softness", material->dissolve_softness);
    set_number(program, "dissolve_edge", material->dissolve_edge);
    set_color(program, "dissolve_color", material->dissolve_color, material->dissolve_intensity,
              pass);
    set_number(program, "soft_distance", material->soft * batch->scale);
    set_number(program, "distortion", material->distortion * batch->scale);
    if (material->lit) set_light(program, &state->effect->light, pass);
    if (material->shader) set_parameters(program, material->shader);
}
