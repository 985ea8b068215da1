/* Both shells name what to offer by the same words: effects, builtins, topics and files. */
#include "tools/manual/manual.h"

static const char *operand_offer(const Command *topic) {
    static const char *const offers[] = {[OPERAND_NONE] = NULL,
                                         [OPERAND_EFFECT] = "effects",
                                         [OPERAND_FILE] = "files",
                                         [OPERAND_TOPIC] = "topics"};
    return offers[topic->operands];
}

static const char *value_offer(const Flag *row) {
    if (row->kind == FLAG_PATH) return "files";
    return row->kind == FLAG_BUILTIN ? "builtins" : NULL;
}

static void write_words(const Flag *row) {
    for (size_t word = 0; word < FLAG_MOST_WORDS && row->words[word]; word++) {
        printf("%s%s", word ? " " : "", row->words[word]);
    }
}

static void write_bash_case(const Command *topic) {
    printf("    '%s flags') echo 'words --help", topic->name);
    for (size_t index = 0; command_flag_at(topic, index); index++) {
        printf(" %s", command_flag_at(topic, index)->name);
    }
    puts("' ;;");
    if (operand_offer(topic)) {
        printf("    '%s operands') echo %s ;;\n", topic->name, operand_offer(topic));
    }
    for (size_t index = 0; command_flag_at(topic, index); index++) {
        const Flag *row = command_flag_at(topic, index);
        if (row->kind == FLAG_SWITCH) continue;
        printf("    '%s %s'", topic->name, row->name);
        if (row->letter) printf(" | '%s -%c'", topic->name, row->letter);
        printf(") echo '%s ", value_offer(row) ? value_offer(row) : "words");
        write_words(row);
        puts("' ;;");
    }
}

void write_bash_tables(void) {
    fputs("# Bash completion for mote.\n\n_mote_commands='", stdout);
    for (size_t index = 0; command_at(index); index++) {
        printf("%s%s", index ? " " : "", command_at(index)->name);
    }
    puts("'\n\n# What to offer for a command's flags, its operands, or one flag's value.\n"
         "_mote_table() {\n    case \"$1 $2\" in");
    for (size_t index = 0; command_at(index); index++) write_bash_case(command_at(index));
    puts("    esac\n}\n");
}

/* For inside single quotes. */
static void write_zsh_text(const char *text) {
    write_escaped(text, "'[]:", (const char *const[]){"'\\''", "\\[", "\\]", "\\:"});
}

static void write_zsh_flag(const Flag *row, const char *name, const char *joint) {
    printf("        '%s%s%s[", row->repeats ? "*" : "", name,
           row->kind == FLAG_SWITCH ? "" : joint);
    write_zsh_text(row->help);
    putchar(']');
    if (row->kind != FLAG_SWITCH) {
        putchar(':');
        write_zsh_text(row->value_name);
        if (value_offer(row)) {
            printf(":_mote_%s", value_offer(row));
        } else if (row->words[0]) {
            fputs(":(", stdout);
            write_words(row);
            putchar(')');
        } else {
            fputs(": ", stdout);
        }
    }
    puts("' \\");
}

static void write_zsh_function(const Command *topic) {
    printf("_mote_command_%s() {\n    _arguments -S \\\n", topic->name);
    for (size_t index = 0; command_flag_at(topic, index); index++) {
        const Flag *row = command_flag_at(topic, index);
        write_zsh_flag(row, row->name, "=");
        if (row->letter) write_zsh_flag(row, (const char[]){'-', row->letter, '\0'}, "");
    }
    if (operand_offer(topic)) {
        printf("        '%s:argument:_mote_%s' \\\n", topic->most_operands > 1 ? "*" : "1",
               operand_offer(topic));
    }
    puts("        '--help[explain this command]'\n}\n");
}

void write_zsh_tables(void) {
    puts("#compdef mote\n\nlocal -a mote_commands=(");
    for (size_t index = 0; command_at(index); index++) {
        printf("    '%s:", command_at(index)->name);
        write_zsh_text(command_at(index)->summary);
        puts("'");
    }
    puts(")\n");
    for (size_t index = 0; command_at(index); index++) write_zsh_function(command_at(index));
}
