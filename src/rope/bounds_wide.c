#include "base/wide.h"
#include "rope/gather.h"

/* The lanes run across a node's own floats, of which the first three are its position. */
plumb_bounds PL_WIDE(pl_line_bounds)(const pl_line *line, uint32_t first, uint32_t last)
{
    float low[PL_MAX_LANES];
    float high[PL_MAX_LANES];
    for (uint32_t axis = 0; axis < 3; axis += PL_LANES) {
        wide least = w_all(INFINITY);
        wide most = w_all(-INFINITY);
        for (uint32_t i = first; i <= last; i++) {
            wide floats = w_load((const float *)&line->nodes[i] + axis);
            least = w_min(least, floats);
            most = w_max(most, floats);
        }
        w_store(low + axis, least);
        w_store(high + axis, most);
    }
    return bounds_of(v3(low[0], low[1], low[2]), v3(high[0], high[1], high[2]));
}
