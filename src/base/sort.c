#include "base/sort.h"

static void sift_down(uint64_t *keys, uint32_t parent, uint32_t count)
{
    uint64_t key = keys[parent];
    for (uint32_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        child += child + 1 < count && keys[child + 1] > keys[child];
        if (keys[child] <= key) {
            break;
        }
        keys[parent] = keys[child];
        parent = child;
    }
    keys[parent] = key;
}

void pl_sort(uint64_t *keys, uint32_t count)
{
    uint32_t in_order = 1;
    while (in_order < count && keys[in_order - 1] <= keys[in_order]) {
        in_order++;
    }
    if (in_order >= count) {
        return;
    }
    for (uint32_t parent = count / 2; parent-- > 0;) {
        sift_down(keys, parent, count);
    }
    for (uint32_t last = count - 1; last > 0; last--) {
        uint64_t greatest = keys[0];
        keys[0] = keys[last];
        keys[last] = greatest;
        sift_down(keys, 0, last);
    }
}
