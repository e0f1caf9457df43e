#include "render/mesh.h"
#include "support/test.h"

/* By the divergence theorem, so it is right only for a closed surface that is wound outward. Also
 * checks that each normal is on its triangle's front. Frees the mesh. */
static float volume_of(mesh *solid)
{
    const mesh_vertex *vertices = solid->vertices.items;
    const uint32_t *index = solid->indices.items;
    double volume = 0;
    for (uint32_t i = 0; i < solid->indices.count; i += 3) {
        plumb_vec3 a = vertices[index[i]].position;
        plumb_vec3 area = v3_cross(v3_sub(vertices[index[i + 1]].position, a),
                                   v3_sub(vertices[index[i + 2]].position, a));
        volume += v3_dot(a, area) / 6;
        for (uint32_t corner = i; corner < i + 3 && v3_length(area) > 1e-5f; corner++) {
            assert_at_least(v3_dot(vertices[index[corner]].normal, v3_unit_or(area, area)), 0.9);
        }
    }
    mesh_free(solid);
    return (float)volume;
}

static void shapes_are_closed_and_of_their_true_size(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 20; trial++) {
        plumb_shape shape = {.radius = random_between(&seed, 0.3f, 5)};
        shape.length = random_between(&seed, 0.1f, 5);
        shape.size = v3_add(random_point(&seed, 2), v3_all(2.1f));
        plumb_pose pose = {.position = random_point(&seed, 3)};
        pose.rotation = random_rotation(&seed);
        float disc = PL_PI * shape.radius * shape.radius;
        float ball = 4 * disc * shape.radius / 3;
        const float volumes[] = {[PLUMB_SHAPE_SPHERE] = ball,
                                 [PLUMB_SHAPE_BOX] = shape.size.x * shape.size.y * shape.size.z,
                                 [PLUMB_SHAPE_CAPSULE] = ball + disc * shape.length,
                                 [PLUMB_SHAPE_CYLINDER] = disc * shape.length};
        mesh solid = {0};
        for (shape.type = PLUMB_SHAPE_SPHERE; shape.type < COUNT_OF(volumes); shape.type++) {
            mesh_add_shape(&solid, &shape, pose, 1);
            assert_between(volume_of(&solid) / volumes[shape.type], 0.93, 1.001);
        }
        mesh_add_hollow_sphere(&solid, shape.radius, pose, 1);
        assert_between(volume_of(&solid) / ball, -1.001, -0.93);
    }
}

static void creases_stay_sharp_and_empty_triangles_are_harmless(void **state)
{
    (void)state;
    const plumb_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const uint32_t triangles[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3, 1, 1, 2};
    mesh solid = {0};
    mesh_add_triangles(&solid, points, 4, triangles, 5, pose_identity(), 1);
    const mesh_vertex *vertices = solid.vertices.items;
    assert_vec3_near(vertices[0].normal, v3(0, 0, -1), 1e-6);
    assert_near(v3_length(vertices[12].normal), 1, 1e-6);
    assert_near(volume_of(&solid), 1 / 6.0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_closed_and_of_their_true_size),
        cmocka_unit_test(creases_stay_sharp_and_empty_triangles_are_harmless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
