#include "app/run.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

/* Only a hang takes this long, even on a loaded machine. */
enum { PATIENCE_SECONDS = 600, NOT_FOUND = 127 };

static Process *children;

const char *mote_path(void) {
    static char path[PATH_MAX];
    const char *named = getenv("MOTE");
    if (!*path && !realpath(named ? named : "build/mote", path)) fail_msg("mote is not built");
    return path;
}

const char *built_path(const char *name) {
    const char *mote = mote_path();
    return scratch_text("%.*s/%s", (int)(strrchr(mote, '/') - mote), mote, name);
}

static void kill_children(void) {
    for (Process *child = children; child; child = child->next) {
        if (process_running(child)) kill(child->id, SIGKILL);
    }
}

static void redirect(int target, const char *path, int mode) {
    const int opened = open(path, mode);
    if (opened < 0 || dup2(opened, target) < 0) _exit(NOT_FOUND);
    if (opened != target) close(opened);
}

static void change_environment(const char *const *changes) {
    for (; changes && *changes; changes++) {
        if (strchr(*changes, '=')) {
            putenv((char *)*changes);
        } else {
            unsetenv(*changes);
        }
    }
}

static _Noreturn void become(Launch how, const Process *child) {
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, child->out_path, O_WRONLY);
    redirect(STDERR_FILENO, child->err_path, O_WRONLY);
    if (how.output) dup2(how.output, STDOUT_FILENO);
    change_environment(how.environment);
    /* A background job inherits an ignored SIGINT, and the tests may run as one. */
    signal(SIGINT, SIG_DFL);
    signal(SIGPIPE, SIG_DFL);
    if (how.file_size_limit) {
        signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){how.file_size_limit, how.file_size_limit});
    }
    if (!how.folder || chdir(how.folder) == 0) execvp(how.words[0], (char *const *)how.words);
    perror(how.words[0]);
    _exit(NOT_FOUND);
}

Process *process_start(Launch how) {
    const char *folder = scratch_folder();
    Process *child = scratch_memory(sizeof *child);
    child->name = scratch_text("%s", how.words[0]);
    child->out_path = scratch_write(folder, "out", "");
    child->err_path = scratch_write(folder, "err", "");
    child->id = fork();
    if (child->id == 0) become(how, child);
    assert_true(child->id > 0);
    if (!children) atexit(kill_children);
    child->next = children;
    children = child;
    return child;
}

bool process_running(Process *child) {
    int status = 0;
    if (child->id && waitpid(child->id, &status, WNOHANG) != 0) {
        child->id = 0;
        child->status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return child->id != 0;
}

static void wait_a_little(Process *child, time_t since, long milliseconds) {
    nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
    if (time(NULL) - since < PATIENCE_SECONDS || !process_running(child)) return;
    kill(child->id, SIGKILL);
    fail_msg("%s hangs, after:\n%s", child->name, scratch_read(child->err_path, NULL));
}

void process_await(Process *child, const char *text, size_t times) {
    const time_t start = time(NULL);
    for (;;) {
        const bool running = process_running(child);
        const char *err = scratch_read(child->err_path, NULL);
        if (count_occurrences(err, text) >= times) return;
        if (!running) fail_msg("%s ended without '%s':\n%s", child->name, text, err);
        wait_a_little(child, start, 10);
    }
}

Outcome process_finish(Process *child, int signal_number) {
    const time_t start = time(NULL);
    if (signal_number && process_running(child)) kill(child->id, signal_number);
    while (process_running(child)) wait_a_little(child, start, 2);

    Outcome result = {.status = child->status, .err = scratch_read(child->err_path, NULL)};
    result.out = scratch_read(child->out_path, &result.out_size);
    if (strstr(result.err, "Sanitizer") || strstr(result.err, ": runtime error: ")) {
        fputs(result.err, stderr);
        fail_msg("%s tripped a sanitizer", child->name);
    }
    return result;
}

Outcome run_launch(Launch how) {
    return process_finish(process_start(how), 0);
}

size_t count_occurrences(const char *text, const char *part) {
    size_t count = 0;
    for (text = strstr(text, part); text && *text; text = strstr(text + 1, part)) count++;
    return count;
}

void check_status(Outcome result, int status, const char *file, int line) {
    if (result.status == status) return;
    fprintf(stderr, "exit status %d instead of %d, after:\n%s", result.status, status, result.err);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line) {
    if ((strstr(text, part) != NULL) == wanted) return;
    fprintf(stderr, "'%s' is %s:\n%s\n", part, wanted ? "missing from" : "unwanted in", text);
    _fail(file, line);
}
