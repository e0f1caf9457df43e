/* Gravity at many points at once. */
#ifndef PL_GRAVITY_SAMPLE_H
#define PL_GRAVITY_SAMPLE_H

#include "base/wide.h"
#include "gravity/gravity.h"

/* Gravity at origin + offset, which keeps its precision far from the world's origin. A user's
 * callback is asked only about the lanes that are `wanted`. */
wide3 PL_WIDE(pl_gravity_of_lanes)(const pl_gravity *gravity, const wide3 *origin,
                                   const wide3 *offset, wide_mask wanted);

typedef void pl_gravity_sampler(const pl_gravity *gravity, const plumb_vec3 *points, uint32_t count,
                                plumb_vec3 *out_gravity);
pl_gravity_sampler PL_WIDE_COPIES(pl_gravity_sample);

#endif
