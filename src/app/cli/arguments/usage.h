/* The help that the program prints, and the wording that the manual shares with it. */
#ifndef MOTE_APP_CLI_ARGUMENTS_USAGE_H
#define MOTE_APP_CLI_ARGUMENTS_USAGE_H

#include "app/cli/arguments/command.h"

#include <stdio.h>

void usage_print_overview(const Command *const *commands, FILE *stream);
void usage_print_command(const Command *command);

/* Prints text on standard output, wrapped to a terminal's 80 columns, and ends the line. The cursor
 * is at `column`; the text starts at `indent`, on a new line if that is already passed. */
void usage_print_wrapped(const char *text, int column, int indent);

typedef struct UsagePhrase {
    char text[512];
} UsagePhrase;

UsagePhrase usage_line(const Command *command); /* "mote dump EFFECT [FLAG...]" */
UsagePhrase usage_flag_form(const Flag *flag);  /* "-o, --output FILE" */
UsagePhrase usage_flag_text(const Flag *flag);  /* its help, and its default */

#endif
