/* Small calls to the operating system, gathered here so that their callers need not know which. */
#ifndef MOTE_APP_SYSTEM_OS_H
#define MOTE_APP_SYSTEM_OS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

double os_seconds(void);           /* on a clock that only runs forward */
uint64_t os_entropy(void);         /* bits that differ from call to call, and are no secret */
unsigned os_processor_count(void); /* at least 1 */
bool os_is_terminal(FILE *stream);

/* Writes every byte to an open file or pipe. Returns 0, or else an errno value. */
int os_write_all(int descriptor, const void *bytes, size_t size);

#endif
