/* Defaults, and checks of what callers pass. */
#include "tube/loft.h"

plumb_tube_def pl_tube_defaults(void)
{
    return (plumb_tube_def){.size = sizeof(plumb_tube_def),
                            .sides = 12,
                            .subdivisions = 3,
                            .strands = 3,
                            .indent = 0.3f,
                            .twist = 6,
                            .caps = 1};
}

plumb_status pl_tube_check_def(plumb_error *error, const plumb_tube_def *def)
{
    PL_TRY(pl_check_count(error, "sides", def->sides, 3, PLUMB_MAX_TUBE_SIDES));
    PL_TRY(
        pl_check_count(error, "subdivisions", def->subdivisions, 1, PLUMB_MAX_TUBE_SUBDIVISIONS));
    PL_TRY(pl_check_count(error, "strands", def->strands, 0, PLUMB_MAX_TUBE_STRANDS));
    PL_TRY(pl_check_range(error, "indent", def->indent, 0, 0.9f));
    PL_TRY(pl_check_range(error, "twist", def->twist, -1e4f, 1e4f));
    return pl_check_flag(error, "caps", def->caps);
}

/* The first that is not finite or goes back, or else `count`. */
static uint32_t first_bad_mark(const float *marks, uint32_t count)
{
    uint32_t i = 0;
    for (float least = -PL_HUGE; i < count && marks[i] >= least && marks[i] <= PL_HUGE; i++) {
        least = marks[i];
    }
    return i;
}

plumb_status pl_tube_check_points(plumb_error *error, const plumb_tube *tube)
{
    uint32_t count = tube->point_count;
    PL_TRY(pl_check_points(error, "points", tube->points, count, 2, PLUMB_MAX_TUBE_POINTS));
    uint32_t bad = tube->marks ? first_bad_mark(tube->marks, count) : count;
    return bad == count
               ? PLUMB_OK
               : PL_FAIL(error, PLUMB_ERROR_VALUE, "marks",
                         "marks[%lu] is %g, but marks must be within 1e9 and never decrease",
                         (unsigned long)bad, (double)tube->marks[bad]);
}

plumb_status pl_tube_check_memory(plumb_error *error, const plumb_tube_memory *memory)
{
    bool is_sound = memory->count <= PLUMB_TUBE_STATIONS &&
                    first_bad_mark(memory->marks, memory->count) == memory->count;
    for (uint32_t i = 0; is_sound && i < memory->count; i++) {
        is_sound = v3_dot(memory->directions[i], memory->directions[i]) < 2 &&
                   v3_dot(memory->sides[i], memory->sides[i]) < 2;
    }
    return is_sound ? PLUMB_OK
                    : PL_FAIL(error, PLUMB_ERROR_VALUE, "memory",
                              "memory must be all zeros, or as an earlier call left it");
}
