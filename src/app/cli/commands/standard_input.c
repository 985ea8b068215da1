#include "app/cli/commands/standard_input.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

size_t standard_input_count(const Arguments *arguments) {
    size_t count = 0;
    for (size_t i = 0; i < arguments->operand_count; i++)
        count += standard_input_is(arguments->operands[i]);
    return count;
}

ExitStatus standard_input_read_head(char **bytes, size_t *size) {
    const size_t room = (size_t)LIMIT_TEXT_BYTES + 1;
    *size = 0;
    *bytes = malloc(room);
    if (!*bytes) return say_error(EXIT_ENVIRONMENT, "out of memory");
    *size = fread(*bytes, 1, room, stdin);
    if (ferror(stdin))
        return say_error(EXIT_BAD_INPUT, "cannot read standard input: %s", strerror(errno));
    return EXIT_DONE;
}

ExitStatus standard_input_read(char **bytes, size_t *size) {
    const ExitStatus status = standard_input_read_head(bytes, size);
    if (status != EXIT_DONE || *size <= LIMIT_TEXT_BYTES) return status;
    return say_error(EXIT_BAD_INPUT, "standard input is too large: the limit is %d MiB",
                     LIMIT_TEXT_BYTES >> 20);
}
