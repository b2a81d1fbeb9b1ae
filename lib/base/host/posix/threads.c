/* SPDX-License-Identifier: MIT */
#include "lib/base/host/threads.h"

#include <pthread.h>
#include <sched.h>

#include "lib/base/memory.h"

struct host_thread {
    pthread_t handle;
    cpu_set_t processors;
    void (*work)(void *context);
    void *context;
};

struct host_mutex {
    pthread_mutex_t handle;
    pthread_cond_t woken;
};

static void *enter(void *argument) {
    const struct host_thread *thread = argument;
    sched_setaffinity(0, sizeof thread->processors, &thread->processors);
    thread->work(thread->context);
    return NULL;
}

/* Linux often lets a new thread and its maker share a processor for milliseconds, while another is
 * idle. So the thread is started elsewhere, and only then left free to move. */
struct host_thread *host_thread_start(void (*work)(void *context), void *context) {
    struct host_thread *thread = memory_zeroed(sizeof *thread);
    *thread = (struct host_thread){.work = work, .context = context};
    sched_getaffinity(0, sizeof thread->processors, &thread->processors);
    cpu_set_t others = thread->processors;
    CPU_CLR((size_t)sched_getcpu(), &others);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (CPU_COUNT(&others))
        pthread_attr_setaffinity_np(&attributes, sizeof others, &others);
    const int failure = pthread_create(&thread->handle, &attributes, enter, thread);
    pthread_attr_destroy(&attributes);
    if (!failure)
        return thread;
    free(thread);
    return NULL;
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
