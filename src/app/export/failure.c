/* Writes the message of a failed export. */
#include "app/export/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool failure_set(Failure *failure, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(failure->text, sizeof failure->text, format, arguments);
    va_end(arguments);
    return false;
}

bool failure_of_memory(Failure *failure) {
    return failure_set(failure, "there is not enough memory");
}

bool failure_check_write(Failure *failure, const char *path, int error) {
    if (!error) return true;
    char cause[128] = "it is not a regular file";
    if (error != ENOTSUP) strerror_r(error, cause, sizeof cause);
    return failure_set(failure, "cannot write %.800s: %s", path, cause);
}
