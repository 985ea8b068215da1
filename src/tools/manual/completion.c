/* Writes the tables that completion.bash and completion.zsh work from. Both shells name what to
 * offer by the same words: effects, builtins, topics and files. */
#include "tools/manual/manual.h"

static const char *operand_offer(const Command *command) {
    static const char *const offers[] = {
        [OPERAND_EFFECT] = "effects", [OPERAND_FILE] = "files", [OPERAND_TOPIC] = "topics"};
    return offers[command->operands];
}

static const char *value_offer(const Flag *flag) {
    if (flag->kind == FLAG_PATH) return "files";
    return flag->kind == FLAG_BUILTIN ? "builtins" : NULL;
}

static void write_words(const Flag *flag) {
    for (size_t word = 0; word < FLAG_MOST_WORDS && flag->words[word]; word++) {
        printf("%s%s", word ? " " : "", flag->words[word]);
    }
}

static void write_bash_case(const Command *command) {
    printf("    '%s flags') echo 'words --help", command->name);
    for (size_t i = 0; command_flag_at(command, i); i++) {
        printf(" %s", command_flag_at(command, i)->name);
    }
    puts("' ;;");
    if (operand_offer(command)) {
        printf("    '%s operands') echo %s ;;\n", command->name, operand_offer(command));
    }
    for (size_t i = 0; command_flag_at(command, i); i++) {
        const Flag *flag = command_flag_at(command, i);
        if (flag->kind == FLAG_SWITCH) continue;
        printf("    '%s %s'", command->name, flag->name);
        if (flag->letter) printf(" | '%s -%c'", command->name, flag->letter);
        printf(") echo '%s ", value_offer(flag) ? value_offer(flag) : "words");
        write_words(flag);
        puts("' ;;");
    }
}

void manual_write_bash(void) {
    fputs("# Bash completion for mote.\n\n_mote_commands='", stdout);
    for (size_t i = 0; all_commands[i]; i++) {
        printf("%s%s", i ? " " : "", all_commands[i]->name);
    }
    puts("'\n\n# What to offer for a command's flags, its operands, or one flag's value.\n"
         "_mote_table() {\n    case \"$1 $2\" in");
    for (size_t i = 0; all_commands[i]; i++) write_bash_case(all_commands[i]);
    puts("    esac\n}\n");
}

/* For inside single quotes. */
static void write_zsh_text(const char *text) {
    manual_escape(text, "'[]:", (const char *const[]){"'\\''", "\\[", "\\]", "\\:"});
}

static void write_zsh_flag(const Flag *flag, const char *name, const char *joint) {
    printf("        '%s%s%s[", flag->repeats ? "*" : "", name,
           flag->kind == FLAG_SWITCH ? "" : joint);
    write_zsh_text(flag->help);
    putchar(']');
    if (flag->kind != FLAG_SWITCH) {
        putchar(':');
        write_zsh_text(flag->value_name);
        if (value_offer(flag)) {
            printf(":_mote_%s", value_offer(flag));
        } else if (flag->words[0]) {
            fputs(":(", stdout);
            write_words(flag);
            putchar(')');
        } else {
            fputs(": ", stdout);
        }
    }
    puts("' \\");
}

static void write_zsh_function(const Command *command) {
    printf("_mote_command_%s() {\n    _arguments -S \\\n", command->name);
    for (size_t i = 0; command_flag_at(command, i); i++) {
        const Flag *flag = command_flag_at(command, i);
        write_zsh_flag(flag, flag->name, "=");
        if (flag->letter) write_zsh_flag(flag, (const char[]){'-', flag->letter, '\0'}, "");
    }
    if (operand_offer(command)) {
        printf("        '%s:argument:_mote_%s' \\\n", strstr(command->usage, "...") ? "*" : "1",
               operand_offer(command));
    }
    puts("        '--help[explain this command]'\n}\n");
}

void manual_write_zsh(void) {
    puts("#compdef mote\n\nlocal -a mote_commands=(");
    for (size_t i = 0; all_commands[i]; i++) {
        printf("    '%s:", all_commands[i]->name);
        write_zsh_text(all_commands[i]->summary);
        puts("'");
    }
    puts(")\n");
    for (size_t i = 0; all_commands[i]; i++) write_zsh_function(all_commands[i]);
}
