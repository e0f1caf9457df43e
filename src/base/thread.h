/* The little that we need of the operating system's threads. */
#ifndef PL_BASE_THREAD_H
#define PL_BASE_THREAD_H

#include <stdbool.h>
#include <stdint.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#define NOMINMAX
#include <windows.h>
#else
#include <pthread.h>
#endif

typedef struct pl_thread {
#ifdef _WIN32
    HANDLE handle;
#else
    pthread_t handle;
#endif
    void (*run)(void *context);
    void *context;
} pl_thread;

/* A lock, and a condition to wait on under it. */
typedef struct pl_monitor {
#ifdef _WIN32
    SRWLOCK lock;
    CONDITION_VARIABLE changed;
#else
    pthread_mutex_t lock;
    pthread_cond_t changed;
#endif
} pl_monitor;

/* These are atomic, but order nothing else. The first returns the count before. */
#ifdef _MSC_VER
static inline long pl_count_up(long *counter) { return InterlockedExchangeAdd(counter, 1); }
static inline long pl_count_of(const long *counter) { return *(const volatile long *)counter; }
#else
/* NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes it */
static inline long pl_count_up(long *counter)
{
    return __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
}
static inline long pl_count_of(const long *counter)
{
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}
#endif

uint32_t pl_core_count(void);

/* The thread must stay where it is until it is joined. */
bool pl_thread_start(pl_thread *thread, void (*run)(void *context), void *context);
void pl_thread_join(pl_thread *thread);

bool pl_monitor_init(pl_monitor *monitor);
void pl_monitor_free(pl_monitor *monitor);
void pl_monitor_enter(pl_monitor *monitor);
void pl_monitor_leave(pl_monitor *monitor);
void pl_monitor_wait(pl_monitor *monitor);
void pl_monitor_notify_all(pl_monitor *monitor);

#endif
