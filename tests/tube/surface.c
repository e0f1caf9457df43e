/* One frame's mesh, against geometry. */
#include <stdlib.h>

#include "tube/meshing.h"

static plumb_tube_mesh mesh_round(void **state, const plumb_vec3 *points, uint32_t count,
                                  const plumb_tube_def *def)
{
    plumb_tube tube = tube_of(points, count, def);
    return build_mesh(((rig *)*state)->world, &tube, 1);
}

static plumb_vec3 area_of(const plumb_tube_mesh *mesh, const uint32_t *corners)
{
    plumb_vec3 first = mesh->vertices[corners[0]].position;
    return v3_cross(v3_sub(mesh->vertices[corners[1]].position, first),
                    v3_sub(mesh->vertices[corners[2]].position, first));
}

static void assert_on_circle(void **state, float unevenness, float within)
{
    plumb_vec3 points[25];
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        float angle = 15 * PL_DEGREE * ((float)i + (i % 2 ? unevenness : 0));
        points[i] = v3(pl_cos(angle), pl_sin(angle), 0);
    }
    plumb_tube_def def = default_tube();
    def.subdivisions = 4;
    plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
    for (uint32_t ring = 4; ring <= 92; ring++) {
        plumb_vec3 center = center_of(ring_of(&mesh, &def, ring), &def);
        assert_near(v3_length(center), 1, within);
        if (ring % 4 == 0) {
            assert_vec3_near(center, points[ring / 4], 1e-6);
        }
    }
    free_mesh(&mesh);
}

/* Straight links would cut 9 and 11 mm inside. */
static void rings_follow_a_circle_between_its_points(void **state)
{
    assert_on_circle(state, 0, 2e-4f);
    assert_on_circle(state, 0.15f, 3e-3f);
}

static void a_capped_tube_is_closed_and_holds_its_volume(void **state)
{
    plumb_vec3 points[41];
    lay_straight(points, COUNT_OF(points), v3(0.3f, -0.2f, 0.1f), v3(0.03f, 0, 0.04f));
    plumb_tube_def def = default_tube();
    def.sides = 48;
    def.subdivisions = 12;
    for (int hand = -1; hand <= 1; hand++) {
        def.twist = 6 * (float)hand;
        plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
        double volume = 0;
        double areas[3] = {0};
        for (const uint32_t *at = mesh.indices; at < mesh.indices + mesh.index_count; at += 3) {
            plumb_vec3 area = area_of(&mesh, at);
            volume += v3_dot(area, mesh.vertices[*at].position) / 6;
            areas[0] += area.x, areas[1] += area.y, areas[2] += area.z;
        }
        /* A missing face would leave its own area, 1e-5, unbalanced. */
        assert_at_most(fabs(areas[0]) + fabs(areas[1]) + fabs(areas[2]), 1e-7);
        /* The means of q² and q⁴ round a ring are 3/8 and 35/128. */
        double section = PL_PI * RADIUS * RADIUS * (1 - 0.6 * 3 / 8 + 0.09 * 35 / 128);
        assert_near(volume / (2 * section), 1, 0.01);
        free_mesh(&mesh);
    }
}

static void grooves_have_their_depth_and_wind_at_their_rate(void **state)
{
    plumb_vec3 points[21];
    lay_straight(points, COUNT_OF(points), v3_zero(), v3(0, 0, 0.05f));
    plumb_tube_def def = default_tube();
    def.strands = 2;
    def.indent = 0.45f;
    const float twists[] = {5.5f, -3};
    for (const float *twist = twists; twist < twists + COUNT_OF(twists); twist++) {
        def.twist = *twist;
        plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
        float start = pl_atan2(mesh.vertices->position.y, mesh.vertices->position.x);
        for (const plumb_tube_vertex *at = mesh.vertices; at < ring_of(&mesh, &def, 61); at++) {
            plumb_vec3 p = at->position;
            float from_ridge = pl_atan2(p.y, p.x) - start - 2 * PL_PI * def.twist * p.z;
            float q = (1 - pl_cos(2 * from_ridge)) / 2;
            assert_near(hypotf(p.x, p.y) / RADIUS, 1 - 0.45f * q * q, 1e-4);
            assert_near(pl_sin(from_ridge / 2 - PL_PI * at->u), 0, 1e-4);
            assert_near(fabsf(at->v), p.z / (2 * PL_PI * RADIUS), 1e-4);
        }
        free_mesh(&mesh);
    }
}

