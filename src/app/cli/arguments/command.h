/* A command of the program, as a table: commands/check.c is a short example. Parsing, suggestions,
 * help, the man page and the completions are all made from these tables. */
#ifndef MOTE_APP_CLI_ARGUMENTS_COMMAND_H
#define MOTE_APP_CLI_ARGUMENTS_COMMAND_H

#include "app/cli/arguments/flag.h"
#include "app/cli/arguments/suggest.h"

enum { COMMAND_MOST_FLAGS = 32, COMMAND_MOST_EXAMPLES = 6 };

/* The flags of every command that loads an effect; effect_options.h turns them into options. */
enum { COMMON_SEED, COMMON_THREADS, COMMON_MAX_PARTICLES, COMMON_SET, COMMON_FLAG_COUNT };
extern const Flag common_flags[COMMON_FLAG_COUNT];

typedef struct Command Command;

/* A command line that its command's table accepts. */
typedef struct Arguments {
    const Command *const *commands; /* all of the program's, ending in a null */
    const char **operands;
    size_t operand_count;
    FlagValue values[COMMAND_MOST_FLAGS + COMMON_FLAG_COUNT]; /* by command_flag_at's index */
    const FlagValue *common; /* the common flags' part of `values` */
} Arguments;

/* What the shell offers for an operand. A command of OPERAND_EFFECT takes the common flags. */
typedef enum OperandKind { OPERAND_NONE, OPERAND_EFFECT, OPERAND_FILE, OPERAND_TOPIC } OperandKind;

struct Command {
    const char *name;
    /* What follows the name, flags aside: "EFFECT -o OUT". It is also the rule for operands: there
     * is one unless this is "", "[NAME]" makes it optional, and "NAME..." allows several. */
    const char *usage;
    const char *summary;     /* one line, in lower case, with no full stop */
    const char *description; /* sentences, wrapped when shown; "\n" starts a new paragraph */
    const char *examples[COMMAND_MOST_EXAMPLES]; /* whole command lines */
    OperandKind operands;
    const Flag *flags;
    size_t flag_count;

    /* Standard output is flushed and checked afterwards, and SIGPIPE is ignored throughout. */
    ExitStatus (*run)(const Arguments *arguments);
};

/* `commands` ends in a null. It is passed in so that no command depends on the others. */
const Command *command_find(const Command *const *commands, const char *name);
void command_offer_names(const Command *const *commands, Spelling *search);

/* The command's own flags, and then the common ones if it takes them; NULL past the last. */
const Flag *command_flag_at(const Command *command, size_t index);

#endif
