/* Finds the mistakes in a scene's shaders, which only an OpenGL driver can. */
#ifndef MOTE_RENDER_SURFACES_SHADER_CHECK_H
#define MOTE_RENDER_SURFACES_SHADER_CHECK_H

#include "assets/scene.h"

/* One of the scene's shaders, or NULL if it has none or has failed to load. */
const mote_shader *shader_check_first(const Scene *scene);

/* Compiles each shader in the current context, unless `earlier`, which may be null, has it too.
 * The first mistake in each becomes an error of the scene, which has then failed to load. Gives
 * what scene_load does. */
mote_status shader_check_scene(Scene *scene, const Scene *earlier);

#endif