static void normals_and_tangents_are_those_of_the_surface(void **state)
{
    plumb_vec3 points[6];
    lay_straight(points, COUNT_OF(points), v3_zero(), v3(0.02f, 0.02f, -0.01f));
    plumb_tube_def def = default_tube();
    def.sides = 64;
    def.subdivisions = 16;
    for (int hand = -1; hand <= 1; hand++) {
        def.twist = 8 * (float)hand;
        plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
        for (uint32_t ring = 1; ring < 80; ring++) {
            for (uint32_t i = 1; i < def.sides; i++) {
                const plumb_tube_vertex *at = ring_of(&mesh, &def, ring) + i;
                plumb_vec3 round = v3_sub(at[1].position, at[-1].position);
                plumb_vec3 along = v3_sub(at[65].position, at[-65].position);
                assert_vec3_near(at->normal, v3_unit_or(v3_cross(round, along), round), 0.04);
                assert_vec3_near(at->tangent, v3_unit_or(round, along), 0.04);
                float ahead = v3_dot(v3_cross(at->normal, at->tangent), along);
                assert_true(at[1].u > at->u && at->handedness * ahead * (at[65].v - at->v) > 0);
            }
        }
        free_mesh(&mesh);
    }
}

static void faces_agree_with_their_normals_on_any_gentle_line(void **state)
{
    uint64_t seed = 5;
    for (int trial = 0; trial < 40; trial++) {
        plumb_vec3 points[30];
        lay_wandering(points, COUNT_OF(points), 0.5f, &seed);
        plumb_tube_def def = default_tube();
        def.sides = 8 + random_below(&seed, 12);
        def.subdivisions = 1 + random_below(&seed, 5);
        def.strands = random_below(&seed, 4);
        def.twist = random_between(&seed, -10, 10);
        plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
        for (const uint32_t *at = mesh.indices; at < mesh.indices + mesh.index_count; at += 3) {
            plumb_vec3 area = area_of(&mesh, at);
            plumb_vec3 normal = v3_add(mesh.vertices[at[0]].normal, mesh.vertices[at[1]].normal);
            normal = v3_add(normal, mesh.vertices[at[2]].normal);
            assert_at_least(v3_dot(v3_unit_or(area, area), v3_unit_or(normal, normal)), 0.2);
        }
        free_mesh(&mesh);
    }
}

/* A face between rings a half turn apart would pass through the axis. */
static void sparse_rings_never_neck(void **state)
{
    plumb_tube_def def = default_tube();
    for (int centimetres = 5; centimetres < 100; centimetres++) {
        plumb_vec3 points[4];
        lay_straight(points, COUNT_OF(points), v3_zero(), v3(0, 0, 0.01f * (float)centimetres));
        plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
        for (const plumb_tube_vertex *at = mesh.vertices; at < ring_of(&mesh, &def, 9); at++) {
            plumb_vec3 middle = v3_lerp(at->position, at[13].position, 0.5f);
            assert_at_least(hypotf(middle.x, middle.y), 0.6 * RADIUS);
            /* The texture still winds as it should. */
            float turned =
                pl_atan2(v3_cross(at->position, at[13].position).z,
                         at->position.x * at[13].position.x + at->position.y * at[13].position.y);
            assert_near(turned / (2 * PL_PI) - (at[13].u - at->u),
                        6 * (at[13].position.z - at->position.z), 1e-4);
        }
        free_mesh(&mesh);
    }
}

static void assert_rings_are_round(const plumb_tube_mesh *mesh, const plumb_tube_def *def)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        const plumb_tube_vertex *at = &mesh->vertices[i];
        assert_near(v3_length(at->normal), 1, 1e-4);
        assert_near(v3_length(at->tangent), 1, 1e-4);
        assert_near(v3_dot(at->normal, at->tangent), 0, 1e-4);
        assert_true(v3_is_finite(at->position) && isfinite(at->u) && isfinite(at->v));
    }
    for (uint32_t i = 0; i + 2 < mesh->vertex_count / (def->sides + 1); i++) {
        const plumb_tube_vertex *ring = ring_of(mesh, def, i);
        assert_near(v3_distance(ring[0].position, ring[6].position), 2 * RADIUS, 1e-5);
        assert_near(v3_distance(ring[0].position, ring[3].position), sqrt(2) * RADIUS, 1e-5);
        assert_memory_equal(&ring[0].position, &ring[12].position, sizeof(plumb_vec3));
    }
}

