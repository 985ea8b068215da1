#include "render/surfaces/programs/programs.h"

#include <stdlib.h>
#include <string.h>

extern const char color_glsl[], records_glsl[], ribbon_glsl[], outline_glsl[], surface_glsl[],
    maps_glsl[], surface_vert_glsl[], surface_frag_glsl[];

static void release_program(Cached *item) {
    glDeleteProgram(((SurfaceProgram *)item)->name);
}

Cache programs_create(void) {
    return (Cache){.release = release_program};
}

/* The text of one stage, from malloc, or NULL. `shader` may be null. */
static char *write_stage(const SurfaceVariant *variant, const char *const *pieces,
                         const mote_shader *shader) {
    char *text = NULL;
    size_t size = 0;
    FILE *glsl = open_memstream(&text, &size);
    if (!glsl) return NULL;
    variant_write(variant, glsl);
    for (; *pieces; pieces++) fputs(*pieces, glsl);
    char *ours = shader && fflush(glsl) == 0 ? strdup(text) : NULL;
    if (ours) user_shader_write(shader, ours, glsl);
    const bool is_whole = (ours || !shader) && !ferror(glsl);
    free(ours);
    if (fclose(glsl) == 0 && is_whole) return text;
    free(text);
    return NULL;
}

static bool link_variant(const SurfaceVariant *variant, SurfaceProgram *program) {
    static const char *const vertex_pieces[] = {"#define BETWEEN_STAGES out\n",
                                                color_glsl,
                                                records_glsl,
                                                ribbon_glsl,
                                                outline_glsl,
                                                surface_glsl,
                                                surface_vert_glsl,
                                                NULL};
    static const char *const fragment_pieces[] = {"#define BETWEEN_STAGES in\n",
                                                  color_glsl,
                                                  surface_glsl,
                                                  maps_glsl,
                                                  surface_frag_glsl,
                                                  NULL};
    const mote_shader *shader = variant->material->shader;
    char *vertex = write_stage(variant, vertex_pieces, shader && shader->displaces ? shader : NULL);
    char *fragment = write_stage(variant, fragment_pieces, shader);
    const bool is_written = vertex && fragment;
    if (is_written) {
        program->name = program_link((const char *[]){vertex, NULL},
                                     (const char *[]){fragment, NULL}, program->log);
    }
    free(vertex);
    free(fragment);
    return is_written && program_cause(program->log) != gl_no_memory;
}

SurfaceProgram *programs_find(Cache *programs, const SurfaceVariant *variant) {
    const uint64_t id = variant_id(variant);
    SurfaceProgram *program = cache_find(programs, id);
    if (program) return program;
    program = calloc(1, sizeof *program);
    if (!program || !link_variant(variant, program)) {
        free(program);
        return NULL;
    }
    cache_add(programs, &program->cached, id, sizeof *program);
    return program;
}

/* The user's code sees only its Surface, so the plainest material stands for them all. */
mote_status programs_check(const mote_shader *shader, ShaderError *error) {
    mote_material material = {.shader = shader};
    for (int i = 0; i < MOTE_VALUE_COUNT; i++) material.value_index[i] = -1;
    SurfaceProgram program = {0};
    if (!link_variant(&(SurfaceVariant){.material = &material, .kind = RECORD_MESH}, &program))
        return MOTE_ERROR_MEMORY;
    glDeleteProgram(program.name);
    if (!program.name) user_shader_read_log(shader, program.log, error);
    return program.name ? MOTE_OK : MOTE_ERROR_INPUT;
}
