#include "base/threads.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { SPINS_BEFORE_RESTING = 2000 };

/* Idle workers spin for some microseconds, since the jobs of one frame come close together, and
 * then sleep. */
typedef struct Workers {
    /* The job. Set before `unclaimed` is raised, and left alone until `unfinished` is 0. */
    mote_task *task;
    void *context;
    atomic_size_t unclaimed, unfinished;
    atomic_size_t start; /* the workers' next task */
    size_t end;          /* the caller's latest */

    atomic_uint sleepers;
    atomic_bool closing;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    unsigned thread_count;
    pthread_t threads[];
} Workers;

static void pause_briefly(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* The caller takes tasks from the end and the workers from the start, so that from one job to the
 * next a task tends to stay with the processor that has its data. */
static bool run_one_task(Workers *workers, bool is_caller) {
    size_t unclaimed = atomic_load(&workers->unclaimed);
    do {
        if (unclaimed == 0) return false;
    } while (!atomic_compare_exchange_weak(&workers->unclaimed, &unclaimed, unclaimed - 1));
    workers->task(workers->context,
                  is_caller ? --workers->end : atomic_fetch_add(&workers->start, 1));
    atomic_fetch_sub(&workers->unfinished, 1);
    return true;
}

/* A sleeper counts itself before it looks for work, and a job is posted before its author looks for
 * sleepers, so one of them always sees the other. */
static void sleep_until_needed(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    atomic_fetch_add(&workers->sleepers, 1);
    if (atomic_load(&workers->unclaimed) == 0 && !atomic_load(&workers->closing)) {
        // NOLINTNEXTLINE(*-spuriously-wake-up-functions,cert-con*): the caller loops
        pthread_cond_wait(&workers->wake, &workers->lock);
    }
    atomic_fetch_sub(&workers->sleepers, 1);
    pthread_mutex_unlock(&workers->lock);
}

static void wake_all(Workers *workers) {
    pthread_mutex_lock(&workers->lock);
    pthread_cond_broadcast(&workers->wake);
    pthread_mutex_unlock(&workers->lock);
}

static void *work(void *user) {
    Workers *workers = user;
    int spins = 0;
    while (!atomic_load(&workers->closing)) {
        if (run_one_task(workers, false)) {
            spins = 0;
        } else if (++spins < SPINS_BEFORE_RESTING) {
            pause_briefly();
        } else {
            sleep_until_needed(workers);
            spins = 0;
        }
    }
    return NULL;
}

static Workers *workers_create(const mote_allocator *allocator, unsigned threads) {
    Workers *workers =
        memory_allocate_zeroed(allocator, 1, sizeof *workers + threads * sizeof(pthread_t));
    if (!workers) return NULL;
    pthread_mutex_init(&workers->lock, NULL);
    pthread_cond_init(&workers->wake, NULL);
    /* If the system refuses a thread, the others do its share. */
    while (workers->thread_count + 1 < threads &&
           pthread_create(&workers->threads[workers->thread_count], NULL, work, workers) == 0) {
        workers->thread_count++;
    }
    return workers;
}

void threads_release(Threads *threads, const mote_allocator *allocator) {
    Workers *workers = threads->workers;
    if (!workers) return;
    atomic_store(&workers->closing, true);
    wake_all(workers);
    for (unsigned i = 0; i < workers->thread_count; i++) pthread_join(workers->threads[i], NULL);
    pthread_cond_destroy(&workers->wake);
    pthread_mutex_destroy(&workers->lock);
    memory_release(allocator, workers);
}

static void workers_run(Workers *workers, mote_task *task, void *context, size_t count) {
    workers->task = task;
    workers->context = context;
    workers->end = count;
    atomic_store(&workers->start, 0);
    atomic_store(&workers->unfinished, count);
    atomic_store(&workers->unclaimed, count);
    if (atomic_load(&workers->sleepers) > 0) wake_all(workers);
    while (run_one_task(workers, true)) continue;
    for (int spins = 0; atomic_load(&workers->unfinished) > 0;) {
        if (spins < SPINS_BEFORE_RESTING) {
            spins++;
            pause_briefly();
        } else {
            sched_yield();
        }
    }
}

void threads_run(Threads *threads, const mote_allocator *allocator, mote_task *task, void *context,
                 size_t count) {
    if (count > 1 && !threads->parallel_for && !threads->workers)
        threads->workers = workers_create(allocator, threads->count);
    if (count > 1 && threads->parallel_for) {
        threads->parallel_for(threads->parallel_user, task, context, count);
    } else if (count > 1 && threads->workers) {
        workers_run(threads->workers, task, context, count);
    } else {
        for (size_t index = 0; index < count; index++) task(context, index);
    }
}
