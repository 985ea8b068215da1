/* Runs another program, with no shell, feeds its standard input and keeps what it prints. */
#ifndef MOTE_APP_SYSTEM_SUBPROCESS_H
#define MOTE_APP_SYSTEM_SUBPROCESS_H

#include <stdio.h>
#include <sys/types.h>

typedef struct Subprocess {
    pid_t id;  /* 0 unless it is running */
    int input; /* a pipe to its standard input, for interrupt_aware_write */
    FILE *log; /* a temporary file that takes its standard output and error */
} Subprocess;

typedef struct SubprocessEnd {
    int status;         /* its exit status, unless a signal ended it */
    const char *signal; /* describes that signal; or null */
    char printed[600];  /* the start of its log, on one line */
} SubprocessEnd;

enum { SUBPROCESS_NOT_FOUND = -1 };

/* `words` ends in a null, and its first is sought on the PATH. Returns 0, SUBPROCESS_NOT_FOUND or
 * an errno value. The process must be closed whatever the result. */
int subprocess_start(Subprocess *child, char *const *words);

/* Starts this very program again, in a process group of its own, so that it can outlive this one.
 * Returns 0 or an errno value. With 0, `output` is a pipe from its standard output, for the caller
 * to close. */
int subprocess_start_self(Subprocess *child, char *const *words, int *output);

/* Ends its input and waits for it to exit. An interrupt kills it. */
SubprocessEnd subprocess_wait(Subprocess *child);

/* Kills it first. One that is already exiting keeps its own status. */
SubprocessEnd subprocess_kill(Subprocess *child);

/* Ends its input, and leaves it to run on. */
void subprocess_let_go(Subprocess *child);

/* Kills it if it is still running. A zeroed process may be closed too. */
void subprocess_close(Subprocess *child);

#endif
