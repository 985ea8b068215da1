/* A command of the program. Its file defines one of these, and commands.c lists it. Parsing,
 * suggestions, help, the man page and the completions are all made from these tables.
 *
 *     enum { TIME, FLAG_COUNT };
 *     static const flag flags[FLAG_COUNT] = {
 *         [TIME] = {.name = "--time", .kind = FLAG_NUMBER, .value_name = "SECONDS", .high = 1e9,
 *                   .fallback = "0", .help = "the moment to show"}};
 *     static ExitStatus run(const arguments *given) { ... given->values[TIME].number ... }
 */
#ifndef MOTE_APP_CLI_ARGUMENTS_COMMAND_H
#define MOTE_APP_CLI_ARGUMENTS_COMMAND_H

#include "app/cli/arguments/flag.h"

enum { COMMAND_MOST_FLAGS = 32, COMMAND_MOST_EXAMPLES = 6 };

#define ANY_NUMBER SIZE_MAX

/* The flags of every command that loads an effect; effect_options.h turns them into options. */
enum { COMMON_SEED, COMMON_THREADS, COMMON_MAX_PARTICLES, COMMON_SET, COMMON_FLAG_COUNT };
extern const Flag common_flags[COMMON_FLAG_COUNT];

/* A command line that its command's table accepts. */
typedef struct Arguments {
    const char **operands;
    size_t operand_count;
    FlagValue values[COMMAND_MOST_FLAGS]; /* by position in the command's flags */
    FlagValue common[COMMON_FLAG_COUNT];
} Arguments;

/* What the shell offers for an operand. */
typedef enum OperandKind { OPERAND_NONE, OPERAND_EFFECT, OPERAND_FILE, OPERAND_TOPIC } OperandKind;

typedef struct Command {
    const char *name;
    const char *usage;       /* what follows the name, flags aside: "EFFECT -o OUT" */
    const char *summary;     /* one line, in lower case, with no full stop */
    const char *description; /* sentences, wrapped when shown; "\n" starts a new paragraph */
    const char *examples[COMMAND_MOST_EXAMPLES]; /* whole command lines */
    OperandKind operands;
    size_t fewest_operands, most_operands;
    const Flag *flags;
    size_t flag_count;
    bool loads_effects; /* takes the common flags too */

    /* Standard output is flushed and checked afterwards, and SIGPIPE is ignored throughout. */
    ExitStatus (*run)(const Arguments *given);
} Command;

extern const Command play_command, check_command, dump_command, render_command, import_command,
    bench_command, new_command, list_command, help_command;

/* Each command in turn; NULL past the last. */
const Command *command_at(size_t index);
const Command *command_find(const char *name);

/* The command's own flags, and then the common ones if it takes them; NULL past the last. */
const Flag *command_flag_at(const Command *owner, size_t index);

#endif
