#include "app/export/failure.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool failure_set(Failure *why, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why->text, sizeof why->text, format, arguments);
    va_end(arguments);
    return false;
}

bool failure_of_memory(Failure *why) {
    return failure_set(why, "there is not enough memory");
}

bool failure_check_write(Failure *why, const char *path, int error) {
    if (!error) return true;
    char cause[128] = "it is not a regular file";
    if (error != ENOTSUP) strerror_r(error, cause, sizeof cause);
    return failure_set(why, "cannot write %.800s: %s", path, cause);
}
