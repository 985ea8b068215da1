/* mote check: every error and warning of some effects, those of their images, models and shaders
 * included. */
#include "app/cli/commands/drawable.h"
#include "app/cli/commands/standard_input.h"
#include "app/cli/print/findings.h"
#include "app/system/files/overlay.h"

#include <stdlib.h>

enum { STRICT, NAME, FORMAT, FLAG_COUNT };
enum { AS_TEXT, AS_LINES, AS_JSON };

static const Flag flags[FLAG_COUNT] = {
    [STRICT] = {.name = "--strict", .help = "fail on warnings too"},
    [NAME] = {.name = "--name",
              .kind = FLAG_PATH,
              .value_name = "PATH",
              .help = "the file that standard input stands for, in messages and relative paths"},
    [FORMAT] = {.name = "--format",
                .kind = FLAG_WORD,
                .value_name = "text|line|json",
                .words = {[AS_TEXT] = "text", [AS_LINES] = "line", [AS_JSON] = "json"},
                .fallback = "text",
                .help = "for people, on standard error; or a line for each mistake, or JSON, on "
                        "standard output"},
};

typedef struct Check {
    const Arguments *arguments;
    size_t format;
    const char *input_name;
    Overlay input; /* standard input, laid over the file of that name */
    json_t *findings;
} Check;

static ExitStatus lack_memory(void) {
    return say_error(EXIT_ENVIRONMENT, "out of memory");
}

static ExitStatus take_input(Check *check) {
    const size_t count = standard_input_count(check->arguments);
    const FlagValue *name = &check->arguments->values[NAME];
    if (count > 1) return say_error(EXIT_BAD_USAGE, "- is given twice");
    if (name->given && count == 0)
        return say_error(EXIT_BAD_USAGE, "--name is for standard input, so give - as the FILE");
    if (count == 0) return EXIT_DONE;
    check->input_name = name->given ? name->text : STANDARD_INPUT_NAME;
    char *bytes;
    size_t size;
    /* For a program, too long a text must be among the diagnostics. */
    ExitStatus status = check->format == AS_TEXT ? standard_input_read(&bytes, &size)
                                                 : standard_input_read_head(&bytes, &size);
    if (status == EXIT_DONE && !overlay_set(&check->input, check->input_name, bytes, size))
        status = lack_memory();
    free(bytes);
    return status;
}

static bool report(const Check *check, const Scene *scene) {
    if (check->format == AS_LINES) return findings_print_lines(scene);
    if (check->format == AS_JSON) return findings_append_json(scene, check->findings);
    scene_print_diagnostics(scene, stderr);
    return true;
}

static ExitStatus check_path(const Check *check, const char *path) {
    mote_load_options options = effect_load_options(check->arguments);
    options.reader = overlay_reader(&check->input);
    Scene scene = {0};
    const mote_status loaded = drawable_load(&scene, path, &options, NULL);
    const bool is_reported = report(check, &scene);
    const bool is_too_loose = check->arguments->values[STRICT].given && scene.diagnostic_count > 0;
    scene_free(&scene);
    if (!is_reported) return lack_memory();
    if (loaded != MOTE_OK && loaded != MOTE_ERROR_INPUT) return say_failure(path, loaded);
    return loaded == MOTE_OK && !is_too_loose ? EXIT_DONE : EXIT_BAD_INPUT;
}

/* For a program, a missing file is loaded all the same, which puts it among the diagnostics. */
static ExitStatus check_operand(const Check *check, const char *operand) {
    if (standard_input_is(operand)) return check_path(check, check->input_name);
    const char *path;
    const ExitStatus found = effect_resolve(operand, check->arguments, &path);
    return found != EXIT_DONE && check->format == AS_TEXT ? found : check_path(check, path);
}

static ExitStatus check_all(const Check *check) {
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < check->arguments->operand_count; i++) {
        const ExitStatus status = check_operand(check, check->arguments->operands[i]);
        if (status > worst) worst = status;
    }
    return check->format != AS_JSON || findings_print_json(check->findings) ? worst : lack_memory();
}

static ExitStatus run(const Arguments *arguments) {
    Check check = {arguments, arguments->values[FORMAT].word, .findings = json_array()};
    ExitStatus status = take_input(&check);
    if (status == EXIT_DONE) status = check_all(&check);
    overlay_free(&check.input);
    json_decref(check.findings);
    return status;
}

const Command check_command = {
    .name = "check",
    .usage = "FILE...",
    .summary = "report every error and warning",
    .description =
        "Loads each effect, with its includes, textures, models and shaders, and reports "
        "every mistake as FILE:LINE:COLUMN, with the line and the likely fix. A clean "
        "file prints nothing. Shaders are compiled once all else is right. Only they need "
        "OpenGL; without that, a warning says that they were not checked.\n"
        "The FILE - is standard input. With --name, its text takes the place of that file, which "
        "need not exist, for every effect that is checked.",
    .examples = {"mote check fire.ini", "mote check --strict effects/*.ini",
                 "mote check - --name fire.ini --format json < draft"},
    .operands = OPERAND_EFFECT,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
