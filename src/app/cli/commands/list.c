/* mote list: what is built in, one name a line. */
#include "app/cli/arguments/command.h"
#include "app/cli/commands/texture_notes.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { TEXTURES, MESHES, LONG, KEYS, FLAG_COUNT };

static const Flag flags[FLAG_COUNT] = {
    [TEXTURES] = {.name = "--textures", .help = "list the built-in textures instead"},
    [MESHES] = {.name = "--meshes", .help = "list the built-in meshes instead"},
    [LONG] = {.name = "--long", .help = "describe the textures or meshes even in a pipe or a file"},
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

static void list_effects(void) {
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *builtin = mote_builtin_at(i);
        if (builtin->kind != MOTE_BUILTIN_EFFECT) continue;
        printf("%-17s ", builtin->name);
        print_first_sentence((const char *)builtin->bytes);
        putchar('\n');
    }
}

static void list_textures(bool describes) {
    for (size_t i = 0; mote_builtin_at(i); i++) {
        const mote_builtin *builtin = mote_builtin_at(i);
        if (builtin->kind != MOTE_BUILTIN_TEXTURE) continue;
        const TextureNote note = texture_note_find(builtin->name);
        const char *tint = note.has_color ? "coloured" : "grey";
        if (describes)
            printf("%-17s %-9s %s\n", note.name, tint, note.description);
        else
            puts(note.name);
    }
}

static void list_meshes(bool describes) {
    static const char *const meshes[][2] = {
        {"cone", "a closed cone, with its point up"},
        {"crystal", "a six-sided crystal with pointed ends; each seed cuts another"},
        {"cube", "a cube, with the whole texture on each face"},
        {"cylinder", "an upright cylinder, with both ends closed"},
        {"disc", "a flat circle on y = 0"},
        {"dome", "the top half of a sphere, standing on y = 0"},
        {"ring", "a flat band on y = 0, from radius 0.4 to 0.5"},
        {"rock", "a stone with flat faces; each seed cuts another"},
        {"sphere", "a ball"},
        {"torus", "a level ring of tube, 0.25 thick"}};
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        if (describes)
            printf("%-17s %s\n", meshes[i][0], meshes[i][1]);
        else
            puts(meshes[i][0]);
    }
}

static void list_keys(void) {
    for (size_t i = 0; mote_key_at(i); i++) {
        printf("%s.%s\n", mote_key_at(i)->section, mote_key_at(i)->name);
    }
}

static ExitStatus run(const Arguments *arguments) {
    const FlagValue *values = arguments->values;
    if (values[TEXTURES].given + values[MESHES].given + values[KEYS].given > 1)
        return say_error(EXIT_BAD_USAGE, "give only one of --textures, --meshes and --keys");
    /* Scripts take each whole line for a name, so only a terminal gets more unasked. */
    const bool describes = values[LONG].given || isatty(fileno(stdout));
    if (values[TEXTURES].given)
        list_textures(describes);
    else if (values[MESHES].given)
        list_meshes(describes);
    else if (values[KEYS].given)
        list_keys();
    else
        list_effects();
    return EXIT_DONE;
}

const Command list_command = {
    .name = "list",
    .usage = "",
    .summary = "name the built-in effects",
    .description =
        "Prints a line for each built-in effect: its name, and what it shows. Any "
        "command takes such a name in place of a file.\n"
        "With --textures a line has the name, 'grey' or 'coloured', and what the texture "
        "shows. A grey one has no colour until an emitter's colour tints it. With "
        "--meshes a line has the name and the shape, which is 1 wide. A pipe or "
        "a file gets the names alone, unless --long is given.",
    .examples = {"mote list", "mote list --textures", "mote list --meshes"},
    .flags = flags,
    .flag_count = FLAG_COUNT,
    .run = run,
};
