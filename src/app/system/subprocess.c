/* Child processes, through posix_spawn and a pipe. */
#include "app/system/subprocess.h"

#include "app/system/interrupt.h"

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

int subprocess_start(Subprocess *child, char *const *words) {
    int ends[2];
    *child = (Subprocess){.log = tmpfile()};
    if (!child->log || pipe(ends) != 0) return errno;
    for (int i = 0; i < 2; i++) fcntl(ends[i], F_SETFD, FD_CLOEXEC);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(child->log), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, fileno(child->log), STDERR_FILENO);
    const int error = posix_spawnp(&child->id, words[0], &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    close(ends[0]);
    child->input = ends[1];
    if (!error) return 0;
    child->id = 0;
    close(ends[1]);
    return error == ENOENT ? SUBPROCESS_NOT_FOUND : error;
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

void subprocess_close(Subprocess *child) {
    if (child->id) {
        kill(child->id, SIGKILL);
        subprocess_wait(child);
    }
    if (child->log) fclose(child->log);
    *child = (Subprocess){0};
}