static void rings_stay_round_through_folds_and_coincident_points(void **state)
{
    plumb_tube_def def = default_tube();
    def.indent = 0;
    uint64_t seed = 11;
    for (int trial = 0; trial < 300; trial++) {
        plumb_vec3 points[12];
        uint32_t count = 2 + random_below(&seed, 11);
        lay_wandering(points, count, PL_PI, &seed);
        for (uint32_t i = 1; i < count; i++) {
            uint32_t back = trial % 10 == 0 ? 1 : random_below(&seed, 4);
            if (back > 0 && back <= i) {
                points[i] = v3_add(points[i - back], random_point(&seed, trial % 2 ? 1e-6f : 0));
            }
        }
        plumb_tube_mesh mesh = mesh_round(state, points, count, &def);
        assert_rings_are_round(&mesh, &def);
        free_mesh(&mesh);
    }
}

static void points_that_nearly_coincide_do_not_tilt_a_ring(void **state)
{
    uint64_t seed = 3;
    plumb_vec3 points[40];
    for (uint32_t i = 0; i < COUNT_OF(points); i++) {
        uint32_t cluster = i / 4;
        points[i] = v3_add(v3(0, 0, 0.05f * (float)cluster), random_point(&seed, 1e-5f));
    }
    plumb_tube_def def = default_tube();
    plumb_tube_mesh mesh = mesh_round(state, points, COUNT_OF(points), &def);
    for (uint32_t i = 0; i <= 39 * 3; i++) {
        const plumb_tube_vertex *ring = ring_of(&mesh, &def, i);
        for (uint32_t side = 0; side < def.sides; side++) {
            assert_near(ring[side].position.z, ring->position.z, 0.01 * RADIUS);
        }
    }
    free_mesh(&mesh);
}

static void the_normal_map_tiles_and_slopes_as_its_height_does(void **state)
{
    (void)state;
    enum { SIDE = 512 };
    uint8_t(*map)[SIDE][4] = malloc(sizeof *map * SIDE);
    assert_ok(plumb_tube_normal_map(SIDE, &map[0][0][0]));
    double jumps[2][SIDE] = {{0}};
    double mean[2] = {0};
    int agreeing[2] = {0};
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const uint8_t *at = map[row][column];
            plumb_vec3 normal = v3_sub(v3_scale(v3(at[0], at[1], at[2]), 2.0f / 255), v3_all(1));
            assert_near(v3_length(normal), 1, 0.01);
            assert_at_least(normal.z, 0.3);
            const uint8_t *next[2] = {map[row][(column + 1) % SIDE], map[(row + 1) % SIDE][column]};
            for (int axis = 0; axis < 2; axis++) {
                jumps[axis][axis ? row : column] += abs(next[axis][3] - at[3]);
                mean[axis] += (at[axis] - 127.5) / 127.5 / (SIDE * SIDE);
                agreeing[axis] +=
                    (next[axis][3] - at[3]) * (at[axis] + next[axis][axis] - 255) <= 0;
            }
        }
    }
    for (int axis = 0; axis < 2; axis++) {
        assert_near(jumps[axis][SIDE - 1] / jumps[axis][SIDE / 3], 1, 0.1);
        assert_at_least(jumps[axis][0], 4 * SIDE);
        assert_near(mean[axis], 0, 0.01);
        assert_at_least(agreeing[axis], 0.95 * SIDE * SIDE);
    }
    free(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(rings_follow_a_circle_between_its_points),
        RIG_TEST(a_capped_tube_is_closed_and_holds_its_volume),
        RIG_TEST(grooves_have_their_depth_and_wind_at_their_rate),
        RIG_TEST(normals_and_tangents_are_those_of_the_surface),
        RIG_TEST(faces_agree_with_their_normals_on_any_gentle_line),
        RIG_TEST(sparse_rings_never_neck),
        RIG_TEST(rings_stay_round_through_folds_and_coincident_points),
        RIG_TEST(points_that_nearly_coincide_do_not_tilt_a_ring),
        cmocka_unit_test(the_normal_map_tiles_and_slopes_as_its_height_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
