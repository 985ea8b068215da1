/* Looks up commands and their flags, and holds the flags that several commands share. */
#include "app/cli/arguments/command.h"

const Flag common_flags[COMMON_FLAG_COUNT] = {
    [COMMON_SEED] = {.name = "--seed",
                     .kind = FLAG_WHOLE,
                     .value_name = "N|random",
                     .words = {"random"},
                     .help = "use this seed instead of the effect's own"},
    [COMMON_THREADS] = {.name = "--threads",
                        TAKES_COUNT(LIMIT_THREADS),
                        .help = "threads to simulate on; one for each processor by default"},
    [COMMON_MAX_PARTICLES] = {.name = "--max-particles",
                              TAKES_COUNT(LIMIT_PARTICLES_HIGHEST),
                              .help = "limit on live particles plus trail points; 2^24 by default"},
    [COMMON_SET] = {.name = "--set",
                    .kind = FLAG_PAIR,
                    .value_name = "NAME=VALUE",
                    .repeats = true,
                    .help = "change a parameter (heat=2) or a key (flames.rate=50)"},
};

const Command *command_find(const Command *const *commands, const char *name) {
    while (*commands && strcmp((*commands)->name, name) != 0) commands++;
    return *commands;
}

void command_offer_names(const Command *const *commands, Spelling *search) {
    for (; *commands; commands++) spelling_offer(search, (*commands)->name);
}

const Flag *command_flag_at(const Command *command, size_t index) {
    if (index < command->flag_count) return &command->flags[index];
    index -= command->flag_count;
    return command->operands == OPERAND_EFFECT && index < COMMON_FLAG_COUNT ? &common_flags[index]
                                                                            : NULL;
}
