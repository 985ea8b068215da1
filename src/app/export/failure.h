/* Why an export stopped, for the command to say. */
#ifndef MOTE_APP_EXPORT_FAILURE_H
#define MOTE_APP_EXPORT_FAILURE_H

#include "mote.h"

typedef struct Failure {
    mote_status status; /* why the effect could not be played; unless MOTE_OK, there is no text */
    char text[1024];
    const char *hint; /* or null */
} Failure;

/* Each fills in the text and returns false. */
bool failure_set(Failure *failure, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool failure_of_memory(Failure *failure);

/* For an errno value from writing to `path`. Returns true, and does nothing, if it is 0. */
bool failure_check_write(Failure *failure, const char *path, int error);

#endif
