#include "app/cli/arguments/arguments.h"

#include "app/cli/arguments/suggest.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    const Command *owner;
    char *const *words;
    size_t count, next;
    Arguments *given;
} Parser;

bool arguments_ask_for_help(char *const *words, size_t count) {
    for (size_t index = 0; index < count && strcmp(words[index], "--") != 0; index++) {
        if (strcmp(words[index], "--help") == 0 || strcmp(words[index], "-h") == 0) return true;
    }
    return false;
}

static FlagValue *value_at(const Parser *line, size_t index) {
    const size_t own = line->owner->flag_count;
    return index < own ? &line->given->values[index] : &line->given->common[index - own];
}

/* The flag that a word names, with or without "=VALUE". */
static const Flag *find_flag(const Command *owner, const char *word, size_t *index) {
    const size_t length = strcspn(word, "=");
    for (*index = 0; command_flag_at(owner, *index); ++*index) {
        const Flag *row = command_flag_at(owner, *index);
        if (length == strlen(row->name) && strncmp(word, row->name, length) == 0) return row;
        if (length == 2 && word[0] == '-' && word[1] == row->letter) return row;
    }
    return NULL;
}

static bool hint_other_command(const char *word) {
    size_t position = 0;
    for (size_t index = 0; command_at(index); index++) {
        const Flag *row = find_flag(command_at(index), word, &position);
        if (!row) continue;
        say_hint("%s is a flag of 'mote %s'", row->name, command_at(index)->name);
        return true;
    }
    return false;
}

static ExitStatus refuse_flag(const Command *owner, const char *word) {
    char name[SPELLING_LONGEST];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
    say_error(EXIT_BAD_USAGE, "'mote %s' has no flag '%s'", owner->name, name);
    if (hint_other_command(word)) return EXIT_BAD_USAGE;

    Suggestion nearest = suggestion_for(name);
    const char *completed = NULL;
    for (size_t index = 0; command_flag_at(owner, index); index++) {
        const char *candidate = command_flag_at(owner, index)->name;
        suggestion_offer(&nearest, candidate);
        if (strlen(name) > 3 && strncmp(candidate, name, strlen(name)) == 0) completed = candidate;
    }
    suggestion_offer(&nearest, "--help");
    if (completed) snprintf(nearest.nearest, sizeof nearest.nearest, "%s", completed);
    if (!suggestion_say(&nearest)) say_hint("'mote help %s' lists its flags", owner->name);
    return EXIT_BAD_USAGE;
}

/* A value may start with a dash, as a file's name may, but another flag is no value. */
static const char *take_value(Parser *line) {
    size_t index = 0;
    if (line->next == line->count) return NULL;
    if (find_flag(line->owner, line->words[line->next], &index)) return NULL;
    return line->words[line->next++];
}

static ExitStatus keep_repeat(const Parser *line, FlagValue *value, const char *text) {
    if (!value->texts) value->texts = calloc(line->count, sizeof *value->texts);
    if (!value->texts) return say_error(EXIT_ENVIRONMENT, "out of memory");
    value->texts[value->count++] = text;
    return EXIT_DONE;
}

static ExitStatus parse_flag(Parser *line, const char *word) {
    size_t index = 0;
    const Flag *row = find_flag(line->owner, word, &index);
    if (!row) return refuse_flag(line->owner, word);
    FlagValue *value = value_at(line, index);
    if (value->given && !row->repeats) {
        return say_error(EXIT_BAD_USAGE, "%s is given twice", row->name);
    }
    value->given = true;

    const char *equals = strchr(word, '=');
    if (row->kind == FLAG_SWITCH) {
        return equals ? say_error(EXIT_BAD_USAGE, "%s takes no value", row->name) : EXIT_DONE;
    }
    const char *text = equals ? equals + 1 : take_value(line);
    if (!text) {
        return say_error(EXIT_BAD_USAGE, "%s needs a value: %s %s", row->name, row->name,
                         row->value_name);
    }
    const ExitStatus status = flag_read(row, text, value);
    return status == EXIT_DONE && row->repeats ? keep_repeat(line, value, text) : status;
}

static ExitStatus read_fallbacks(const Parser *line) {
    ExitStatus status = EXIT_DONE;
    for (size_t index = 0; status == EXIT_DONE && command_flag_at(line->owner, index); index++) {
        const Flag *row = command_flag_at(line->owner, index);
        FlagValue *value = value_at(line, index);
        if (row->fallback && !value->given) status = flag_read(row, row->fallback, value);
    }
    return status;
}

static ExitStatus count_operands(const Command *owner, const Arguments *given) {
    if (given->operand_count < owner->fewest_operands) {
        say_error(EXIT_BAD_USAGE, "'mote %s' needs %.*s", owner->name,
                  (int)strcspn(owner->usage, " ."), owner->usage);
    } else if (given->operand_count > owner->most_operands) {
        say_error(EXIT_BAD_USAGE, "'%s' is one argument too many",
                  given->operands[owner->most_operands]);
    } else {
        return EXIT_DONE;
    }
    say_hint("usage: mote %s %s", owner->name, owner->usage);
    return EXIT_BAD_USAGE;
}

ExitStatus arguments_parse(const Command *owner, char *const *words, size_t count,
                           Arguments *given) {
    assert(owner->flag_count <= COMMAND_MOST_FLAGS);
    *given = (Arguments){.operands = calloc(count + 1, sizeof *given->operands)};
    if (!given->operands) return say_error(EXIT_ENVIRONMENT, "out of memory");

    Parser line = {.owner = owner, .words = words, .count = count, .given = given};
    ExitStatus status = EXIT_DONE;
    bool flags_ended = false;
    while (status == EXIT_DONE && line.next < count) {
        const char *word = words[line.next++];
        if (flags_ended || word[0] != '-' || word[1] == '\0') {
            given->operands[given->operand_count++] = word;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
        } else {
            status = parse_flag(&line, word);
        }
    }
    if (status == EXIT_DONE) status = read_fallbacks(&line);
    return status == EXIT_DONE ? count_operands(owner, given) : status;
}

void arguments_free(Arguments *given) {
    for (size_t index = 0; index < COMMAND_MOST_FLAGS; index++) free(given->values[index].texts);
    for (size_t index = 0; index < COMMON_FLAG_COUNT; index++) free(given->common[index].texts);
    free(given->operands);
    *given = (Arguments){0};
}
