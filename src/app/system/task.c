/* Tasks as POSIX threads. Of a task's thread and its owner, the last to be done with it frees it.
 */
#include "app/system/task.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { NANOSECONDS = 1000000000 };

#define LONGEST_WAIT_SECONDS 1e8 /* three years, which any time_t can add */

struct Task {
    pthread_mutex_t lock;
    pthread_cond_t has_ended;
    bool is_done, is_released;
    void (*run)(void *data);
    max_align_t data[];
};

static void free_task(Task *task) {
    pthread_cond_destroy(&task->has_ended);
    pthread_mutex_destroy(&task->lock);
    free(task);
}

static void *run_task(void *argument) {
    Task *task = argument;
    task->run(task->data);
    pthread_mutex_lock(&task->lock);
    task->is_done = true;
    const bool is_last = task->is_released;
    pthread_cond_signal(&task->has_ended);
    pthread_mutex_unlock(&task->lock);
    if (is_last) free_task(task);
    return NULL;
}

Task *task_start(void (*run)(void *data), const void *data, size_t size) {
    Task *task = calloc(1, sizeof *task + size);
    if (!task) return NULL;
    pthread_mutex_init(&task->lock, NULL);
    pthread_cond_init(&task->has_ended, NULL);
    task->run = run;
    memcpy(task->data, data, size);
    pthread_t thread;
    if (pthread_create(&thread, NULL, run_task, task) == 0) {
        pthread_detach(thread);
    } else {
        run(task->data);
        task->is_done = true;
    }
    return task;
}

static struct timespec time_after(double seconds) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const double later = fmin(fmax(seconds, 0), LONGEST_WAIT_SECONDS) + (double)now.tv_nsec * 1e-9;
    return (struct timespec){.tv_sec = now.tv_sec + (time_t)later,
                             .tv_nsec = (long)(fmod(later, 1) * NANOSECONDS) % NANOSECONDS};
}

void *task_wait(Task *task, double seconds) {
    const struct timespec deadline = time_after(seconds);
    pthread_mutex_lock(&task->lock);
    while (!task->is_done && pthread_cond_timedwait(&task->has_ended, &task->lock, &deadline) == 0)
        continue;
    const bool is_done = task->is_done;
    pthread_mutex_unlock(&task->lock);
    return is_done ? task->data : NULL;
}

void task_release(Task *task) {
    if (!task) return;
    pthread_mutex_lock(&task->lock);
    task->is_released = true;
    const bool is_last = task->is_done;
    pthread_mutex_unlock(&task->lock);
    if (is_last) free_task(task);
}
