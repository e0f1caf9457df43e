/* What the CPU can run, and how it rounds. */
#ifndef PL_BASE_CPU_H
#define PL_BASE_CPU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__x86_64__) || defined(_M_X64)
#define PL_CPU_X64 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PL_CPU_ARM64 1
#endif

/* The copies of a function in a *_wide.c file: a list of their names, and a table of their
 * addresses by PLUMB_SIMD_.... */
#if defined(PL_CPU_X64)
#define PL_WIDE_COPIES(name) name##_scalar, name##_sse2, name##_avx2
#define PL_WIDE_TABLE(name)                                                                        \
    {                                                                                              \
        NULL, &name##_scalar, &name##_sse2, &name##_avx2, NULL                                     \
    }
#elif defined(PL_CPU_ARM64)
#define PL_WIDE_COPIES(name) name##_scalar, name##_neon
#define PL_WIDE_TABLE(name)                                                                        \
    {                                                                                              \
        NULL, &name##_scalar, NULL, NULL, &name##_neon                                             \
    }
#else
#define PL_WIDE_COPIES(name) name##_scalar
#define PL_WIDE_TABLE(name)                                                                        \
    {                                                                                              \
        NULL, &name##_scalar, NULL, NULL, NULL                                                     \
    }
#endif

#define PL_CACHE_LINE 64

/* Starts to bring memory into the caches, and does not wait for it. */
static inline void pl_prefetch(const void *address)
{
#ifdef __GNUC__
    __builtin_prefetch(address, 0, 2);
#else
    (void)address;
#endif
}

static inline void pl_prefetch_bytes(const void *start, size_t bytes)
{
    for (size_t offset = 0; offset < bytes; offset += PL_CACHE_LINE) {
        pl_prefetch((const char *)start + offset);
    }
}

/* Takes a PLUMB_SIMD_... other than auto. */
bool pl_cpu_runs(uint32_t simd);

/* A game's threads differ in whether they flush denormal numbers, and a job's result must not
 * depend on its thread. So jobs set the mode themselves: round to nearest, and flush, which also
 * keeps a dying swing from slowing to a crawl. Returns the mode to restore. */
uint64_t pl_float_mode_enter(void);
void pl_float_mode_leave(uint64_t previous);

#endif
