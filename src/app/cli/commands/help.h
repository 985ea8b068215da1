/* The help that the program prints, and the wording that the manual shares with it. */
#ifndef MOTE_APP_CLI_COMMANDS_HELP_H
#define MOTE_APP_CLI_COMMANDS_HELP_H

#include "app/cli/arguments/command.h"

#include <stdio.h>

void help_print_overview(FILE *stream);
void help_print_command(const Command *topic);

/* Explains "keys", a section, a key, or "section.key". False if the topic is none of those. */
bool help_print_language(const char *topic);

/* Prints text on standard output, wrapped to a terminal's 80 columns, and ends the line. The cursor
 * is at `column`; the text starts at `indent`, on a new line if that is already passed. */
void help_print_wrapped(const char *text, int column, int indent);

typedef struct HelpPhrase {
    char text[512];
} HelpPhrase;

HelpPhrase help_usage(const Command *topic); /* "mote dump EFFECT [FLAG...]" */
HelpPhrase help_flag_form(const Flag *row);  /* "-o, --output FILE" */
HelpPhrase help_flag_text(const Flag *row);  /* its help, and its default */

#endif
