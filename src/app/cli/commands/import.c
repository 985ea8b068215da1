/* mote import: another tool's effects, as .ini files with their textures beside them. */
#include "app/import/import.h"
#include "app/cli/arguments/command.h"
#include "app/cli/commands/import_writer.h"
#include "app/system/files/path.h"
#include "assets/reader.h"
#include "assets/scene.h"
#include "base/limits.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { OUTPUT, FORCE, TEXTURES, Y_AXIS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [OUTPUT] = {.name = "--output",
                .letter = 'o',
                .kind = FLAG_PATH,
                .value_name = "OUT",
                .help = "the .ini file to write, or a folder; standard output by default"},
    [FORCE] = {.name = "--force", .help = "replace existing files"},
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

/* With a null writer the text goes to standard output. */
static ExitStatus import_one(const FlagValue *values, const char *source, ImportWriter *writer) {
    ImportOptions options = {.path = source,
                             .image_folder = values[TEXTURES].text,
                             .stem = writer ? writer->stem : NULL,
                             .files = mote_file_reader(NULL),
                             .follows_links = true,
                             .place_image = writer ? import_writer_place_image : place_nowhere,
                             .user = writer};
    if (values[Y_AXIS].given) options.y_axis = values[Y_AXIS].word ? IMPORT_Y_DOWN : IMPORT_Y_UP;
    ImportResult result = {0};
    ExitStatus status = writer ? import_writer_begin(writer, source) : EXIT_DONE;
    if (status == EXIT_DONE) status = convert(&options, &result);
    if (status == EXIT_DONE && writer)
        status = import_writer_commit(writer, result.text, result.text_size);
    else if (status == EXIT_DONE && fputs(result.text, stdout) == EOF)
        status = say_output_failure(errno);
    import_result_free(&result);
    return status;
}

static ExitStatus run(const Arguments *arguments) {
    const FlagValue *values = arguments->values;
    const char *out = values[OUTPUT].text, *textures = values[TEXTURES].text;
    const bool several = arguments->operand_count > 1;
    if (textures && !path_is_folder(textures)) {
        return say_error(EXIT_BAD_USAGE, "--textures takes a folder, and '%s' is none", textures);
    }
    if (!out || strcmp(out, "-") == 0) {
        if (several) return say_error(EXIT_BAD_USAGE, "several files need a folder: add -o FOLDER");
        return import_one(values, arguments->operands[0], NULL);
    }
    const size_t length = strlen(out);
    const bool names_folder = !*path_file_name(out) || path_is_folder(out);
    if (several && !names_folder && length > 4 && strcmp(out + length - 4, ".ini") == 0) {
        return say_error(EXIT_BAD_USAGE, "several files need a folder, but -o names '%s'", out);
    }
    ImportWriter writer = {out, names_folder || several, .force = values[FORCE].given};
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < arguments->operand_count && worst != EXIT_ENVIRONMENT; i++) {
        const ExitStatus status = import_one(values, arguments->operands[i], &writer);
        if (status > worst) worst = status;
    }
    arena_release(&writer.arena);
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
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
