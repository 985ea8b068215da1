/* The help that the program prints, and the wording that the manual shares with it. */
#ifndef MOTE_APP_CLI_HELP_H
#define MOTE_APP_CLI_HELP_H

#include "app/cli/command.h"

#include <stdio.h>

void help_print_overview(FILE *stream);
void help_print_command(const command *topic);

/* Explains "keys", a section, a key, or "section.key". False if the topic is none of those. */
bool help_print_language(const char *topic);

/* Prints text on standard output, wrapped to a terminal's 80 columns, and ends the line. The cursor
 * is at `column`; the text starts at `indent`, on a new line if that is already passed. */
void help_print_wrapped(const char *text, int column, int indent);

typedef struct help_phrase {
    char text[512];
} help_phrase;

help_phrase help_usage(const command *topic); /* "mote dump EFFECT [FLAG...]" */
help_phrase help_flag_form(const flag *row);  /* "-o, --output FILE" */
help_phrase help_flag_text(const flag *row);  /* its help, and its default */

#endif
