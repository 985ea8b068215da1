/* Runs the frozen set in tests/compatibility. docs/compatibility.md has the promise that it holds.
 *
 * An effect there states what `mote dump` must show, in comments of two forms:
 *     ; at TIME: count EMITTER = N
 *     ; at TIME: mean|deviation|min|max EMITTER.COLUMN = VALUE [+- TOLERANCE]
 */
#include "app/dump_table.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double measure(DumpTable table, const char *statistic, char *subject) {
    const bool counting = strcmp(statistic, "count") == 0;
    const char *column = "id";
    if (!counting) {
        char *dot = strrchr(subject, '.');
        assert_non_null(dot);
        *dot = '\0';
        column = dot + 1;
    }
    double count = 0, sum = 0, squares = 0, least = NAN, most = NAN;
    for (size_t index = 0; index < table.count; index++) {
        if (strcmp(table.rows[index].emitter, subject) != 0) continue;
        const double value = dump_value(&table.rows[index], column);
        count++;
        sum += value;
        squares += value * value;
        least = fmin(least, value);
        most = fmax(most, value);
    }
    if (counting) return count;
    if (strcmp(statistic, "min") == 0) return least;
    if (strcmp(statistic, "max") == 0) return most;
    if (strcmp(statistic, "mean") == 0) return sum / count;
    assert_string_equal(statistic, "deviation");
    return sqrt(squares / count - sum / count * sum / count);
}

/* Neighbouring expectations mostly share a moment. */
static DumpTable dump_at(const char *path, const char *time) {
    static const char *last = "";
    static DumpTable table;
    const char *wanted = scratch_text("%s %s", path, time);
    if (strcmp(wanted, last) != 0) table = dump_table_of(run_mote("dump", path, "--time", time));
    last = wanted;
    return table;
}

static bool holds(const char *path, const char *line) {
    char time[32], statistic[32], subject[64], value[32], tolerance[32] = "0";
    const int fields = sscanf(line, "; at %31[^:]: %31s %63s = %31s +- %31s", time, statistic,
                              subject, value, tolerance);
    assert_true(fields >= 4);
    const double measured = measure(dump_at(path, time), statistic, subject);
    if (fabs(measured - strtod(value, NULL)) <= strtod(tolerance, NULL)) return true;
    print_error("%s: %.9g, but %s\n", path, measured, line);
    return false;
}

static void effects_keep_their_meaning(void **state) {
    const char *const *paths = scratch_glob("tests/compatibility/effects/*.ini");
    size_t broken = 0;
    for (; *paths; paths++) {
        size_t checked = 0;
        for (char *line = strtok(scratch_read(*paths, NULL), "\n"); line;
             line = strtok(NULL, "\n")) {
            if (strncmp(line, "; at ", 5) != 0) continue;
            broken += !holds(*paths, line);
            checked++;
        }
        assert_true(checked > 0);
    }
    assert_int_equal(broken, 0);
}

static void the_programs_keep_working(void **state) {
    for (const char *const *path = scratch_glob("tests/compatibility/*.c"); *path; path++) {
        const char *name = strrchr(*path, '/') + 1;
        const char *program =
            built_path(scratch_text("compatibility-%.*s", (int)strlen(name) - 2, name));
        assert_status(run_launch((Launch){.words = WORDS(program), .folder = scratch_folder()}), 0);
    }
}

static void run_script(const char *path) {
    const char *script = scratch_read(path, NULL);
    const Launch how = {.words = WORDS("sh", scratch_write(scratch_folder(), "script", script)),
                        .folder = scratch_folder(),
                        .environment = WORDS(scratch_text("MOTE=%s", mote_path()))};
    assert_status(run_launch(how), 0);
}

static void the_command_lines_keep_working(void **state) {
    run_script("tests/compatibility/commands.sh");
    run_script("tests/compatibility/scripting.sh");
    run_script("tests/compatibility/language_server.sh");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_keep_their_meaning),
        cmocka_unit_test(the_programs_keep_working),
        cmocka_unit_test(the_command_lines_keep_working),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
