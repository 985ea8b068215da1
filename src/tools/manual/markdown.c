/* Writes the generated parts of docs/command-line.md, docs/format.md and docs/player.md. */
#include "tools/manual/manual.h"

#include "app/player/controls/bindings.h"

static void write_prose(const char *text) {
    manual_escape(text, "\n|*<", (const char *const[]){"\n\n", "\\|", "\\*", "\\<"});
}

static void write_flags(const Flag *flags, size_t count) {
    if (count > 0) puts("\n| Flag | Meaning |\n|---|---|");
    for (size_t i = 0; i < count; i++) {
        fputs("| `", stdout);
        manual_escape(usage_flag_form(&flags[i]).text, "|", (const char *const[]){"\\|"});
        fputs("` | ", stdout);
        write_prose(usage_flag_text(&flags[i]).text);
        puts(" |");
    }
}

static void write_command(const Command *command) {
    printf("\n## mote %s\n\n`%s`\n\n", command->name, usage_line(command).text);
    write_prose(command->description);
    putchar('\n');
    write_flags(command->flags, command->flag_count);
    if (command->operands == OPERAND_EFFECT) puts("\nIt takes the [common flags](#common-flags).");
    puts("\n```sh");
    for (size_t i = 0; i < COMMAND_MOST_EXAMPLES && command->examples[i]; i++) {
        puts(command->examples[i]);
    }
    puts("```");
}

void manual_write_commands(void) {
    puts("\n## Commands\n\n| Command | Does |\n|---|---|");
    for (size_t i = 0; all_commands[i]; i++) {
        const Command *command = all_commands[i];
        printf("| [`%s`](#mote-%s) | %s |\n", command->name, command->name, command->summary);
    }
    puts("\n## Common flags");
    write_flags(common_flags, COMMON_FLAG_COUNT);
    for (size_t i = 0; all_commands[i]; i++) write_command(all_commands[i]);
}

static void write_key(const mote_key *key) {
    printf("| `%s` | %s", key->name, key->kind);
    if (*key->unit) printf(" (%s)", key->unit);
    if (*key->allowed) printf(": %s", key->allowed);
    fputs(" | ", stdout);
    write_prose(key->fallback);
    fputs(" | ", stdout);
    write_prose(key->help);
    puts(" |");
}

void manual_write_keys(void) {
    const mote_key *key, *previous = NULL;
    for (size_t i = 0; (key = mote_key_at(i)); i++, previous = key) {
        if (!previous || strcmp(previous->topic, key->topic) != 0) {
            printf("\n### `[%s]`", key->section);
            if (strcmp(key->section, "emitter") == 0) printf(": %s", key->topic);
            puts("\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|");
        }
        write_key(key);
    }
}

void manual_write_controls(void) {
    const Binding *row;
    for (size_t i = 0; (row = binding_at(i)); i++) {
        if (row->topic) printf("\n| %s | |\n|---|---|\n", row->topic);
        printf("| %s | %s |\n", row->label, row->help);
    }
}
