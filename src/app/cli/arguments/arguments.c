/* Sorts the words of a command line into flags and operands, and explains its mistakes. */
#include "app/cli/arguments/arguments.h"

#include "base/memory.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    const Command *command;
    char *const *words;
    size_t count, next;
    Arguments *arguments;
} Parser;

bool arguments_ask_for_help(char *const *words, size_t count) {
    for (size_t i = 0; i < count && strcmp(words[i], "--") != 0; i++) {
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) return true;
    }
    return false;
}

/* The flag that a word names, with or without "=VALUE". */
static const Flag *find_flag(const Command *command, const char *word, size_t *index) {
    const size_t length = strcspn(word, "=");
    for (*index = 0; command_flag_at(command, *index); ++*index) {
        const Flag *flag = command_flag_at(command, *index);
        if (length == strlen(flag->name) && strncmp(word, flag->name, length) == 0) return flag;
        if (length == 2 && word[0] == '-' && word[1] == flag->letter) return flag;
    }
    return NULL;
}

static bool hint_other_command(const Command *const *commands, const char *word) {
    for (size_t i = 0; *commands; commands++) {
        const Flag *flag = find_flag(*commands, word, &i);
        if (!flag) continue;
        say_hint("%s is a flag of 'mote %s'", flag->name, (*commands)->name);
        return true;
    }
    return false;
}

static ExitStatus refuse_flag(const Parser *parser, const char *word) {
    const Command *command = parser->command;
    char name[SPELLING_LONGEST];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    say_error(EXIT_BAD_USAGE, "'mote %s' has no flag '%s'", command->name, name);
    if (hint_other_command(parser->arguments->commands, word)) return EXIT_BAD_USAGE;

    Spelling search = spelling_start(name, strlen(name));
    const char *completed = NULL;
    for (size_t i = 0; command_flag_at(command, i); i++) {
        const char *candidate = command_flag_at(command, i)->name;
        spelling_offer(&search, candidate);
        if (strlen(name) > 3 && strncmp(candidate, name, strlen(name)) == 0) completed = candidate;
    }
    spelling_offer(&search, "--help");
    if (completed) search.nearest = completed;
    if (!suggest_say(&search)) say_hint("'mote help %s' lists its flags", command->name);
    return EXIT_BAD_USAGE;
}

/* A value may start with a dash, as a file's name may, but another flag is no value. */
static const char *take_value(Parser *parser) {
    size_t index = 0;
    if (parser->next == parser->count) return NULL;
    if (find_flag(parser->command, parser->words[parser->next], &index)) return NULL;
    return parser->words[parser->next++];
}

static ExitStatus parse_flag(Parser *parser, const char *word) {
    size_t index = 0;
    const Flag *flag = find_flag(parser->command, word, &index);
    if (!flag) return refuse_flag(parser, word);
    FlagValue *value = &parser->arguments->values[index];
    if (value->given && !flag->repeats) {
        return say_error(EXIT_BAD_USAGE, "%s is given twice", flag->name);
    }
    value->given = true;

    const char *equals = strchr(word, '=');
    if (flag->kind == FLAG_SWITCH) {
        return equals ? say_error(EXIT_BAD_USAGE, "%s takes no value", flag->name) : EXIT_DONE;
    }
    const char *text = equals ? equals + 1 : take_value(parser);
    if (!text) {
        return say_error(EXIT_BAD_USAGE, "%s needs a value: %s %s", flag->name, flag->name,
                         flag->value_name);
    }
    if (flag->repeats) value->texts[value->count++] = text;
    return flag_read(flag, text, value);
}

static ExitStatus count_operands(const Command *command, const Arguments *arguments) {
    const char *usage = command->usage;
    const size_t most = strstr(usage, "...") ? SIZE_MAX : *usage != '\0';
    if (arguments->operand_count == 0 && *usage && *usage != '[') {
        say_error(EXIT_BAD_USAGE, "'mote %s' needs %.*s", command->name, (int)strcspn(usage, " ."),
                  usage);
    } else if (arguments->operand_count > most) {
        say_error(EXIT_BAD_USAGE, "'%s' is one argument too many", arguments->operands[most]);
    } else {
        return EXIT_DONE;
    }
    say_hint("usage: mote %s %s", command->name, usage);
    return EXIT_BAD_USAGE;
}

ExitStatus arguments_parse(const Command *const *commands, const Command *command,
                           char *const *words, size_t count, Arguments *arguments) {
    assert(command->flag_count <= COMMAND_MOST_FLAGS);
    /* One block has room for every word as an operand, and again as a value of each flag. */
    const char **lists = calloc(count + 1, (1 + COUNT_OF(arguments->values)) * sizeof *lists);
    *arguments = (Arguments){commands, lists, .common = arguments->values + command->flag_count};
    if (!lists) return say_error(EXIT_ENVIRONMENT, "out of memory");

    ExitStatus status = EXIT_DONE;
    const Flag *flag;
    for (size_t i = 0; status == EXIT_DONE && (flag = command_flag_at(command, i)); i++) {
        arguments->values[i].texts = lists + (i + 1) * count;
        if (flag->fallback) status = flag_read(flag, flag->fallback, &arguments->values[i]);
    }
    Parser parser = {command, words, count, .arguments = arguments};
    bool flags_ended = false;
    while (status == EXIT_DONE && parser.next < count) {
        const char *word = words[parser.next++];
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            arguments->operands[arguments->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            status = parse_flag(&parser, word);
        }
    }
    return status == EXIT_DONE ? count_operands(command, arguments) : status;
}

void arguments_free(Arguments *arguments) {
    free(arguments->operands);
}
