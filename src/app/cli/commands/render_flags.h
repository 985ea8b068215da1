/* The flags of `mote render`, and the settings of an export that they make. */
#ifndef MOTE_APP_CLI_COMMANDS_RENDER_FLAGS_H
#define MOTE_APP_CLI_COMMANDS_RENDER_FLAGS_H

#include "app/cli/arguments/command.h"
#include "app/export/settings.h"

enum {
    RENDER_OUTPUT,
    RENDER_TIME,
    RENDER_FROM,
    RENDER_TO,
    RENDER_FPS,
    RENDER_LOOP,
    RENDER_SIZE,
    RENDER_BACKGROUND,
    RENDER_ALPHA,
    RENDER_SHEET,
    RENDER_PADDING,
    RENDER_SUPERSAMPLE,
    RENDER_ONLY,
    RENDER_FIT,
    RENDER_QUALITY,
    RENDER_FLAG_COUNT
};

extern const Flag render_flags[RENDER_FLAG_COUNT];

/* In the order of their flags' words. */
enum { ALPHA_STRAIGHT, ALPHA_PREMULTIPLIED };
enum { FIT_MOST, FIT_ALL };

/* Starts the settings from what the command line alone decides, or says what is wrong. */
ExitStatus render_flags_read_picture(const Arguments *arguments, const char *output_name,
                                     ExportSettings *settings);

/* Adds the frames, which depend on the effect too. */
ExitStatus render_flags_read_frames(const Arguments *arguments, const mote_effect *effect,
                                    ExportSettings *settings);

#endif
