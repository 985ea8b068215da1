#include "tools/manual/manual.h"

static void write_prose(const char *text) {
    write_escaped(text, "\n|*<", (const char *const[]){"\n\n", "\\|", "\\*", "\\<"});
}

static void write_flags(const Flag *rows, size_t count) {
    if (count > 0) puts("\n| Flag | Meaning |\n|---|---|");
    for (size_t index = 0; index < count; index++) {
        fputs("| `", stdout);
        write_escaped(help_flag_form(&rows[index]).text, "|", (const char *const[]){"\\|"});
        fputs("` | ", stdout);
        write_prose(help_flag_text(&rows[index]).text);
        puts(" |");
    }
}

static void write_command(const Command *topic) {
    printf("\n## mote %s\n\n`%s`\n\n", topic->name, help_usage(topic).text);
    write_prose(topic->description);
    putchar('\n');
    write_flags(topic->flags, topic->flag_count);
    if (topic->loads_effects) puts("\nIt takes the [common flags](#common-flags).");
    puts("\n```sh");
    for (size_t index = 0; index < COMMAND_MOST_EXAMPLES && topic->examples[index]; index++) {
        puts(topic->examples[index]);
    }
    puts("```");
}

void write_markdown(void) {
    puts("\n## Commands\n\n| Command | Does |\n|---|---|");
    for (size_t index = 0; command_at(index); index++) {
        const Command *topic = command_at(index);
        printf("| [`%s`](#mote-%s) | %s |\n", topic->name, topic->name, topic->summary);
    }
    puts("\n## Common flags");
    write_flags(common_flags, COMMON_FLAG_COUNT);
    for (size_t index = 0; command_at(index); index++) write_command(command_at(index));
}
