/* Memory that will soon be wanted, fetched a little at a time from within a loop that is busy with
 * other things. Asking for it all at once would stall, as the CPU tracks only so many misses. */
#ifndef PL_BASE_FETCH_H
#define PL_BASE_FETCH_H

#include "base/cpu.h"

typedef struct pl_fetch_range {
    const char *start;
    size_t bytes;
} pl_fetch_range;

/* A loop should keep a copy of its own, which then lives in registers. */
typedef struct pl_fetcher {
    const pl_fetch_range *range, *end;
    size_t done; /* bytes of the present range */
} pl_fetcher;

/* Fetches the next two cache lines. */
static inline void pl_fetch_some(pl_fetcher *fetcher)
{
    if (fetcher->range == fetcher->end) {
        return;
    }
    const char *start = fetcher->range->start;
    size_t last = fetcher->range->bytes - 1;
    size_t second = fetcher->done + PL_CACHE_LINE;
    pl_prefetch(start + fetcher->done);
    pl_prefetch(start + (second < last ? second : last));
    fetcher->done = second + PL_CACHE_LINE;
    if (fetcher->done > last) {
        fetcher->range++;
        fetcher->done = 0;
    }
}

#endif
