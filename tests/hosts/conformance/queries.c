/* Casts and overlaps, against exact geometry. */
#include "conformance/rig.h"

static const plumb_query_filter everything = {.mask = PLUMB_ALL_LAYERS};
static const plumb_shape ball = {PLUMB_SHAPE_SPHERE, .radius = 0.5f};
static const plumb_vec3 up = {0, 1, 0};

static plumb_hit shape_hit(rig *r, plumb_shape shape, plumb_pose pose, plumb_vec3 motion)
{
    plumb_hit hit;
    return HOST(r->host, cast_shape, &shape, &pose, &motion, &everything, &hit) ? hit
                                                                                : (plumb_hit){0};
}

static uint32_t ball_overlap(rig *r, plumb_vec3 center, float margin, plumb_hit *hits,
                             uint32_t capacity)
{
    plumb_pose pose = placed(center);
    return HOST(r->host, overlap, &ball, &pose, margin, &everything, hits, capacity);
}

/* The point of a shape that is nearest to one outside it. */
static plumb_vec3 nearest_on(const plumb_shape *shape, plumb_vec3 p)
{
    if (shape->type == PLUMB_SHAPE_BOX) {
        plumb_vec3 half = v3_scale(shape->size, 0.5f);
        return v3_max(v3_neg(half), v3_min(half, p));
    }
    plumb_vec3 on_axis = v3(0, pl_clamp(p.y, -shape->length / 2, shape->length / 2), 0);
    plumb_vec3 out = shape->type == PLUMB_SHAPE_CYLINDER ? v3(p.x, 0, p.z) : v3_sub(p, on_axis);
    return v3_add(on_axis, v3_limit(out, shape->radius));
}

static plumb_part random_part(uint64_t *seed)
{
    uint32_t type = PLUMB_SHAPE_SPHERE + random_below(seed, 4);
    plumb_vec3 size = v3_add(v3_all(1.1f), random_point(seed, 1));
    return type == PLUMB_SHAPE_BOX
               ? box_part(size.x, size.y, size.z)
               : rod_part(type, size.x / 2, type == PLUMB_SHAPE_SPHERE ? 0 : size.y);
}

static void all_queries_agree_with_geometry(void **state)
{
    rig *r = *state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 400; trial++) {
        plumb_part part = random_part(&seed);
        plumb_engine_body_def def = body_def(&part, PLUMB_MOTION_STATIC, random_point(&seed, 20));
        def.pose.rotation = random_rotation(&seed);
        plumb_body_id body = add_def(r, &def);
        plumb_vec3 local = v3_scale(random_direction(&seed), 3);
        plumb_vec3 start = pose_apply(def.pose, local);
        plumb_vec3 nearest = pose_apply(def.pose, nearest_on(&part.shape, local));
        plumb_vec3 normal = v3_unit_or(v3_sub(start, nearest), up);
        float gap = v3_distance(start, nearest) - ball.radius;

        plumb_hit hits[2];
        assert_int_equal(ball_overlap(r, start, gap - 0.01f, hits, 2), 0);
        assert_int_equal(ball_overlap(r, start, gap + 0.01f, hits, 2), 1);
        hits[1] = shape_hit(r, ball, placed(start), v3_scale(normal, -5));
        for (int i = 0; i < 2; i++) {
            assert_same_body(hits[i].body, body);
            assert_near(hits[i].distance, gap, 2e-3);
            assert_vec3_near(hits[i].position, nearest, 0.03);
            assert_vec3_near(hits[i].normal, normal, 0.04);
            assert_near(v3_length(hits[i].normal), 1, 1e-5);
        }
        assert_int_equal(shape_hit(r, ball, placed(start), v3_scale(normal, 0.01f - gap)).body.bits,
                         0);

        plumb_vec3 inward = v3_sub(def.pose.position, start);
        plumb_hit ray = ray_hit(r->host, start, inward, PLUMB_ALL_LAYERS);
        assert_same_body(ray.body, body);
        assert_vec3_near(ray.position, v3_add_scaled(start, inward, ray.distance / 3), 1e-3);
        plumb_vec3 above = pose_unapply(def.pose, v3_add(ray.position, ray.normal));
        assert_vec3_near(pose_apply(def.pose, nearest_on(&part.shape, above)), ray.position, 0.01);
        remove_body(r, body);
    }
}

