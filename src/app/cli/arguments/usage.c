/* Prints each command's help from its table. */
#include "app/cli/arguments/usage.h"

enum { PAGE_WIDTH = 80, FLAG_TEXT_COLUMN = 26 };

void usage_print_wrapped(const char *text, int column, int indent) {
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

UsagePhrase usage_line(const Command *command) {
    UsagePhrase phrase;
    snprintf(phrase.text, sizeof phrase.text, "mote %s%s%s%s", command->name,
             *command->usage ? " " : "", command->usage,
             command_flag_at(command, 0) ? " [FLAG...]" : "");
    return phrase;
}

UsagePhrase usage_flag_form(const Flag *flag) {
    UsagePhrase phrase;
    const char letter[] = {'-', flag->letter, ',', ' ', '\0'};
    snprintf(phrase.text, sizeof phrase.text, "%s%s%s%s", flag->letter ? letter : "", flag->name,
             flag->value_name ? " " : "", flag->value_name ? flag->value_name : "");
    return phrase;
}

UsagePhrase usage_flag_text(const Flag *flag) {
    UsagePhrase phrase;
    if (flag->fallback) {
        snprintf(phrase.text, sizeof phrase.text, "%s (default: %s)", flag->help, flag->fallback);
    } else {
        snprintf(phrase.text, sizeof phrase.text, "%s%s", flag->help,
                 flag->repeats ? "; may be repeated" : "");
    }
    return phrase;
}

void usage_print_overview(const Command *const *commands, FILE *stream) {
    fputs("mote plays particle effects that are written as .ini text.\n\n"
          "usage: mote COMMAND [ARGUMENT...] [FLAG...]\n"
          "       mote EFFECT...      the same as 'mote play'\n\n",
          stream);
    for (; *commands; commands++)
        fprintf(stream, "  %-8s %s\n", (*commands)->name, (*commands)->summary);
    fputs("\nEFFECT is a file if one exists by that name, or else a built-in. To begin:\n\n"
          "  mote fire               play a built-in\n"
          "  mote new mine           write mine.ini, a commented copy of it\n"
          "  mote mine.ini           play that, and see each save at once\n\n"
          "  mote help COMMAND       a command's flags; also 'mote COMMAND --help'\n"
          "  mote help keys          what a file can say; 'mote help rate' for one key\n"
          "  mote --version\n",
          stream);
}

void usage_print_command(const Command *command) {
    printf("usage: %s\n\n", usage_line(command).text);
    usage_print_wrapped(command->description, 0, 0);
    for (size_t i = 0; command_flag_at(command, i); i++) {
        const Flag *flag = command_flag_at(command, i);
        if (i == 0 || i == command->flag_count) putchar('\n');
        const int column = printf("  %s ", usage_flag_form(flag).text);
        usage_print_wrapped(usage_flag_text(flag).text, column, FLAG_TEXT_COLUMN);
    }
    for (size_t i = 0; i < COMMAND_MOST_EXAMPLES && command->examples[i]; i++) {
        printf("%s  %s\n", i == 0 ? "\nexamples:\n" : "", command->examples[i]);
    }
}
