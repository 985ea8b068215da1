/* mote check: every error and warning of some effects, those of their images, models and shaders
 * included. */
#include "app/cli/commands/drawable.h"

enum { STRICT, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [STRICT] = {.name = "--strict", .help = "fail on warnings too"},
};

static ExitStatus check_one(const char *name, const Arguments *arguments) {
    Scene scene;
    ExitStatus status = drawable_load_scene(name, arguments, &scene);
    if (status == EXIT_DONE && arguments->values[STRICT].given && scene.diagnostic_count > 0) {
        status = EXIT_BAD_INPUT;
    }
    scene_free(&scene);
    return status;
}

static ExitStatus run(const Arguments *arguments) {
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const ExitStatus status = check_one(arguments->operands[i], arguments);
        if (status > worst) worst = status;
    }
    return worst;
}

const Command check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "report every error and warning",
    .description =
        "Loads each effect, with its includes, textures, models and shaders, and reports "
        "every mistake as FILE:LINE:COLUMN, with the line and the likely fix. A clean "
        "file prints nothing. Shaders are compiled once all else is right. Only they need "
        "OpenGL; without that, a warning says that they were not checked.",
    .examples = {"mote check fire.ini", "mote check --strict effects/*.ini"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