static void every_shape_can_ask(void **state)
{
    rig *r = *state;
    plumb_body_id floor = add_floor(r);
    uint64_t seed = 2;
    for (int trial = 0; trial < 200; trial++) {
        plumb_shape shape = random_part(&seed).shape;
        plumb_pose pose = pose_of(v3(3, 4, -2), random_rotation(&seed));
        plumb_vec3 far_below = v3_scale(quat_unrotate(pose.rotation, up), -1e5f);
        float gap = pose_apply(pose, nearest_on(&shape, far_below)).y;
        plumb_hit hit = shape_hit(r, shape, pose, v3(3, -4, 0));
        assert_same_body(hit.body, floor);
        assert_near(hit.distance, gap * 5 / 4, 3e-3);
        assert_near(hit.position.y, 0, 3e-3);
        assert_vec3_near(hit.normal, up, 0.01);

        float wanted = random_between(&seed, -0.3f, 0.1f);
        pose.position.y += wanted - gap;
        assert_int_equal(HOST(r->host, overlap, &shape, &pose, 0.2f, &everything, &hit, 1), 1);
        assert_near(hit.distance, wanted, 3e-3 + 0.1 * pl_max(0, -wanted));
        assert_near(hit.position.y, 0, 3e-3);
        assert_vec3_near(hit.normal, up, 0.01);
    }
}

/* A camera's near plane, which is thin enough to trouble an engine's searches. */
static void a_thin_box_meets_a_wall_where_it_should(void **state)
{
    rig *r = *state;
    add(r, box_part(8, 1, 8), PLUMB_MOTION_STATIC, v3(0, -0.5f, 0));
    plumb_shape plate = box_part(0.64f, 0.36f, 0.02f).shape;
    plumb_vec3 half = v3_scale(plate.size, 0.5f);
    uint64_t seed = 5;
    int stopped_short = 0;
    for (int trial = 0; trial < 20000; trial++) {
        plumb_pose pose = placed(v3_add(v3(0, 1.5f, 0), random_point(&seed, 1)));
        pose.rotation = random_rotation(&seed);
        float gap = bounds_apply(pose, bounds_of(v3_neg(half), half)).min.y;
        plumb_vec3 motion = v3_add(v3(0, -4, 0), random_point(&seed, 1));
        plumb_hit hit = shape_hit(r, plate, pose, motion);
        float left = gap + hit.distance * motion.y / v3_length(motion);
        assert_between(left, -3e-3, 0.2);
        stopped_short += left > 3e-3f;

        float depth = random_between(&seed, 0.005f, 0.2f);
        pose.position.y -= gap + depth;
        assert_int_equal(HOST(r->host, overlap, &plate, &pose, 0, &everything, &hit, 1), 1);
        assert_near(hit.distance, -depth, 3e-3 + 0.1 * depth);
    }
    assert_at_most(stopped_short, 20);
}

static void a_cast_finds_the_first_hit_that_its_filter_allows(void **state)
{
    rig *r = *state;
    plumb_part plate = box_part(4, 0.2f, 4);
    plumb_body_id plates[3];
    for (uint32_t i = 3; i-- > 0;) {
        plumb_engine_body_def def =
            body_def(&plate, PLUMB_MOTION_STATIC + i, v3(0, 2 + (float)i, 0));
        def.layer = 10 * i;
        plates[i] = add_def(r, &def);
    }
    const plumb_query_filter filters[] = {
        everything, {PLUMB_ALL_LAYERS, plates[0]}, {1u << 20, {0}}};
    plumb_pose start = pose_identity();
    plumb_vec3 motion = v3(0, 9, 0);
    plumb_hit hit;
    for (int i = 0; i < 3; i++) {
        assert_int_equal(HOST(r->host, cast_ray, &start.position, &motion, &filters[i], &hit), 1);
        assert_same_body(hit.body, plates[i]);
        assert_int_equal(HOST(r->host, cast_shape, &ball, &start, &motion, &filters[i], &hit), 1);
        assert_same_body(hit.body, plates[i]);
        assert_int_equal(HOST(r->host, overlap, &ball, &start, 9, &filters[i], &hit, 1), 1);
        assert_same_body(hit.body, plates[i]);
    }
    assert_int_equal(ray_hit(r->host, start.position, motion, 0).body.bits, 0);
    assert_int_equal(ray_hit(r->host, start.position, v3_zero(), PLUMB_ALL_LAYERS).body.bits, 0);
}

