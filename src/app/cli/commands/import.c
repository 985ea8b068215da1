/* mote import: another tool's effects, as .ini files with their textures beside them. */
#include "app/import/import.h"
#include "app/cli/arguments/command.h"
#include "app/cli/commands/import_writer.h"
#include "app/system/path.h"
#include "assets/reader.h"
#include "assets/scene.h"
#include "base/limits.h"

#include <stdio.h>
#include <string.h>

enum { OUTPUT, FORCE, TEXTURES, Y_AXIS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [OUTPUT] = {.name = "--output",
                .letter = 'o',
                .kind = FLAG_PATH,
                .value_name = "OUT",
                .help = "the .ini file to write, or a folder; standard output by default"},
    [FORCE] = {.name = "--force", .kind = FLAG_SWITCH, .help = "replace existing files"},
    [TEXTURES] = {.name = "--textures",
                  .kind = FLAG_PATH,
                  .value_name = "FOLDER",
                  .help = "where to look for images that are not beside the file"},
    [Y_AXIS] = {.name = "--y-axis",
                .kind = FLAG_WORD,
                .value_name = "up|down",
                .words = {"up", "down"},
                .help = "which way y points in a .pex or .plist, if it comes out upside down"},
};

/* On standard output, a texture can only be a file that is already there. */
static const char *place_nowhere(void *user, const ImportImage *image) {
    (void)user;
    return image->found_at;
}

static ImportOptions options_for(const Arguments *given, const char *path) {
    const FlagValue *axis = &given->values[Y_AXIS];
    ImportOptions options = {.path = path,
                             .image_folder = given->values[TEXTURES].text,
                             .files = mote_file_reader(NULL),
                             .place_image = place_nowhere};
    if (axis->given) options.y_axis = axis->word == 0 ? IMPORT_Y_UP : IMPORT_Y_DOWN;
    return options;
}

/* Converts a file and prints what was found. The result must be freed whatever the status. */
static ExitStatus convert(const ImportOptions *options, ImportResult *result) {
    const mote_reader *files = &options->files;
    mote_file file;
    const char *cause;
    mote_status status = reader_open(files, options->path, LIMIT_TEXT_BYTES, &file, &cause);
    if (status == MOTE_ERROR_MEMORY) return say_failure(options->path, status);
    if (cause) return say_error(EXIT_BAD_INPUT, "cannot read %s: %s", options->path, cause);
    status = import_convert(file.bytes, file.size, options, result);
    reader_close(files, &file);
    const Scene scene = {.diagnostics = result->diagnostics,
                         .diagnostic_count = result->diagnostic_count};
    scene_print_diagnostics(&scene, stderr);
    return status == MOTE_ERROR_INPUT ? EXIT_BAD_INPUT : say_failure(options->path, status);
}

static ExitStatus import_to_standard_output(const Arguments *given) {
    if (given->operand_count > 1) {
        return say_error(EXIT_BAD_USAGE, "several files need a folder: add -o FOLDER");
    }
    const ImportOptions options = options_for(given, given->operands[0]);
    ImportResult result = {0};
    const ExitStatus status = convert(&options, &result);
    if (status == EXIT_DONE) fwrite(result.text, 1, result.text_size, stdout);
    import_result_free(&result);
    return status;
}

static ExitStatus import_to_file(const Arguments *given, const char *source, ImportWriter *writer) {
    ImportOptions options = options_for(given, source);
    options.stem = writer->stem;
    options.place_image = import_writer_place_image;
    options.user = writer;
    ImportResult result = {0};
    ExitStatus status = import_writer_begin(writer, source);
    if (status == EXIT_DONE) status = convert(&options, &result);
    if (status == EXIT_DONE) status = import_writer_commit(writer, result.text, result.text_size);
    import_result_free(&result);
    return status;
}

static ExitStatus run(const Arguments *given) {
    const char *out = given->values[OUTPUT].text, *textures = given->values[TEXTURES].text;
    if (textures && !path_is_folder(textures)) {
        return say_error(EXIT_BAD_USAGE, "--textures takes a folder, and '%s' is none", textures);
    }
    if (!out || strcmp(out, "-") == 0) return import_to_standard_output(given);
    const size_t length = strlen(out);
    if (length == 0) return say_error(EXIT_BAD_USAGE, "-o needs the name of a file or a folder");
    const bool names_folder = out[length - 1] == '/' || path_is_folder(out);
    if (given->operand_count > 1 && !names_folder && length > 4 &&
        strcmp(out + length - 4, ".ini") == 0) {
        return say_error(EXIT_BAD_USAGE, "several files need a folder, but -o names '%s'", out);
    }
    ImportWriter writer = {.out = out,
                           .into_folder = names_folder || given->operand_count > 1,
                           .force = given->values[FORCE].given};
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < given->operand_count && worst != EXIT_ENVIRONMENT; i++) {
        const ExitStatus status = import_to_file(given, given->operands[i], &writer);
        if (status > worst) worst = status;
    }
    import_writer_free(&writer);
    return worst;
}

const Command import_command = {
    .name = "import",
    .usage = "FILE...",
    .summary = "convert Particle Designer, cocos2d and libGDX effects",
    .description =
        "Converts .pex, .plist and libGDX .p files, told apart by their content, to .ini files. "
        "Textures are written beside the output. Whatever is approximate is a warning, and a "
        "comment in the output.\n"
        "Several files go into a folder. Each is written whole or not at all, and a bad one does "
        "not stop the rest. Every command that plays an effect also takes these files directly.",
    .examples = {"mote import fire.pex -o fire.ini", "mote import *.plist -o effects/",
                 "mote import smoke.p --textures images -o smoke.ini"},
    .operands = OPERAND_FILE,
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
