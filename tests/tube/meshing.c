#include "tube/meshing.h"

#include <stdlib.h>

plumb_tube_def default_tube(void)
{
    plumb_tube_def def;
    assert_ok(plumb_tube_def_init(&def, sizeof def));
    return def;
}

plumb_tube tube_of(const plumb_vec3 *points, uint32_t count, const plumb_tube_def *def)
{
    return (plumb_tube){.size = sizeof(plumb_tube),
                        .radius = RADIUS,
                        .point_count = count,
                        .points = points,
                        .def = def};
}

plumb_tube_mesh build_mesh(plumb_world *world, const plumb_tube *tubes, uint32_t count)
{
    plumb_tube_mesh mesh = {.size = sizeof mesh};
    assert_ok(plumb_tubes_build(world, tubes, count, &mesh));
    mesh.vertex_capacity = mesh.vertex_count;
    mesh.index_capacity = mesh.index_count;
    mesh.vertices = malloc(mesh.vertex_count * sizeof *mesh.vertices);
    mesh.indices = malloc(mesh.index_count * sizeof *mesh.indices);
    mesh.ranges = malloc(count * sizeof *mesh.ranges);
    assert_ok(plumb_tubes_build(world, tubes, count, &mesh));
    return mesh;
}

void free_mesh(plumb_tube_mesh *mesh)
{
    free(mesh->vertices);
    free(mesh->indices);
    free(mesh->ranges);
    *mesh = (plumb_tube_mesh){0};
}

const plumb_tube_vertex *ring_of(const plumb_tube_mesh *mesh, const plumb_tube_def *def,
                                 uint32_t ring)
{
    return mesh->vertices + ring * (def->sides + 1);
}

plumb_vec3 center_of(const plumb_tube_vertex *ring, const plumb_tube_def *def)
{
    plumb_vec3 sum = v3_zero();
    for (uint32_t i = 0; i < def->sides; i++) {
        sum = v3_add(sum, v3_sub(ring[i].position, ring->position));
    }
    return v3_add_scaled(ring->position, sum, 1 / (float)def->sides);
}

void lay_straight(plumb_vec3 *out_points, uint32_t count, plumb_vec3 start, plumb_vec3 link)
{
    for (uint32_t i = 0; i < count; i++) {
        out_points[i] = v3_add_scaled(start, link, (float)i);
    }
}

void lay_wandering(plumb_vec3 *out_points, uint32_t count, float wildness, uint64_t *seed)
{
    plumb_vec3 link = v3_scale(random_direction(seed), 0.05f);
    out_points[0] = random_point(seed, 1);
    for (uint32_t i = 1; i < count; i++) {
        out_points[i] = v3_add(out_points[i - 1], link);
        plumb_vec3 axis = random_direction(seed);
        link = quat_rotate(quat_about(axis, random_between(seed, 0, wildness)), link);
    }
}

int open_rig(void **state)
{
    *state = rig_open();
    return 0;
}

int close_rig(void **state)
{
    rig_close(*state);
    return 0;
}