static void triangles_are_hit_from_both_sides_even_far_out(void **state)
{
    rig *r = *state;
    const plumb_vec3 centers[] = {{0, 0, 0}, {5000, 300, -5000}};
    for (int i = 0; i < 4; i++) {
        grid mesh;
        plumb_vec3 center = centers[i / 2];
        plumb_body_id body = add(r, grid_part(&mesh, center), PLUMB_MOTION_STATIC, v3_zero());
        plumb_vec3 side = i % 2 ? up : v3_neg(up);
        plumb_vec3 spot = v3_add(center, v3(0.25f, 0, 0.625f));
        plumb_vec3 start = v3_add_scaled(spot, side, 2);
        plumb_hit hits[3] = {ray_hit(r->host, start, v3_scale(side, -3), PLUMB_ALL_LAYERS),
                             shape_hit(r, ball, placed(start), v3_scale(side, -3))};
        assert_int_equal(ball_overlap(r, v3_add_scaled(spot, side, 0.25f), 0, &hits[2], 1), 1);
        const float distances[] = {2, 1.5f, -0.25f};
        for (int query = 0; query < 3; query++) {
            assert_same_body(hits[query].body, body);
            assert_near(hits[query].distance, distances[query], 1e-3);
            assert_vec3_near(hits[query].position, spot, 2e-3);
            assert_vec3_near(hits[query].normal, side, 2e-3);
        }
        remove_body(r, body);
    }
}

static void a_ray_ignores_the_solid_that_it_starts_in(void **state)
{
    rig *r = *state;
    plumb_body_id floor = add_floor(r);
    const plumb_part solids[] = {ball_part(1), box_part(2, 2, 2), cube_hull_part(),
                                 rod_part(PLUMB_SHAPE_CAPSULE, 1, 1),
                                 rod_part(PLUMB_SHAPE_CYLINDER, 1, 1)};
    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        plumb_body_id body = add(r, solids[i], PLUMB_MOTION_STATIC, v3(0, 5, 0));
        plumb_hit hit = ray_hit(r->host, v3(0.2f, 5.3f, 0.2f), v3(0, -9, 0), PLUMB_ALL_LAYERS);
        assert_same_body(hit.body, floor);
        assert_near(hit.distance, 5.3, 1e-3);
        remove_body(r, body);
    }
}

static void a_shape_that_starts_inside_hits_unless_it_moves_out(void **state)
{
    rig *r = *state;
    grid mesh;
    plumb_part slab = box_part(16, 2, 16);
    slab.pose.position.y = -1;
    const plumb_part grounds[] = {slab, grid_part(&mesh, v3_zero())};
    const plumb_shape shapes[] = {ball, box_part(0.1f, 1, 0.1f).shape};
    for (int i = 0; i < 4; i++) {
        plumb_body_id body = add(r, grounds[i / 2], PLUMB_MOTION_STATIC, v3_zero());
        plumb_pose sunk = placed(v3(0.25f, 0.48f, 0.7f));
        plumb_hit hit = shape_hit(r, shapes[i % 2], sunk, v3(0, -1, 0));
        assert_same_body(hit.body, body);
        assert_near(hit.distance, 0, 0);
        assert_vec3_near(hit.normal, up, 1e-3);
        assert_int_equal(shape_hit(r, shapes[i % 2], sunk, up).body.bits, 0);
        remove_body(r, body);
    }
}

static void an_overlap_gives_the_nearest_parts_in_order(void **state)
{
    rig *r = *state;
    const int order[] = {2, 0, 4, 1, 3};
    plumb_part parts[COUNT_OF(order)];
    for (int i = 0; i < 5; i++) {
        parts[i] = ball_part(0.1f);
        float distance = 0.5f + 0.1f * (float)order[i];
        parts[i].pose.position = v3_scale(v3(pl_cos((float)i), pl_sin((float)i), 0), distance);
    }
    plumb_engine_body_def def = body_def(parts, PLUMB_MOTION_DYNAMIC, v3_zero());
    def.part_count = COUNT_OF(parts);
    add_def(r, &def);
    for (uint32_t capacity = 0; capacity < 6; capacity++) {
        plumb_hit hits[6] = {0};
        uint32_t count = ball_overlap(r, v3_zero(), 0.25f, hits, capacity);
        assert_int_equal(count, pl_min_u32(capacity, 4));
        assert_int_equal(hits[count].body.bits, 0);
        for (uint32_t i = 0; i < count; i++) {
            assert_near(hits[i].distance, 0.1 * i - 0.1, 1e-4);
        }
    }
}

static void an_overlap_gives_each_triangle_its_own_nearest_point(void **state)
{
    rig *r = *state;
    grid mesh;
    add(r, grid_part(&mesh, v3_zero()), PLUMB_MOTION_STATIC, v3_zero());
    plumb_hit hits[8];
    plumb_vec3 center = v3(0.1f, 0.5f, 0.6f);
    assert_int_equal(ball_overlap(r, center, 0.05f, hits, 8), 2);
    assert_vec3_near(hits[0].normal, up, 1e-4);
    assert_vec3_near(hits[1].position, v3(0, 0, 0.6f), 1e-4);
    assert_vec3_near(hits[1].normal, v3_unit_or(v3(0.1f, 0.5f, 0), up), 1e-4);
}

