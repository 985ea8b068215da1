/* A progress bar with the time left, on standard error, if that is a terminal. */
#ifndef MOTE_APP_CLI_PRINT_PROGRESS_H
#define MOTE_APP_CLI_PRINT_PROGRESS_H

#include <stdbool.h>

typedef struct Progress {
    bool is_wanted, is_shown;
    double started, last_shown; /* seconds */
} Progress;

Progress progress_start(void);

/* `share` runs from 0 to 1. `user` is a Progress. */
void progress_show(void *user, double share);

/* Wipes the bar away. */
void progress_end(const Progress *progress);

#endif
