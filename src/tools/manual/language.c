#include "tools/manual/manual.h"

#include <string.h>

static void write_cell(const char *text) {
    write_escaped(text, "|*<", (const char *const[]){"\\|", "\\*", "\\<"});
}

static void write_key(const mote_key *key) {
    printf("| `%s` | %s", key->name, key->kind);
    if (*key->unit) printf(" (%s)", key->unit);
    if (*key->allowed) printf(": %s", key->allowed);
    fputs(" | ", stdout);
    write_cell(key->fallback);
    fputs(" | ", stdout);
    write_cell(key->help);
    puts(" |");
}

void write_key_tables(void) {
    const mote_key *key, *previous = NULL;
    for (size_t index = 0; (key = mote_key_at(index)); index++, previous = key) {
        if (!previous || strcmp(previous->topic, key->topic) != 0) {
            printf("\n### `[%s]`", key->section);
            if (strcmp(key->section, "emitter") == 0) printf(": %s", key->topic);
            puts("\n\n| Key | Takes | Default | Meaning |\n|---|---|---|---|");
        }
        write_key(key);
    }
}
