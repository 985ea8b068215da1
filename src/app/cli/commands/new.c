/* mote new: a copy of a built-in effect, to start one's own from. */
#include "app/cli/arguments/command.h"
#include "app/system/files/atomic_file.h"
#include "app/system/files/path.h"
#include "base/builtin.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { FROM, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [FROM] = {.name = "--from",
              .kind = FLAG_BUILTIN,
              .value_name = "BUILT-IN",
              .help = "the effect to copy; by default the one called NAME, or else fire"},
};

/* The built-in that a path written in `owner` leads to, or NULL. */
static const mote_builtin *follow_path(const mote_builtin *owner, const char *written, int length) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", owner->path);
    char *end = strrchr(path, '/') + 1;
    for (; strncmp(written, "../", 3) == 0 && end[-1] == '/'; written += 3, length -= 3) {
        do end--;
        while (end[-1] != '/' && end[-1] != ':');
    }
    snprintf(end, sizeof path - (size_t)(end - path), "%.*s", length, written);
    const mote_builtin *effect = mote_builtin_find(MOTE_BUILTIN_EFFECT, path);
    return effect ? effect : mote_builtin_find(MOTE_BUILTIN_TEXTURE, path);
}

/* The copy has no neighbours, so a path to another built-in is spelled out in full. */
static void copy_line(FILE *copy, const mote_builtin *source, const char *line, size_t length) {
    const char *equals = line + strcspn(line, "=;#\n");
    if (*equals == '=') {
        const char *value = equals + 1 + strspn(equals + 1, " ");
        const size_t value_length = strcspn(value, " ;\n");
        const mote_builtin *named = follow_path(source, value, (int)value_length);
        if (named) {
            fprintf(copy, "%.*s%s", (int)(value - line), line, named->path);
            length -= (size_t)(value + value_length - line);
            line = value + value_length;
        }
    }
    fwrite(line, 1, length, copy);
}

/* The caller frees the text, whatever the result. Returns 0 or an errno value. */
static int copy_text(const mote_builtin *source, char **text, size_t *size) {
    FILE *copy = open_memstream(text, size);
    if (!copy) return ENOMEM;
    for (const char *line = (const char *)source->bytes; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        copy_line(copy, source, line, length);
        line += length;
    }
    const bool failed = ferror(copy);
    return fclose(copy) != 0 || failed ? ENOMEM : 0;
}

/* An effect's shader has the effect's name, and keeps it. One that is there already stays, since it
 * may be the user's work on an earlier copy. Returns 0 or an errno value. */
static int copy_shader(const mote_builtin *source, const char *effect_path) {
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, BUILTIN_PREFIX "effects/%s.glsl", source->name);
    const mote_builtin *shader = builtin_find_shader(path);
    if (!shader) return 0;
    snprintf(path, sizeof path, "%.*s%s", (int)(path_file_name(effect_path) - effect_path),
             effect_path, path_file_name(shader->path));
    const int error = atomic_file_create(path, shader->bytes, shader->size);
    if (!error) say("wrote %s, its shader", path);
    if (error == EEXIST) say("its shader is the %s that was there already", path);
    return error == EEXIST ? 0 : error;
}

static ExitStatus write_copy(const mote_builtin *source, const char *path) {
    char *text = NULL;
    size_t size = 0;
    int error = copy_text(source, &text, &size);
    if (!error) error = atomic_file_create(path, text, size);
    free(text);
    if (error == EEXIST) {
        return say_error(EXIT_BAD_INPUT, "%s already exists; choose another name", path);
    }
    if (error) return say_error(EXIT_ENVIRONMENT, "cannot write %s: %s", path, strerror(error));
    say("wrote %s, a copy of %s; 'mote play %s' shows each save", path, source->name, path);
    error = copy_shader(source, path);
    if (!error) return EXIT_DONE;
    remove(path);
    return say_error(EXIT_ENVIRONMENT, "cannot write its shader, so it is gone again: %s",
                     strerror(error));
}

static ExitStatus run(const Arguments *arguments) {
    const char *name = arguments->operands[0];
    size_t length = strlen(name);
    const char *ending = ".ini";
    if (length >= 4 && strcasecmp(name + length - 4, ending) == 0) {
        length -= 4;
        ending = name + length;
    }
    if (length == 0 || length + 5 > PATH_MAX || name[length - 1] == '/') {
        return say_error(EXIT_BAD_USAGE, "'%s' is no name for a file", name);
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)length, name);

    const FlagValue *from = &arguments->values[FROM];
    const char *wanted = from->given ? from->text : path_file_name(path);
    const mote_builtin *source = mote_builtin_find(MOTE_BUILTIN_EFFECT, wanted);
    snprintf(path + length, sizeof path - length, "%s", ending);
    return write_copy(source ? source : mote_builtin_find(MOTE_BUILTIN_EFFECT, "fire"), path);
}

const Command new_command = {
    .name = "new",
    .usage = "NAME",
    .summary = "start a commented file from a built-in effect",
    .description = "Writes NAME.ini, a copy of a built-in effect with its comments, and beside "
                   "it the shader of one that has its own. It never replaces a file.",
    .examples = {"mote new mine", "mote new blast --from explosion"},
    .operands = OPERAND_FILE,
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
