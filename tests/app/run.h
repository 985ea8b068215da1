/* Runs mote and other programs for tests, with no shell, and captures what they print. Nothing
 * here needs freeing. A program that hangs or trips a sanitizer fails the test, and one that is
 * still running when the tests end is killed.
 *
 *     outcome result = run_mote("check", path);
 *     assert_status(result, 1);
 *     assert_contains(result.err, "unknown key");
 */
#ifndef MOTE_TESTS_RUN_H
#define MOTE_TESTS_RUN_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "core/scratch.h"

#include <sys/types.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Launch {
    const char *const *words;       /* WORDS("ffprobe", path); the first is looked up on PATH */
    const char *folder;             /* to run in; null: the repository's root */
    const char *const *environment; /* WORDS("DISPLAY=:7", "HOME"): a bare name is unset */
    int output;                     /* a descriptor for standard output; 0: capture it */
    size_t file_size_limit; /* above 0: longer writes fail, as on a full disk; captures included */
} Launch;

typedef struct Outcome {
    int status;      /* the exit status; 128 + the signal; or 127 if there is no such program */
    char *out, *err; /* each followed by a 0 byte */
    size_t out_size;
} Outcome;

/* The absolute path of the program under test: $MOTE, or else build/mote. */
const char *mote_path(void);

/* The absolute path of another output of the same build. */
const char *built_path(const char *name);

/* Runs a program to its end. Its standard input is empty. */
Outcome run_launch(Launch how);
#define run_program(...) run_launch((Launch){.words = WORDS(__VA_ARGS__)})
#define run_mote(...) run_program(mote_path(), __VA_ARGS__)
#define run_mote_in(where, ...)                                                                    \
    run_launch((Launch){.words = WORDS(mote_path(), __VA_ARGS__), .folder = (where)})

/* A program in the background. */
typedef struct Process {
    pid_t id; /* 0 once it has been waited for */
    const char *name, *out_path, *err_path;
    int status;
    struct Process *next;
} Process;

Process *process_start(Launch how);
bool process_running(Process *child);

/* Waits until standard error holds `text` at least `times` times. Fails if the program ends. */
void process_await(Process *child, const char *text, size_t times);

/* Sends the signal, unless it is 0, and waits for the end. */
Outcome process_finish(Process *child, int signal_number);

/* How often `part` occurs in `text`. */
size_t count_occurrences(const char *text, const char *part);

/* These show the whole text when they fail. */
#define assert_status(result, status) check_status(result, status, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)
void check_status(Outcome result, int status, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);

#endif
