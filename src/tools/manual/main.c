/* write-manual prints the form of the manual that its argument names. */
#include "tools/manual/manual.h"

int main(int count, char **words) {
    static const struct {
        const char *name;
        void (*write)(void);
    } forms[] = {{"man", manual_write_man_page},
                 {"markdown", manual_write_commands},
                 {"keys", manual_write_controls},
                 {"language", manual_write_keys},
                 {"bash", manual_write_bash},
                 {"zsh", manual_write_zsh},
                 {"vocabulary", manual_write_vocabulary}};
    for (size_t i = 0; count == 2 && i < sizeof forms / sizeof *forms; i++) {
        if (strcmp(words[1], forms[i].name) != 0) continue;
        forms[i].write();
        return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_DONE : EXIT_ENVIRONMENT;
    }
    fputs("usage: write-manual man|markdown|keys|language|bash|zsh|vocabulary\n", stderr);
    return EXIT_BAD_USAGE;
}
