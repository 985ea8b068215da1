/* The commands that draw nothing. The Makefile links this without src/render, OpenGL and SDL, so
 * `make test` fails if one of them comes to need those. */
#include "app/cli/arguments/command.h"

extern const Command format_command, dump_command, import_command, new_command, list_command,
    help_command;

const Command *const commands[] = {&format_command, &dump_command, &import_command,
                                   &new_command,    &list_command, &help_command};

int main(void) {
    return 0;
}
