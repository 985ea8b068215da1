/* Picks the command, runs it, and makes sure that its output arrived. */
#include "cli/arguments.h"

#include <signal.h>

int main(int count, char **words) {
    signal(SIGPIPE, SIG_IGN);
    const command *chosen = count > 1 ? command_find(words[1]) : NULL;
    if (!chosen) return (int)say_error(EXIT_BAD_USAGE, "name a command");
    arguments given;
    exit_status status = arguments_parse(chosen, words + 2, (size_t)count - 2, &given);
    if (status == EXIT_DONE) status = chosen->run(&given);
    arguments_free(&given);
    return (int)status;
}
