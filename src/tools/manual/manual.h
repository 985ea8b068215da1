/* The program's tables of commands, keys and controls, printed on standard output in the forms that
 * other programs read. */
#ifndef MOTE_TOOLS_MANUAL_MANUAL_H
#define MOTE_TOOLS_MANUAL_MANUAL_H

#include "app/cli/arguments/usage.h"
#include "app/cli/commands/commands.h"

#include <string.h>

void manual_write_man_page(void);
void manual_write_commands(void); /* for docs/command-line.md */
void manual_write_controls(void); /* for docs/player.md */
void manual_write_keys(void);     /* for docs/format.md */
void manual_write_bash(void);
void manual_write_zsh(void);
void manual_write_vocabulary(void); /* for the grammar of tools/vscode */

/* Prints text with each of the `special` characters replaced by the text at its index. */
static inline void manual_escape(const char *text, const char *special,
                                 const char *const *replacements) {
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found) {
            fputs(replacements[found - special], stdout);
        } else {
            putchar(*text);
        }
    }
}

#endif
