/* Lists every path that a load tried, since a change at any of them may change the effect. */
#include "effect/document/document.h"

bool load_note_path(LoadState *load, const char *path) {
    if (name_table_find(&load->tried, span_of_text(path))) return true;
    if (!arena_append(load->memory, &load->paths, path)) return false;
    name_table_add(&load->tried, load->memory, path, load);
    return true;
}

void load_note_file(LoadState *load, FoundFile file) {
    load_note_path(load, file.path);
    for (const char *const *missing = file.missing; *missing; missing++)
        load_note_path(load, *missing);
}
