/* Meshes tubes into buffers of just the right size, and makes lines to mesh. */
#ifndef PLUMB_TESTS_MESHING_H
#define PLUMB_TESTS_MESHING_H

#include "support/rig.h"

#define RADIUS 0.02f

plumb_tube_def default_tube(void);
/* Of RADIUS. */
plumb_tube tube_of(const plumb_vec3 *points, uint32_t count, const plumb_tube_def *def);

plumb_tube_mesh build_mesh(plumb_world *world, const plumb_tube *tubes, uint32_t count);
void free_mesh(plumb_tube_mesh *mesh);

/* Of a mesh whose tubes all have this def. */
const plumb_tube_vertex *ring_of(const plumb_tube_mesh *mesh, const plumb_tube_def *def,
                                 uint32_t ring);
/* The mean of a ring's vertices, which is its centre. */
plumb_vec3 center_of(const plumb_tube_vertex *ring, const plumb_tube_def *def);

void lay_straight(plumb_vec3 *out_points, uint32_t count, plumb_vec3 start, plumb_vec3 link);
/* Links of 5 cm that turn at random, by up to `wildness` radians each. */
void lay_wandering(plumb_vec3 *out_points, uint32_t count, float wildness, uint64_t *seed);

/* Fixtures: the state is a rig. */
int open_rig(void **state);
int close_rig(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, open_rig, close_rig)

#endif
