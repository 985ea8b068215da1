/* The program's commands. Each is defined by the file of its name. */
#ifndef MOTE_APP_CLI_COMMANDS_COMMANDS_H
#define MOTE_APP_CLI_COMMANDS_COMMANDS_H

#include "app/cli/arguments/command.h"

extern const Command play_command, check_command, format_command, dump_command, render_command,
    import_command, bench_command, new_command, list_command, lsp_command, help_command;

/* In the order of the help, and ending in a null. */
static const Command *const all_commands[] = {&play_command,  &check_command,  &format_command,
                                              &dump_command,  &render_command, &import_command,
                                              &bench_command, &new_command,    &list_command,
                                              &lsp_command,   &help_command,   NULL};

#endif
