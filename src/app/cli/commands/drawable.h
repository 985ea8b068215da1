/* Loads an effect for a command that has no window, and has OpenGL compile its shaders. */
#ifndef MOTE_APP_CLI_COMMANDS_DRAWABLE_H
#define MOTE_APP_CLI_COMMANDS_DRAWABLE_H

#include "app/cli/arguments/effect_options.h"

/* Does what effect_load_scene does, and reports the mistakes in shaders too. It starts OpenGL only
 * for an effect that has one, and adds a warning if it cannot. */
ExitStatus drawable_load_scene(const char *name, const Arguments *arguments, Scene *scene);

/* The loader behind it, which prints nothing. */
SceneLoader drawable_load;

#endif
