/* Memory that will soon be wanted, fetched a little at a time from within a loop that is busy with
 * other things. Asking for it all at once would stall, as the CPU tracks only so many misses. */
#ifndef PL_BASE_FETCH_H
#define PL_BASE_FETCH_H

#include "base/cpu.h"

/* Addresses, since a fetch may run a little past the end of its object. */
typedef struct pl_fetch_range {
    uintptr_t start, end;
} pl_fetch_range;

/* A loop should keep a copy of its own, which then lives in registers. */
typedef struct pl_fetcher {
    pl_fetch_range left;
    const pl_fetch_range *next, *end;
} pl_fetcher;

static inline pl_fetch_range pl_fetch_range_of(const void *start, size_t bytes)
{
    return (pl_fetch_range){(uintptr_t)start / PL_CACHE_LINE * PL_CACHE_LINE,
                            (uintptr_t)start + bytes};
}

static inline void pl_fetch_lines(pl_fetcher *fetcher, uint32_t count)
{
    if (fetcher->left.start >= fetcher->left.end) {
        if (fetcher->next == fetcher->end) {
            return;
        }
        fetcher->left = *fetcher->next++;
    }
    for (uint32_t i = 0; i < count; i++) {
        pl_prefetch((const void *)fetcher->left.start); /* NOLINT(performance-no-int-to-ptr) */
        fetcher->left.start += PL_CACHE_LINE;
    }
}

#endif
