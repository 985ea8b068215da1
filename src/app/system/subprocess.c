/* Child processes, through posix_spawn and a pipe. */
#include "app/system/subprocess.h"

#include "app/system/interrupt.h"
#include "platform/program/libc.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { WAIT_MILLISECONDS = 5 };

static bool open_pipe(int ends[2]) {
    if (pipe(ends) != 0) return false;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);
    return true;
}

/* With an `output` below 0, the standard output goes to the log too. */
static int spawn(Subprocess *child, const char *program, char *const *words, int output,
                 const posix_spawnattr_t *attributes) {
    int ends[2];
    *child = (Subprocess){.log = tmpfile()};
    if (!child->log || !open_pipe(ends)) return errno;
    const int log = fileno(child->log);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output < 0 ? log : output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
    const int error = posix_spawnp(&child->id, program, &files, attributes, words, environ);
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    child->input = ends[1];
    if (!error) return 0;
    child->id = 0;
    close(ends[1]);
    return error;
}

int subprocess_start(Subprocess *child, char *const *words) {
    const int error = spawn(child, words[0], words, -1, NULL);
    return error == ENOENT ? SUBPROCESS_NOT_FOUND : error;
}

int subprocess_start_self(Subprocess *child, char *const *words, int *output) {
    int ends[2];
    *child = (Subprocess){0};
    if (!open_pipe(ends)) return errno;
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char room[PATH_MAX];
    const int error = spawn(child, libc_own_program(room), words, ends[1], &attributes);
    posix_spawnattr_destroy(&attributes);
    close(ends[1]);
    if (error) close(ends[0]);
    *output = error ? -1 : ends[0];
    return error;
}

SubprocessEnd subprocess_wait(Subprocess *child) {
    close(child->input);
    int status = 0;
    while (waitpid(child->id, &status, WNOHANG) == 0) {
        if (interrupt_pending()) kill(child->id, SIGKILL);
        poll(NULL, 0, WAIT_MILLISECONDS);
    }
    child->id = 0;
    SubprocessEnd end = {.status = WEXITSTATUS(status)};
    if (WIFSIGNALED(status)) end.signal = strsignal(WTERMSIG(status));

    rewind(child->log);
    size_t length = fread(end.printed, 1, sizeof end.printed - 1, child->log);
    while (length > 0 && end.printed[length - 1] == '\n') end.printed[--length] = '\0';
    for (char *at = strchr(end.printed, '\n'); at; at = strchr(at, '\n')) *at = ' ';
    return end;
}

SubprocessEnd subprocess_kill(Subprocess *child) {
    kill(child->id, SIGKILL);
    return subprocess_wait(child);
}

void subprocess_let_go(Subprocess *child) {
    if (child->id) close(child->input);
    child->id = 0;
}

void subprocess_close(Subprocess *child) {
    if (child->id) subprocess_kill(child);
    if (child->log) fclose(child->log);
    *child = (Subprocess){0};
}
