/* Picks the command, runs it, and makes sure that its output arrived. */
#include "app/cli/arguments/arguments.h"
#include "app/cli/arguments/suggest.h"
#include "app/cli/commands/help.h"

#include <errno.h>
#include <signal.h>
#include <sys/stat.h>

static ExitStatus run_command(const Command *chosen, char *const *words, size_t count) {
    if (arguments_ask_for_help(words, count)) {
        help_print_command(chosen);
        return EXIT_DONE;
    }
    Arguments given;
    ExitStatus status = arguments_parse(chosen, words, count, &given);
    if (status == EXIT_DONE) status = chosen->run(&given);
    arguments_free(&given);
    return status;
}

/* A first word that is no command is taken as the start of `mote play`, unless it names nothing
 * and was more likely meant as a command. */
static ExitStatus refuse_mistyped_command(const char *word) {
    struct stat about;
    if (lstat(word, &about) == 0 || strpbrk(word, "./")) return EXIT_DONE;
    if (mote_builtin_find(MOTE_BUILTIN_EFFECT, word)) return EXIT_DONE;

    Suggestion nearest = suggestion_for(word);
    suggestion_offer_commands(&nearest);
    suggestion_offer(&nearest, "--help");
    suggestion_offer(&nearest, "--version");
    if (word[0] == '-' ? !*nearest.nearest : suggestion_offer_effects(&nearest)) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "'%s' is no command, file or built-in effect", word);
    if (!suggestion_say(&nearest)) say_hint("'mote help' lists the commands");
    return EXIT_BAD_USAGE;
}

static ExitStatus dispatch(char *const *words, size_t count) {
    if (count == 0) {
        help_print_overview(stderr);
        return EXIT_BAD_USAGE;
    }
    if (arguments_ask_for_help(words, 1)) return run_command(&help_command, words + 1, count - 1);
    if (strcmp(words[0], "--version") == 0) {
        puts("mote " MOTE_VERSION);
        return EXIT_DONE;
    }
    if (command_find(words[0])) return run_command(command_find(words[0]), words + 1, count - 1);
    const ExitStatus status = refuse_mistyped_command(words[0]);
    return status == EXIT_DONE ? run_command(&play_command, words, count) : status;
}

int main(int count, char **words) {
    /* A write that fails should give an error to explain, rather than end the program. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    const ExitStatus status = dispatch(words + 1, count > 0 ? (size_t)count - 1 : 0);
    if (status != EXIT_DONE || (fflush(stdout) == 0 && !ferror(stdout))) return (int)status;
    return (int)say_output_failure(errno);
}
