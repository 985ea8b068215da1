#include "tools/manual/manual.h"

#include <string.h>

void write_escaped(const char *text, const char *special, const char *const *replacements) {
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found) {
            fputs(replacements[found - special], stdout);
        } else {
            putchar(*text);
        }
    }
}

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*write)(void);
    } forms[] = {{"man", write_man_page},     {"markdown", write_markdown},
                 {"keys", write_keys},        {"language", write_key_tables},
                 {"bash", write_bash_tables}, {"zsh", write_zsh_tables}};
    for (size_t index = 0; count == 2 && index < sizeof forms / sizeof *forms; index++) {
        if (strcmp(words[1], forms[index].name) != 0) continue;
        forms[index].write();
        return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_DONE : EXIT_ENVIRONMENT;
    }
    fputs("usage: write-manual man|markdown|keys|language|bash|zsh\n", stderr);
    return EXIT_BAD_USAGE;
}
