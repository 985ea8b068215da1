/* mote format: aligns the values and comments of effect files. */
#include "app/cli/commands/standard_input.h"
#include "app/system/files/rewrite.h"
#include "assets/reader.h"
#include "effect/formatter/formatter.h"
#include "effect/index/index.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHECK, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [CHECK] = {.name = "--check",
               .help = "change nothing; name the files that would change, and fail if any would"},
};

static ExitStatus explain(const char *name, FormatStatus status) {
    if (status == FORMAT_NO_EFFECT) {
        say_warning("%s has no section of an effect, or too few of its keys, and is left as it is",
                    name);
    } else if (status == FORMAT_TOO_LARGE) {
        return say_error(EXIT_BAD_INPUT,
                         "%s is too large to format: the limits are %d MiB and 2^19 lines", name,
                         LIMIT_TEXT_BYTES >> 20);
    }
    return status == FORMAT_NO_MEMORY ? say_failure(name, MOTE_ERROR_MEMORY) : EXIT_DONE;
}

/* Renaming a new file over it would get past a file's being read-only. */
static ExitStatus save(const char *path, FileContent known, Formatted formatted) {
    const char *cause =
        access(path, W_OK) != 0
            ? strerror(errno)
            : rewrite_file(path, known, (FileContent){formatted.bytes, formatted.size});
    return cause ? say_error(EXIT_ENVIRONMENT, "cannot write %s: %s", path, cause) : EXIT_DONE;
}

/* A section's name alone does not make a file an effect: the language server's rule decides. */
static Formatted format_if_effect(const char *name, FileContent content, Arena *memory) {
    const Formatted formatted = formatter_run(content.bytes, content.size, memory);
    if (formatted.status != FORMAT_CHANGED) return formatted;
    mote_load_options options = mote_load_defaults();
    options.text = content.bytes;
    options.text_size = content.size;
    EffectIndex *index = index_create(name, &options);
    const Formatted given = {index ? FORMAT_NO_EFFECT : FORMAT_NO_MEMORY, content.bytes,
                             content.size};
    const bool is_effect = index && index_may_be_effect(index);
    index_free(index);
    return is_effect ? formatted : given;
}

static ExitStatus format_content(const char *operand, FileContent content, bool only_checks) {
    const char *name = standard_input_is(operand) ? STANDARD_INPUT_NAME : operand;
    Arena memory = {0};
    const Formatted formatted = format_if_effect(name, content, &memory);
    ExitStatus status = explain(name, formatted.status);
    if (standard_input_is(operand) && !only_checks) {
        fwrite(formatted.bytes, 1, formatted.size, stdout);
    } else if (formatted.status == FORMAT_CHANGED) {
        if (only_checks) puts(name);
        status = only_checks ? EXIT_BAD_INPUT : save(operand, content, formatted);
    }
    arena_release(&memory);
    return status;
}

static ExitStatus format_input(bool only_checks) {
    char *bytes;
    size_t size;
    ExitStatus status = standard_input_read(&bytes, &size);
    if (status == EXIT_DONE) status = format_content("-", (FileContent){bytes, size}, only_checks);
    free(bytes);
    return status;
}

static ExitStatus format_file(const char *path, bool only_checks) {
    const mote_reader reader = mote_file_reader(NULL);
    mote_file file;
    char cause[CAUSE_BYTES];
    const mote_status opened = reader_open_within(&reader, path, LIMIT_TEXT_BYTES, 0, &file, cause);
    if (opened != MOTE_OK) {
        return say_error(opened == MOTE_ERROR_MEMORY ? EXIT_ENVIRONMENT : EXIT_BAD_INPUT,
                         "cannot read %s: %s", path, cause);
    }
    const ExitStatus status =
        format_content(path, (FileContent){file.bytes, file.size}, only_checks);
    reader_close(&reader, &file);
    return status;
}

static ExitStatus run(const Arguments *arguments) {
    if (standard_input_count(arguments) > 1) return say_error(EXIT_BAD_USAGE, "- is given twice");
    const bool only_checks = arguments->values[CHECK].given;
    ExitStatus worst = EXIT_DONE;
    for (size_t i = 0; i < arguments->operand_count; i++) {
        const char *operand = arguments->operands[i];
        const ExitStatus status = standard_input_is(operand) ? format_input(only_checks)
                                                             : format_file(operand, only_checks);
        if (status > worst) worst = status;
    }
    return worst;
}

const Command format_command = {
    .name = "format",
    .usage = "FILE...",
    .summary = "align the values and comments of effect files",
    .description =
        "Aligns each section's values, trailing comments and continued lines, and saves each "
        "file that changes. The FILE - goes from standard input to standard output.\n"
        "Only the spaces around keys, values and comments change, so a file keeps its meaning, "
        "its line numbers, its encoding and its line ends. A line that cannot be read is left "
        "alone, and so is a text or a path that goes on over several lines.",
    .examples = {"mote format fire.ini", "mote format --check effects/*.ini"},
    .operands = OPERAND_FILE,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
