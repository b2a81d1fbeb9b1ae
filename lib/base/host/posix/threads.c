/* SPDX-License-Identifier: MIT */
#include "lib/base/host/threads.h"

#include <pthread.h>
#include <sched.h>

#include "lib/base/memory.h"

struct host_thread {
    pthread_t handle;
    void (*work)(void *context);
    void *context;
};

struct host_mutex {
    pthread_mutex_t handle;
    pthread_cond_t woken;
};

static void *enter(void *argument) {
    const struct host_thread *thread = argument;
    thread->work(thread->context);
    return NULL;
}

/* Linux often lets a new thread wait behind its maker for milliseconds, while a processor is idle.
 */
static void move_to_another_processor(pthread_t thread) {
    const int own = sched_getcpu();
    cpu_set_t all;
    if (own < 0 || sched_getaffinity(0, sizeof all, &all) != 0)
        return;
    cpu_set_t others = all;
    CPU_CLR((size_t)own, &others);
    pthread_setaffinity_np(thread, sizeof others, &others);
    pthread_setaffinity_np(thread, sizeof all, &all);
}

struct host_thread *host_thread_start(void (*work)(void *context), void *context) {
    struct host_thread *thread = memory_zeroed(sizeof *thread);
    *thread = (struct host_thread){.work = work, .context = context};
    if (pthread_create(&thread->handle, NULL, enter, thread) != 0) {
        free(thread);
        return NULL;
    }
    move_to_another_processor(thread->handle);
    return thread;
}

void host_thread_finish(struct host_thread *thread) {
    if (thread)
        pthread_join(thread->handle, NULL);
    free(thread);
}

unsigned host_processor_count(void) {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0
               ? (unsigned)CPU_COUNT(&processors)
               : 1;
}

struct host_mutex *host_mutex_new(void) {
    struct host_mutex *mutex = memory_zeroed(sizeof *mutex);
    /* It spins for a moment, as falling asleep takes far longer than any holder keeps it. */
    mutex->handle = (pthread_mutex_t)PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP;
    pthread_cond_init(&mutex->woken, NULL);
    return mutex;
}

void host_mutex_free(struct host_mutex *mutex) {
    pthread_cond_destroy(&mutex->woken);
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void host_mutex_lock(struct host_mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void host_mutex_unlock(struct host_mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

void host_mutex_wait(struct host_mutex *mutex) {
    pthread_cond_wait(&mutex->woken, &mutex->handle);
}

void host_mutex_wake(struct host_mutex *mutex) {
    pthread_cond_broadcast(&mutex->woken);
}
