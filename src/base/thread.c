#ifdef __linux__
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for sched_getaffinity */
#endif

#include "base/thread.h"

#ifdef _WIN32

uint32_t pl_core_count(void)
{
    SYSTEM_INFO info;
    GetSystemInfo(&info);
    return info.dwNumberOfProcessors;
}

static DWORD WINAPI enter_thread(void *argument)
{
    pl_thread *thread = argument;
    thread->run(thread->context);
    return 0;
}

bool pl_thread_start(pl_thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    thread->handle = CreateThread(NULL, 0, enter_thread, thread, 0, NULL);
    return thread->handle != NULL;
}

void pl_thread_join(pl_thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
}

bool pl_monitor_init(pl_monitor *monitor)
{
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->changed);
    return true;
}

void pl_monitor_free(pl_monitor *monitor) { (void)monitor; }
void pl_monitor_enter(pl_monitor *monitor) { AcquireSRWLockExclusive(&monitor->lock); }
void pl_monitor_leave(pl_monitor *monitor) { ReleaseSRWLockExclusive(&monitor->lock); }
void pl_monitor_notify_all(pl_monitor *monitor) { WakeAllConditionVariable(&monitor->changed); }

void pl_monitor_wait(pl_monitor *monitor)
{
    SleepConditionVariableSRW(&monitor->changed, &monitor->lock, INFINITE, 0);
}

#else

#include <sched.h>
#include <unistd.h>

uint32_t pl_core_count(void)
{
#ifdef __linux__
    /* A container may be allowed far fewer cores than the machine has. */
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (uint32_t)CPU_COUNT(&allowed);
    }
#endif
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (uint32_t)cores : 1;
}

static void *enter_thread(void *argument)
{
    pl_thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

bool pl_thread_start(pl_thread *thread, void (*run)(void *context), void *context)
{
    thread->run = run;
    thread->context = context;
    return pthread_create(&thread->handle, NULL, enter_thread, thread) == 0;
}

void pl_thread_join(pl_thread *thread) { pthread_join(thread->handle, NULL); }

bool pl_monitor_init(pl_monitor *monitor)
{
    if (pthread_mutex_init(&monitor->lock, NULL) != 0) {
        return false;
    }
    if (pthread_cond_init(&monitor->changed, NULL) != 0) {
        pthread_mutex_destroy(&monitor->lock);
        return false;
    }
    return true;
}

void pl_monitor_free(pl_monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->lock);
}

void pl_monitor_enter(pl_monitor *monitor) { pthread_mutex_lock(&monitor->lock); }
void pl_monitor_leave(pl_monitor *monitor) { pthread_mutex_unlock(&monitor->lock); }
void pl_monitor_wait(pl_monitor *monitor) { pthread_cond_wait(&monitor->changed, &monitor->lock); }
void pl_monitor_notify_all(pl_monitor *monitor) { pthread_cond_broadcast(&monitor->changed); }

#endif
