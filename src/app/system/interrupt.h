/* Ctrl-C and its kin, held back while there are unfinished files to remove. */
#ifndef MOTE_APP_SYSTEM_INTERRUPT_H
#define MOTE_APP_SYSTEM_INTERRUPT_H

#include <stdbool.h>
#include <stddef.h>

/* From now on, SIGINT, SIGTERM and SIGHUP say "interrupted" before they end the program, and a
 * closed pipe or a file size limit only makes a write fail. */
void interrupt_watch(void);

/* Between these two, such a signal is only noted. Releasing acts on it, and does not return. */
void interrupt_hold(void);
void interrupt_release(void);

bool interrupt_pending(void);

/* Writes every byte to a pipe, and returns 0 or an errno value. It gives up with EINTR once an
 * interrupt is pending, even if the reader has stalled. */
int interrupt_aware_write(int descriptor, const void *bytes, size_t size);

#endif
