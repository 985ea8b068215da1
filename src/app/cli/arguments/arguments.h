/* Reads a command line by its command's table. */
#ifndef MOTE_APP_CLI_ARGUMENTS_ARGUMENTS_H
#define MOTE_APP_CLI_ARGUMENTS_ARGUMENTS_H

#include "app/cli/arguments/command.h"

/* Whether --help or -h stands among the words, before any "--". */
bool arguments_ask_for_help(char *const *words, size_t count);

/* Reads the words that follow the name of `command`, one of `commands`, or says what is wrong with
 * them. The arguments point into the words, and must be freed whatever the result. */
ExitStatus arguments_parse(const Command *const *commands, const Command *command,
                           char *const *words, size_t count, Arguments *arguments);
void arguments_free(Arguments *arguments);

#endif
