/* mote help: the commands, from their tables. */
#include "app/cli/commands/help.h"

#include "app/cli/arguments/suggest.h"

enum { PAGE_WIDTH = 80, FLAG_TEXT_COLUMN = 26 };

void help_print_wrapped(const char *text, int column, int indent) {
    if (column > 0 && column >= indent) {
        putchar('\n');
        column = 0;
    }
    for (text += strspn(text, " "); *text; text += strspn(text, " ")) {
        const int length = (int)strcspn(text, " \n");
        if (length == 0 || (column > indent && column + 1 + length >= PAGE_WIDTH)) {
            fputs(length == 0 ? "\n\n" : "\n", stdout);
            column = 0;
        }
        const int gap = column > indent ? 1 : indent - column;
        if (length > 0) column += printf("%*s%.*s", gap, "", length, text);
        text += length > 0 ? length : 1;
    }
    putchar('\n');
}

HelpPhrase help_usage(const Command *topic) {
    HelpPhrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "mote %s%s%s%s", topic->name,
             *topic->usage ? " " : "", topic->usage, command_flag_at(topic, 0) ? " [FLAG...]" : "");
    return phrase;
}

HelpPhrase help_flag_form(const Flag *row) {
    HelpPhrase phrase;
    const char letter[] = {'-', row->letter, ',', ' ', '\0'};
    snprintf(phrase.text, sizeof phrase.text, "%s%s%s%s", row->letter ? letter : "", row->name,
             row->value_name ? " " : "", row->value_name ? row->value_name : "");
    return phrase;
}

HelpPhrase help_flag_text(const Flag *row) {
    HelpPhrase phrase;
    if (row->fallback) {
        snprintf(phrase.text, sizeof phrase.text, "%s (default: %s)", row->help, row->fallback);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%s%s", row->help,
                 row->repeats ? "; may be repeated" : "");
    }
    return phrase;
}

void help_print_overview(FILE *stream) {
    fputs("mote plays particle effects that are written as .ini text.\n\n"
          "usage: mote COMMAND [ARGUMENT...] [FLAG...]\n"
          "       mote EFFECT...      the same as 'mote play'\n\n",
          stream);
    for (size_t index = 0; command_at(index); index++) {
        fprintf(stream, "  %-8s %s\n", command_at(index)->name, command_at(index)->summary);
    }
    fputs("\nEFFECT is a file if one exists by that name, or else a built-in. To begin:\n\n"
          "  mote fire               play a built-in\n"
          "  mote new mine           write mine.ini, a commented copy of it\n"
          "  mote mine.ini           play that, and see each save at once\n\n"
          "  mote help COMMAND       a command's flags; also 'mote COMMAND --help'\n"
          "  mote help keys          what a file can say; 'mote help rate' for one key\n"
          "  mote --version\n",
          stream);
}

void help_print_command(const Command *topic) {
    printf("usage: %s\n\n", help_usage(topic).text);
    help_print_wrapped(topic->description, 0, 0);
    for (size_t index = 0; command_flag_at(topic, index); index++) {
        const Flag *row = command_flag_at(topic, index);
        if (index == 0 || index == topic->flag_count) putchar('\n');
        const int column = printf("  %s ", help_flag_form(row).text);
        help_print_wrapped(help_flag_text(row).text, column, FLAG_TEXT_COLUMN);
    }
    for (size_t index = 0; index < COMMAND_MOST_EXAMPLES && topic->examples[index]; index++) {
        printf("%s  %s\n", index == 0 ? "\nexamples:\n" : "", topic->examples[index]);
    }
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

static ExitStatus refuse_topic(const char *topic) {
    say_error(EXIT_BAD_USAGE, "there is no command, section or key named '%s'", topic);
    Suggestion nearest = suggestion_for(topic);
    suggestion_offer_commands(&nearest);
    suggestion_offer(&nearest, "keys");
    for (size_t index = 0; mote_key_at(index); index++) {
        suggestion_offer(&nearest, mote_key_at(index)->name);
        suggestion_offer(&nearest, mote_key_at(index)->section);
    }
    if (!suggestion_say(&nearest) && !hint_synonym(topic)) {
        say_hint("'mote help' lists the commands, and 'mote help keys' the keys");
    }
    return EXIT_BAD_USAGE;
}

static ExitStatus run(const Arguments *given) {
    if (given->operand_count == 0) {
        help_print_overview(stdout);
        return EXIT_DONE;
    }
    const char *topic = given->operands[0];
    if (!command_find(topic)) return help_print_language(topic) ? EXIT_DONE : refuse_topic(topic);
    help_print_command(command_find(topic));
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
    .most_operands = 1,
    .run = run,
};
