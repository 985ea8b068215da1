/* mote help: explains a command, or the effect language from libmote's table of keys. */
#include "app/cli/arguments/usage.h"

#include <string.h>
#include <strings.h>

enum { TOPIC_COLUMN = 18, KEY_COLUMN = 28, FACT_COLUMN = 12, LIST_SIZE = 4096 };

/* These sections have no keys of their own. */
static const struct {
    const char *name, *text;
} open_sections[] = {
    {"params",
     "Holds 'name = value': a number, a vector or a colour, which any value can use as "
     "$name. $aim.x and $aim.length are numbers. 'count = 3 in 1 .. 10 step 1' gives a "
     "range and a slider's step. --set name=value changes one, as does '$name = value' in "
     "an [include], and so can a game while the effect plays."},
    {"template", "Holds any keys of an emitter, and emits nothing. An emitter starts from them "
                 "with 'extends = NAME'."},
};

static bool starts_section(size_t index) {
    return index == 0 || strcmp(mote_key_at(index - 1)->section, mote_key_at(index)->section) != 0;
}

static bool starts_topic(size_t index) {
    return starts_section(index) ||
           strcmp(mote_key_at(index - 1)->topic, mote_key_at(index)->topic) != 0;
}

/* Prints the names of the topic that starts at `index`, and returns the index after it. */
static size_t print_topic_names(size_t index) {
    const int column = printf("  %s ", mote_key_at(index)->topic);
    char names[LIST_SIZE] = "";
    do {
        const size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, " %s", mote_key_at(index)->name);
    } while (mote_key_at(++index) && !starts_topic(index));
    usage_print_wrapped(names, column, TOPIC_COLUMN);
    return index;
}

static void print_all_names(void) {
    for (size_t i = 0; mote_key_at(i); i = print_topic_names(i)) {
        if (starts_section(i)) printf("%s[%s]\n", i ? "\n" : "", mote_key_at(i)->section);
    }
    puts("\n'mote help KEY' explains one key, and 'mote help SECTION' all of a section's.");
}

/* A word such as `texture` is a key and a section, and then both are explained. */
static bool print_section(const char *section, bool follows_key) {
    for (size_t i = 0; i < sizeof open_sections / sizeof *open_sections; i++) {
        if (strcasecmp(open_sections[i].name, section) != 0) continue;
        printf("[%s]\n", open_sections[i].name);
        usage_print_wrapped(open_sections[i].text, 0, 2);
        return true;
    }
    bool found = false;
    for (size_t i = 0; mote_key_at(i); i++) {
        const mote_key *key = mote_key_at(i);
        if (strcasecmp(key->section, section) != 0) continue;
        if (starts_topic(i))
            printf("%s[%s] %s\n", found || follows_key ? "\n" : "", key->section, key->topic);
        usage_print_wrapped(key->help, printf("  %s ", key->name), KEY_COLUMN);
        found = true;
    }
    return found;
}

static void print_fact(const char *label, const char *text) {
    if (*text) usage_print_wrapped(text, printf("  %s:", label), FACT_COLUMN);
}

static bool key_is_named(const mote_key *key, const char *topic) {
    const size_t length = strlen(key->section);
    if (strncasecmp(topic, key->section, length) == 0 && topic[length] == '.') topic += length + 1;
    return strcasecmp(topic, key->name) == 0;
}

static bool print_key(const char *topic) {
    bool found = false;
    for (size_t i = 0; mote_key_at(i); i++) {
        const mote_key *key = mote_key_at(i);
        if (!key_is_named(key, topic)) continue;
        printf("%s[%s] %s\n", found ? "\n" : "", key->section, key->name);
        usage_print_wrapped(key->help, 0, 2);
        print_fact("kind", key->kind);
        print_fact("allowed", key->allowed);
        print_fact("unit", key->unit);
        print_fact("default", key->fallback);
        found = true;
    }
    return found;
}

static bool print_key_or_section(const char *topic) {
    const bool is_key = print_key(topic);
    return print_section(topic, is_key) || is_key;
}

/* The loader knows what other tools call each key, so it is shown the word as a key. */
static bool hint_synonym(const char *topic) {
    char text[SPELLING_LONGEST * 2];
    mote_load_options options = mote_load_defaults();
    options.text = text;
    snprintf(text, sizeof text, "[emitter]\nrate = 1\n%.*s = 1\n", SPELLING_LONGEST, topic);
    options.text_size = strlen(text);
    if (topic[strspn(topic, "abcdefghijklmnopqrstuvwxyz_")] != '\0') return false;

    mote_report *report = NULL;
    mote_effect_load("help", &options, NULL, &report);
    const mote_diagnostic *first = mote_report_diagnostic(report, 0);
    const bool has_hint = first && first->place.column == 1 && *first->hint;
    if (has_hint) say_hint("%s", first->hint);
    mote_report_free(report);
    return has_hint;
}

static ExitStatus refuse_topic(const Command *const *commands, const char *topic) {
    say_error(EXIT_BAD_USAGE, "there is no command, section or key named '%s'", topic);
    Spelling search = spelling_start(topic, strlen(topic));
    command_offer_names(commands, &search);
    spelling_offer(&search, "keys");
    for (size_t i = 0; mote_key_at(i); i++) {
        spelling_offer(&search, mote_key_at(i)->name);
        spelling_offer(&search, mote_key_at(i)->section);
    }
    if (!suggest_say(&search) && !hint_synonym(topic)) {
        say_hint("'mote help' lists the commands, and 'mote help keys' the keys");
    }
    return EXIT_BAD_USAGE;
}

static ExitStatus run(const Arguments *arguments) {
    if (arguments->operand_count == 0) {
        usage_print_overview(arguments->commands, stdout);
        return EXIT_DONE;
    }
    const char *topic = arguments->operands[0];
    const Command *command = command_find(arguments->commands, topic);
    if (command)
        usage_print_command(command);
    else if (strcasecmp(topic, "keys") == 0)
        print_all_names();
    else if (!print_key_or_section(topic))
        return refuse_topic(arguments->commands, topic);
    return EXIT_DONE;
}

const Command help_command = {
    .name = "help",
    .usage = "[COMMAND|SECTION|KEY]",
    .summary = "explain a command, or a key of the effect language",
    .description = "With a command, shows its flags. With a key, shows its kind, default, range "
                   "and meaning. With a section, such as emitter or force, explains each of its "
                   "keys in a line; 'mote help keys' names them all.",
    .examples = {"mote help render", "mote help spread", "mote help collider"},
    .operands = OPERAND_TOPIC,
    .run = run,
};
