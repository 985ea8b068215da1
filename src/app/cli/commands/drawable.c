#include "app/cli/commands/drawable.h"

#include "app/import/load.h"
#include "app/system/graphics/gl_context.h"
#include "render/surfaces/shader_check.h"

static mote_status warn_of_no_driver(Scene *scene, const char *cause) {
    char message[512];
    snprintf(message, sizeof message, "no shader was checked, as OpenGL cannot start: %s", cause);
    const mote_diagnostic warning = {MOTE_SEVERITY_WARNING, shader_check_first(scene)->place,
                                     message, GL_CONTEXT_HINT};
    return scene_insert_diagnostic(scene, scene->diagnostic_count, &warning) ? MOTE_OK
                                                                             : MOTE_ERROR_MEMORY;
}

static mote_status check_shaders(Scene *scene) {
    GlContext context;
    const char *cause = gl_context_open_offscreen(&context);
    const mote_status status =
        cause ? warn_of_no_driver(scene, cause) : shader_check_scene(scene, NULL);
    gl_context_close(&context);
    return status;
}

mote_status drawable_load(Scene *scene, const char *path, const mote_load_options *options,
                          const Scene *earlier) {
    const mote_status status = import_load_scene(scene, path, options, earlier);
    return shader_check_first(scene) ? check_shaders(scene) : status;
}

ExitStatus drawable_load_scene(const char *name, const Arguments *arguments, Scene *scene) {
    return effect_load_scene(name, arguments, drawable_load, scene);
}
