#include "editor/history.h"

#include <stdio.h>
#include <string.h>

#define MOST_BYTES ((size_t)256 << 20)

snapshot snapshot_of(const void *bytes, size_t size, const char *label)
{
    snapshot made = {0};
    buffer_append(&made.bytes, bytes, 1, (uint32_t)size);
    (void)snprintf(made.label, sizeof made.label, "%s", label);
    return made;
}

bool snapshot_equals(const snapshot *kept, const void *bytes, size_t size)
{
    return kept->bytes.count == size && memcmp(kept->bytes.items, bytes, size) == 0;
}

void history_push(history *steps, snapshot newest)
{
    snapshot *slot = buffer_extend(&steps->snapshots, sizeof newest, 1);
    if (!slot) {
        buffer_free(&newest.bytes);
        return;
    }
    *slot = newest;
    snapshot *all = steps->snapshots.items;
    uint32_t oldest = steps->snapshots.count - 1;
    for (size_t bytes = 0; oldest > 0 && bytes < MOST_BYTES;) {
        bytes += all[--oldest].bytes.capacity;
    }
    for (uint32_t i = 0; i < oldest; i++) {
        buffer_free(&all[i].bytes);
    }
    steps->snapshots.count -= oldest;
    memmove(all, all + oldest, steps->snapshots.count * sizeof *all);
}

const snapshot *history_newest(const history *steps)
{
    const snapshot *all = steps->snapshots.items;
    return steps->snapshots.count > 0 ? &all[steps->snapshots.count - 1] : NULL;
}

void history_pop(history *steps)
{
    snapshot *all = steps->snapshots.items;
    buffer_free(&all[--steps->snapshots.count].bytes);
}

void history_clear(history *steps)
{
    while (history_newest(steps)) {
        history_pop(steps);
    }
    buffer_free(&steps->snapshots);
}
