/* Picks the command, runs it, and makes sure that its output arrived. */
#include "app/cli/arguments/arguments.h"
#include "app/cli/arguments/usage.h"
#include "app/cli/commands/commands.h"
#include "app/system/files/path.h"
#include "app/system/interrupt.h"

static ExitStatus run_command(const Command *command, char *const *words, size_t count) {
    if (arguments_ask_for_help(words, count)) {
        usage_print_command(command);
        return EXIT_DONE;
    }
    Arguments arguments;
    ExitStatus status = arguments_parse(all_commands, command, words, count, &arguments);
    if (status == EXIT_DONE) status = command->run(&arguments);
    arguments_free(&arguments);
    return status;
}

/* A first word that is no command is taken as the start of `mote play`, unless it names nothing
 * and was more likely meant as a command. */
static ExitStatus refuse_mistyped_command(const char *word) {
    if (path_is_taken(word) || strpbrk(word, "./")) return EXIT_DONE;
    if (mote_builtin_find(MOTE_BUILTIN_EFFECT, word)) return EXIT_DONE;

    Spelling search = spelling_start(word, strlen(word));
    command_offer_names(all_commands, &search);
    spelling_offer(&search, "--help");
    spelling_offer(&search, "--version");
    const char *nearest_command = search.nearest;
    char nearest_file[PATH_MAX];
    if (word[0] != '-') suggest_effects(&search, nearest_file);
    if (word[0] == '-' ? !nearest_command : search.nearest != nearest_command) return EXIT_DONE;
    say_error(EXIT_BAD_USAGE, "'%s' is no command, file or built-in effect", word);
    if (!suggest_say(&search)) say_hint("'mote help' lists the commands");
    return EXIT_BAD_USAGE;
}

static ExitStatus dispatch(char *const *words, size_t count) {
    if (count == 0) {
        usage_print_overview(all_commands, stderr);
        return EXIT_BAD_USAGE;
    }
    if (arguments_ask_for_help(words, 1)) return run_command(&help_command, words + 1, count - 1);
    if (strcmp(words[0], "--version") == 0) {
        puts("mote " MOTE_VERSION);
        return EXIT_DONE;
    }
    const Command *command = command_find(all_commands, words[0]);
    if (command) return run_command(command, words + 1, count - 1);
    const ExitStatus status = refuse_mistyped_command(words[0]);
    return status == EXIT_DONE ? run_command(&play_command, words, count) : status;
}

int main(int count, char **words) {
    interrupt_ignore_failed_writes();
    const ExitStatus status = dispatch(words + 1, count > 0 ? (size_t)count - 1 : 0);
    return (int)(status == EXIT_DONE ? say_flush_output() : status);
}
