/* Times the language server's answers through its real pipes: answers EFFECT, with the program's
 * path in $MOTE. Each request is made on every line. The times are the server's own processor time,
 * so that other work on the machine counts for little. */
#include "app/editor.h"
#include "app/system/files/path.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_LINES = 4096, TRIES = 3 };

#define RANGE                                                                                      \
    "'range': {'start': {'line': 0, 'character': 0}, 'end': {'line': 9999, 'character': 0}}"
#define PARAMS                                                                                     \
    "{" RANGE ", 'newName': 'renamed', 'context': {'includeDeclaration': true},"                   \
    " 'color': {'red': 1, 'green': 0.5, 'blue': 0, 'alpha': 1}}"

static const char *path;

static double server_milliseconds(const Editor *editor) {
    clockid_t clock;
    struct timespec time;
    assert_int_equal(clock_getcpuclockid(editor->id, &clock), 0);
    assert_int_equal(clock_gettime(clock, &time), 0);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

/* Each keystroke changes a number, so that the check has something new to work out. */
static void type_a_key(Editor *editor, const char *text) {
    editor_change(editor, editor->uri,
                  scratch_text("%s\n[emitter typed]\nrate = %d\n", text, editor->version));
    while (json_integer_value(json_at(editor_receive(editor), "params.version")) != editor->version)
        continue;
}

/* The least of a few tries leaves out what a busy machine adds. */
static double time_once(Editor *editor, const char *method, const char *text) {
    double least = 1e9;
    for (int i = 0; i < TRIES; i++) {
        const double start = server_milliseconds(editor);
        if (strcmp(method, "publishDiagnostics") == 0) {
            type_a_key(editor, text);
        } else {
            json_object_clear(editor_try(editor, method, PARAMS));
        }
        const double taken = server_milliseconds(editor) - start;
        if (taken < least) least = taken;
    }
    return least;
}

static int compare(const void *first, const void *second) {
    return (*(const double *)first > *(const double *)second) -
           (*(const double *)first < *(const double *)second);
}

static void time_method(Editor *editor, const char *method, const char *text) {
    static double times[MOST_LINES];
    size_t count = 0;
    for (const char *row = text; row && count < MOST_LINES; row = strchr(row + 1, '\n'), count++) {
        editor->line = (int)count;
        editor->column = 1;
        times[count] = time_once(editor, method, text);
    }
    qsort(times, count, sizeof *times, compare);
    printf("| `%s` | %.1f | %.1f |\n", method, times[count / 2], times[count - 1]);
}

static void time_answers(void **state) {
    Editor *editor = editor_start(NULL);
    const char *text = scratch_read(path, NULL);
    char *whole_path = path_resolve(path);
    editor_open(editor, scratch_text("file://%s", whole_path), text);
    free(whole_path);
    editor_diagnostics(editor, editor->uri);
    printf("| Answer | Median, ms | Slowest line, ms |\n|---|---|---|\n");
    for (const char *const *method =
             WORDS("completion", "hover", "codeAction", "definition", "references",
                   "documentHighlight", "rename", "documentSymbol", "foldingRange", "documentLink",
                   "documentColor", "colorPresentation", "formatting", "publishDiagnostics");
         *method; method++)
        time_method(editor, *method, text);
    editor_finish(editor);
}

int main(int count, char **words) {
    const struct CMUnitTest runs[] = {cmocka_unit_test(time_answers)};
    path = count > 1 ? words[1] : "effects/meteor.ini";
    return cmocka_run_group_tests(runs, NULL, NULL);
}
