/* Holds back Ctrl-C and signals like it while there are unfinished files to remove. */
#ifndef MOTE_APP_SYSTEM_INTERRUPT_H
#define MOTE_APP_SYSTEM_INTERRUPT_H

#include <stdbool.h>
#include <stddef.h>

/* Makes SIGINT, SIGTERM and SIGHUP say "interrupted" before they end the program. */
void interrupt_watch(void);

/* Makes a closed pipe or a limit on file size fail the write, rather than end the program. */
void interrupt_ignore_failed_writes(void);

/* Between these two, such a signal is only noted. If one came, releasing ends the program. */
void interrupt_hold(void);
void interrupt_release(void);

bool interrupt_pending(void);

/* Writes every byte to a pipe, and returns 0 or an errno value. It gives up with EINTR once an
 * interrupt is pending, even if the reader has stalled. */
int interrupt_aware_write(int descriptor, const void *bytes, size_t size);

#endif
