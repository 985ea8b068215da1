/* Why an image, a model or a font cannot be used, in words that follow its name and a colon. */
#ifndef MOTE_ASSETS_CAUSE_H
#define MOTE_ASSETS_CAUSE_H

#include "mote.h"

#include <stdarg.h>
#include <stdio.h>

enum { CAUSE_BYTES = 160 };

/* Writes the cause, and gives MOTE_ERROR_INPUT. */
__attribute__((format(printf, 2, 3))) static inline mote_status
cause_refuse(char cause[CAUSE_BYTES], const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(cause, CAUSE_BYTES, format, values);
    va_end(values);
    return MOTE_ERROR_INPUT;
}

#endif
