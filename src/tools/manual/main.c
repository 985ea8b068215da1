/* write-manual prints the form of the manual that its argument names. */
#include "tools/manual/manual.h"

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*write)(void);
    } forms[] = {{"man", manual_write_man_page},  {"markdown", manual_write_commands},
                 {"keys", manual_write_controls}, {"language", manual_write_keys},
                 {"bash", manual_write_bash},     {"zsh", manual_write_zsh}};
    for (size_t index = 0; count == 2 && index < sizeof forms / sizeof *forms; index++) {
        if (strcmp(words[1], forms[index].name) != 0) continue;
        forms[index].write();
        return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_DONE : EXIT_ENVIRONMENT;
    }
    fputs("usage: write-manual man|markdown|keys|language|bash|zsh\n", stderr);
    return EXIT_BAD_USAGE;
}
