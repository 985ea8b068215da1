/* Keeps `mote render` from replacing a file that the user did not mean it to. */
#ifndef MOTE_APP_CLI_COMMANDS_RENDER_RENDER_OUTPUT_H
#define MOTE_APP_CLI_COMMANDS_RENDER_RENDER_OUTPUT_H

#include "app/cli/print/say.h"
#include "app/export/settings.h"
#include "assets/scene.h"

/* Names the output NAME.png after the effect, in the current folder, or NAME-2.png and so on, so
 * that it replaces nothing. */
void render_choose_name(const char *effect, ExportSettings *settings);

/* Refuses to replace a file that the effect uses, or a .json file that is not a sheet's. */
ExitStatus render_check_output(const Scene *scene, const ExportSettings *settings);

#endif
