#include "tube/tubes.h"

#include "base/wide.h"

bool pl_tubes_reserve(pl_tubes *tubes, pl_memory *memory, uint32_t worker_count)
{
    uint32_t points = 0;
    uint32_t rings = 0;
    uint32_t ring_size = 0;
    for (uint32_t i = 0; i < tubes->lofts.count; i++) {
        const pl_loft *loft = &tubes->lofts.items[i];
        points = pl_max_u32(points, loft->tube.point_count);
        rings = pl_max_u32(rings, pl_loft_ring_count(loft));
        ring_size = pl_max_u32(ring_size, pl_loft_ring_size(loft));
    }
    tubes->point_share = points;
    tubes->ring_share = rings;
    tubes->batch_share = (size_t)ring_size * PL_MAX_LANES;
    return PL_RESERVE(memory, tubes->points, worker_count * tubes->point_share) &&
           PL_RESERVE(memory, tubes->marks, worker_count * tubes->point_share) &&
           PL_RESERVE(memory, tubes->knots, worker_count * tubes->point_share) &&
           PL_RESERVE(memory, tubes->rings, worker_count * tubes->ring_share) &&
           PL_RESERVE(memory, tubes->batches, worker_count * tubes->batch_share);
}

pl_loft_room pl_tubes_room(const pl_tubes *tubes, uint32_t worker)
{
    return (pl_loft_room){.points = tubes->points.items + worker * tubes->point_share,
                          .marks = tubes->marks.items + worker * tubes->point_share,
                          .knots = tubes->knots.items + worker * tubes->point_share,
                          .rings = tubes->rings.items + worker * tubes->ring_share,
                          .batch = tubes->batches.items + worker * tubes->batch_share};
}

void pl_tubes_free(pl_tubes *tubes, pl_memory *memory)
{
    PL_FREE(memory, tubes->lofts);
    PL_FREE(memory, tubes->points);
    PL_FREE(memory, tubes->marks);
    PL_FREE(memory, tubes->knots);
    PL_FREE(memory, tubes->rings);
    PL_FREE(memory, tubes->batches);
}