/* The capsule wanders, so that a host that keeps the triangles round it must keep up. */
static void a_capsule_finds_what_a_row_of_balls_would(void **state)
{
    rig *r = *state;
    uint64_t seed = 6;
    grid mesh;
    plumb_part part = grid_part(&mesh, v3_zero());
    for (uint32_t i = 0; i < part.point_count; i++) {
        mesh.points[i].y = random_between(&seed, -0.5f, 0.5f);
    }
    plumb_engine_body_def def = body_def(&part, PLUMB_MOTION_STATIC, v3(3, 2, 1));
    def.pose.rotation = random_rotation(&seed);
    add_def(r, &def);
    const plumb_shape capsule = {PLUMB_SHAPE_CAPSULE, 0.5f, 1, {0, 0, 0}};
    const plumb_shape dot = box_part(1e-3f, 1e-3f, 1e-3f).shape;
    for (int step = 0; step < 200; step++) {
        float time = 0.03f * (float)step;
        plumb_vec3 local = v3(5 * pl_cos(time), step % 2 ? 1.05f : -1.05f, 5 * pl_sin(time));
        plumb_pose pose = pose_of(pose_apply(def.pose, local), random_rotation(&seed));
        plumb_hit hit;
        float nearest = INFINITY;
        for (int i = 0; i <= 40; i++) {
            plumb_pose on_axis = placed(pose_apply(pose, v3(0, (float)i / 40 - 0.5f, 0)));
            if (HOST(r->host, overlap, &dot, &on_axis, 1.5f, &everything, &hit, 1)) {
                nearest = pl_min(nearest, hit.distance - capsule.radius);
            }
        }
        assert_int_equal(HOST(r->host, overlap, &capsule, &pose, pl_max(0, nearest + 0.01f),
                              &everything, &hit, 1),
                         1);
        assert_near(hit.distance, nearest, 4e-3);
        plumb_vec3 center = pose_unapply(
            pose, v3_add_scaled(hit.position, hit.normal, hit.distance + capsule.radius));
        assert_vec3_near(center, v3(0, pl_clamp(center.y, -0.5f, 0.5f), 0), 2e-3);
    }
}

static void a_deep_overlap_shows_the_short_way_out(void **state)
{
    rig *r = *state;
    add_floor(r);
    add(r, ball_part(1), PLUMB_MOTION_STATIC, v3(0, 9, 0));
    plumb_hit hit;
    assert_int_equal(ball_overlap(r, v3(2, -0.2f, 1), 0, &hit, 1), 1);
    assert_near(hit.distance, -0.7, 1e-3);
    assert_vec3_near(hit.normal, up, 1e-3);
    assert_vec3_near(hit.position, v3(2, 0, 1), 0.01);
    assert_int_equal(ball_overlap(r, v3(0, 9, 0), 0, &hit, 1), 1);
    assert_near(hit.distance, -1.5, 0.15);
    assert_near(v3_length(hit.normal), 1, 1e-5);
}

static void queries_see_where_a_step_left_a_body(void **state)
{
    rig *r = *state;
    plumb_body_id body = add(r, ball_part(0.1f), PLUMB_MOTION_DYNAMIC, v3_zero());
    run_pulled(r, body, v3(10 / (DT * DT), 0, 0), 1);
    plumb_vec3 center = state_of(r->host, body).center;
    assert_at_least(center.x, 5);
    assert_same_body(ray_hit(r->host, v3_sub(center, up), up, PLUMB_ALL_LAYERS).body, body);
}

int run_query_tests(void *subject)
{
    const struct CMUnitTest queries[] = {
        RIG_TEST(all_queries_agree_with_geometry),
        RIG_TEST(every_shape_can_ask),
        RIG_TEST(a_capsule_finds_what_a_row_of_balls_would),
        RIG_TEST(a_thin_box_meets_a_wall_where_it_should),
        RIG_TEST(a_cast_finds_the_first_hit_that_its_filter_allows),
        RIG_TEST(triangles_are_hit_from_both_sides_even_far_out),
        RIG_TEST(a_ray_ignores_the_solid_that_it_starts_in),
        RIG_TEST(a_shape_that_starts_inside_hits_unless_it_moves_out),
        RIG_TEST(an_overlap_gives_the_nearest_parts_in_order),
        RIG_TEST(an_overlap_gives_each_triangle_its_own_nearest_point),
        RIG_TEST(a_deep_overlap_shows_the_short_way_out),
        RIG_TEST(queries_see_where_a_step_left_a_body),
    };
    return cmocka_run_group_tests(queries, NULL, NULL);
}
