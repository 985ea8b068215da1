/* From the command line to libmote: which file an EFFECT names, and the options of the flags that
 * every loading command takes. */
#ifndef MOTE_APP_CLI_ARGUMENTS_EFFECT_OPTIONS_H
#define MOTE_APP_CLI_ARGUMENTS_EFFECT_OPTIONS_H

#include "app/cli/arguments/command.h"
#include "assets/scene.h"

/* Gives the path to load: `name` itself if anything but a folder has that name, else the path of
 * the built-in so named, else that of a folder. If there is none it says so, with the nearest
 * spelling, and gives EXIT_BAD_INPUT. */
ExitStatus effect_resolve(const char *name, const Arguments *arguments, const char **path);

/* The options hold --set and the reader of the file system, and point into `arguments`. */
mote_load_options effect_load_options(const Arguments *arguments);

/* The options hold --seed, --threads and --max-particles. For `--seed random`, each call draws a
 * seed and says which. */
mote_instance_options effect_instance_options(const Arguments *arguments);

/* Resolves and loads an EFFECT with its images, and prints its diagnostics. The scene must be freed
 * whatever the result. */
ExitStatus effect_load_scene(const char *name, const Arguments *arguments, SceneLoader *loader,
                             Scene *scene);

#endif
