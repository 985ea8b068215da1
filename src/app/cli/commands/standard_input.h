/* The text that a command is given as `-`. */
#ifndef MOTE_APP_CLI_COMMANDS_STANDARD_INPUT_H
#define MOTE_APP_CLI_COMMANDS_STANDARD_INPUT_H

#include "app/cli/arguments/command.h"

#define STANDARD_INPUT_NAME "<stdin>"

static inline bool standard_input_is(const char *operand) {
    return operand[0] == '-' && operand[1] == '\0';
}

/* How many operands are `-`. */
size_t standard_input_count(const Arguments *arguments);

/* Reads it to its end, or says why not. It may hold LIMIT_TEXT_BYTES at most. The caller frees the
 * bytes, whatever the result. */
ExitStatus standard_input_read(char **bytes, size_t *size);

/* The same, but of a longer text it gives one byte more than the limit, for a load to report. */
ExitStatus standard_input_read_head(char **bytes, size_t *size);

#endif
