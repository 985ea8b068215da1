/* Checks the flags of `mote render` against one another, and turns them into ExportSettings. The
 * four steps go in this order, and say any mistake themselves. */
#ifndef MOTE_APP_CLI_COMMANDS_RENDER_RENDER_SETTINGS_H
#define MOTE_APP_CLI_COMMANDS_RENDER_RENDER_SETTINGS_H

#include "app/cli/arguments/flag.h"
#include "app/export/settings.h"

/* The rows of render.c's table of flags. */
enum {
    OUTPUT,
    TIME,
    FROM,
    TO,
    FPS,
    LOOP,
    SIZE,
    BACKGROUND,
    ALPHA,
    SHEET,
    PADDING,
    SUPERSAMPLE,
    ONLY,
    FIT,
    QUALITY,
    FLAG_COUNT
};

/* In the order of their flags' words. */
enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
enum { FIT_MOST, FIT_ALL };

/* Starts the settings from what the command line alone decides. */
ExitStatus render_read_picture(const FlagValue *values, const char *output_name,
                               ExportSettings *settings);

/* These add what depends on the effect too: the size (in render_size.c), the frames, and then the
 * look and the camera. */
ExitStatus render_read_size(const FlagValue *values, const mote_effect *effect,
                            ExportSettings *settings);
ExitStatus render_read_frames(const FlagValue *values, const mote_effect *effect,
                              ExportSettings *settings);
void render_choose_view(const FlagValue *values, const mote_effect *effect,
                        const mote_instance_options *options, ExportSettings *settings);

#endif
