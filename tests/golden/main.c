/* Checks the golden hashes with no test library, for cross compilers. With --print, prints them. */
#include "golden/golden.h"

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--print") == 0) {
        const mote_builtin *file;
        for (size_t i = 0; (file = mote_builtin_at(i)); i++) {
            char line[256];
            if (file->kind != MOTE_BUILTIN_EFFECT) continue;
            golden_line(line, sizeof line, file, &golden_ways[0]);
            fputs(line, stdout);
        }
        return 0;
    }
    int failures = 0;
    for (size_t i = 0; i < sizeof golden_ways / sizeof *golden_ways; i++)
        failures += golden_check(&golden_ways[i]);
    return failures > 0;
}
