#include "app/cli/arguments/command.h"

#include <string.h>

/* In the order of the help. */
// clang-format off
static const Command *const commands[] = {
    &play_command,
    &check_command,
    &dump_command,
    &render_command,
    &import_command,
    &bench_command,
    &new_command,
    &list_command,
    &help_command,
    NULL,
};
// clang-format on

const Command *command_at(size_t index) {
    return index < sizeof commands / sizeof(const Command *) ? commands[index] : NULL;
}

const Command *command_find(const char *name) {
    for (size_t index = 0; commands[index]; index++) {
        if (strcmp(commands[index]->name, name) == 0) return commands[index];
    }
    return NULL;
}

const Flag *command_flag_at(const Command *owner, size_t index) {
    if (index < owner->flag_count) return &owner->flags[index];
    index -= owner->flag_count;
    return owner->loads_effects && index < COMMON_FLAG_COUNT ? &common_flags[index] : NULL;
}
