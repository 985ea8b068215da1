/* write-manual, a tool of the build: prints the commands' tables in the forms that other programs
 * read. Each function writes to standard output. */
#ifndef MOTE_TOOLS_MANUAL_MANUAL_H
#define MOTE_TOOLS_MANUAL_MANUAL_H

#include "app/cli/commands/help.h"

void write_man_page(void);

/* The reference part of docs/command-line.md. */
void write_markdown(void);

/* The list of controls in docs/player.md. */
void write_keys(void);

/* The tables of keys in docs/format.md. */
void write_key_tables(void);

/* The tables that completion.bash and completion.zsh work from. */
void write_bash_tables(void);
void write_zsh_tables(void);

/* Prints text with each of the `special` characters replaced by the text at its index. */
void write_escaped(const char *text, const char *special, const char *const *replacements);

#endif
