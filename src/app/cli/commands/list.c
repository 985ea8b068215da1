/* mote list: what is built in, one name a line. */
#include "app/cli/arguments/command.h"

#include <stdio.h>
#include <string.h>

enum { TEXTURES, KEYS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [TEXTURES] = {.name = "--textures", .help = "list the built-in textures instead"},
    [KEYS] = {.name = "--keys", .help = "list the keys of the effect language instead"},
};

/* An effect's file opens with a comment, and its first sentence says what the effect is. */
static void print_first_sentence(const char *text) {
    while (*text == ';' || *text == '#') {
        text += strspn(text, ";# ");
        for (; *text && *text != '\n'; text++) {
            if (*text == '.' && (text[1] == ' ' || text[1] == '\n')) return;
            putchar(*text);
        }
        if (*text) text++;
        if (*text == ';' || *text == '#') putchar(' ');
    }
}

static void list_builtins(mote_builtin_kind kind) {
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *builtin = mote_builtin_at(i);
        if (builtin->kind != kind) continue;
        if (kind == MOTE_BUILTIN_EFFECT) {
            printf("%-17s ", builtin->name);
            print_first_sentence((const char *)builtin->bytes);
        } else {
            fputs(builtin->name, stdout);
        }
        putchar('\n');
    }
}

static void list_keys(void) {
    for (size_t i = 0; mote_key_at(i); i++) {
        printf("%s.%s\n", mote_key_at(i)->section, mote_key_at(i)->name);
    }
}

static ExitStatus run(const Arguments *arguments) {
    const bool textures = arguments->values[TEXTURES].given;
    if (!arguments->values[KEYS].given) {
        list_builtins(textures ? MOTE_BUILTIN_TEXTURE : MOTE_BUILTIN_EFFECT);
    } else if (textures) {
        return say_error(EXIT_BAD_USAGE, "give --textures or --keys, not both");
    } else {
        list_keys();
    }
    return EXIT_DONE;
}

const Command list_command = {
    .name = "list",
    .usage = "",
    .summary = "name the built-in effects",
    .description = "Prints a line for each built-in effect: its name, and what it shows. Any "
                   "command takes such a name in place of a file.",
    .examples = {"mote list", "mote list --textures"},
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
