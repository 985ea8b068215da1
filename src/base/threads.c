#include "base/threads.h"

#include "base/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { SPINS_BEFORE_RESTING = 2000 };

struct Workers {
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
};

static void pause_briefly(void) {
#if defined(__x86_64__)
    __builtin_ia32_pause();
#elif defined(__aarch64__)
    __asm__ volatile("isb");
#endif
}

/* The caller takes tasks from the end and the workers from the start, so that from one job to the
 * next a task tends to stay with the processor that has its data. */
static bool run_one_task(Workers *crew, bool is_caller) {
    size_t unclaimed = atomic_load(&crew->unclaimed);
    do {
        if (unclaimed == 0) return false;
    } while (!atomic_compare_exchange_weak(&crew->unclaimed, &unclaimed, unclaimed - 1));
    crew->task(crew->context, is_caller ? --crew->end : atomic_fetch_add(&crew->start, 1));
    atomic_fetch_sub(&crew->unfinished, 1);
    return true;
}

/* A sleeper counts itself before it looks for work, and a job is posted before its author looks for
 * sleepers, so one of them always sees the other. */
static void sleep_until_needed(Workers *crew) {
    pthread_mutex_lock(&crew->lock);
    atomic_fetch_add(&crew->sleepers, 1);
    if (atomic_load(&crew->unclaimed) == 0 && !atomic_load(&crew->closing)) {
        // NOLINTNEXTLINE(*-spuriously-wake-up-functions,cert-con*): the caller loops
        pthread_cond_wait(&crew->wake, &crew->lock);
    }
    atomic_fetch_sub(&crew->sleepers, 1);
    pthread_mutex_unlock(&crew->lock);
}

static void wake_all(Workers *crew) {
    pthread_mutex_lock(&crew->lock);
    pthread_cond_broadcast(&crew->wake);
    pthread_mutex_unlock(&crew->lock);
}

static void *work(void *user) {
    Workers *crew = user;
    int spins = 0;
    while (!atomic_load(&crew->closing)) {
        if (run_one_task(crew, false)) {
            spins = 0;
        } else if (++spins < SPINS_BEFORE_RESTING) {
            pause_briefly();
        } else {
            sleep_until_needed(crew);
            spins = 0;
        }
    }
    return NULL;
}

Workers *workers_create(const mote_allocator *allocator, unsigned threads) {
    Workers *crew =
        memory_allocate_zeroed(allocator, 1, sizeof *crew + threads * sizeof(pthread_t));
    if (!crew) return NULL;
    pthread_mutex_init(&crew->lock, NULL);
    pthread_cond_init(&crew->wake, NULL);
    /* If the system refuses a thread, the others do its share. */
    while (crew->thread_count + 1 < threads &&
           pthread_create(&crew->threads[crew->thread_count], NULL, work, crew) == 0) {
        crew->thread_count++;
    }
    return crew;
}

void workers_free(Workers *crew, const mote_allocator *allocator) {
    if (!crew) return;
    atomic_store(&crew->closing, true);
    wake_all(crew);
    for (unsigned i = 0; i < crew->thread_count; i++) pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->wake);
    pthread_mutex_destroy(&crew->lock);
    memory_release(allocator, crew);
}

void workers_run(void *user, mote_task *task, void *context, size_t count) {
    Workers *crew = user;
    crew->task = task;
    crew->context = context;
    crew->end = count;
    atomic_store(&crew->start, 0);
    atomic_store(&crew->unfinished, count);
    atomic_store(&crew->unclaimed, count);
    if (atomic_load(&crew->sleepers) > 0) wake_all(crew);
    while (run_one_task(crew, true)) continue;
    for (int spins = 0; atomic_load(&crew->unfinished) > 0;) {
        if (spins < SPINS_BEFORE_RESTING) {
            spins++;
            pause_briefly();
        } else {
            sched_yield();
        }
    }
}
