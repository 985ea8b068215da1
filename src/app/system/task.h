/* A task runs one call on a thread of its own, so that its caller can stop waiting for it. It is
 * for calls that cannot be cut into slices, such as one enormous tick. */
#ifndef MOTE_APP_SYSTEM_TASK_H
#define MOTE_APP_SYSTEM_TASK_H

#include <stdbool.h>
#include <stddef.h>

typedef struct Task Task;

/* Starts `run` on a copy of `size` bytes of `data`. Null if memory runs out. If there can be no
 * more threads, it has run by the time that this returns. */
Task *task_start(void (*run)(void *data), const void *data, size_t size);

/* Waits for at most `seconds`, which may be infinite. Once the call has returned, this gives the
 * task's copy of the data, which lasts until the task is released. Until then it gives NULL. */
void *task_wait(Task *task, double seconds);

/* Never waits: a call that is still running goes on by itself. Null is allowed. */
void task_release(Task *task);

#endif
