/* The gather, and the order of a host's answers. */
#include <stdlib.h>

#include "conformance/rig.h"

static void assert_same_solid(const piece *got, const plumb_part *given)
{
    assert_int_equal(got->kind, PLUMB_PART_SHAPE);
    assert_int_equal(got->shape.type, given->shape.type);
    if (given->shape.type == PLUMB_SHAPE_BOX) {
        assert_vec3_near(got->shape.size, given->shape.size, 1e-5);
    } else {
        assert_near(got->shape.radius, given->shape.radius, 1e-5);
    }
    if (given->shape.length > 0) {
        assert_near(got->shape.length, given->shape.length, 1e-5);
    }
    plumb_vec3 corner = v3(1, 2, 3);
    assert_vec3_near(pose_apply(got->pose, corner), pose_apply(given->pose, corner), 1e-4);
}

static void assert_is_the_cube(const haul *found, const piece *hull, plumb_pose pose)
{
    assert_int_equal(hull->kind, PLUMB_PART_HULL);
    assert_near(enclosed_volume(found, hull), 1, 1e-3);
    for (uint32_t i = 0; i < hull->corner_count; i++) {
        plumb_vec3 corner = pose_unapply(pose, found->corners[hull->first_corner + i]);
        assert_vec3_near(v3_abs(v3_sub(corner, v3_all(0.5f))), v3_all(0.5f), 1e-4);
    }
}

static void parts_come_sharp_in_the_frame_of_their_body(void **state)
{
    rig *r = *state;
    uint64_t seed = 3;
    plumb_part parts[] = {ball_part(0.3f), box_part(0.2f, 0.4f, 0.6f),
                          rod_part(PLUMB_SHAPE_CAPSULE, 0.1f, 0.7f),
                          rod_part(PLUMB_SHAPE_CYLINDER, 0.4f, 0.5f), cube_hull_part()};
    for (uint32_t trial = 0; trial < 3 * COUNT_OF(parts); trial++) {
        plumb_part *part = &parts[trial / 3];
        part->pose.position = random_point(&seed, 2);
        part->pose.rotation = random_rotation(&seed);
        plumb_engine_body_def def = body_def(part, PLUMB_MOTION_STATIC + trial % 3, v3(9, 8, 7));
        def.pose.rotation = random_rotation(&seed);
        plumb_gather_request request =
            request_around(pose_apply(def.pose, part->pose.position), 0.01f);
        request.body = add_def(r, &def);
        haul found;
        gather_into(&found, r->host, &request, 1);
        assert_int_equal(found.piece_count, 1);
        assert_same_body(found.pieces[0].body, request.body);
        if (part->kind == PLUMB_PART_HULL) {
            assert_is_the_cube(&found, &found.pieces[0], part->pose);
        } else {
            assert_same_solid(&found.pieces[0], part);
        }
    }
}

static void a_part_keeps_a_number_of_its_own(void **state)
{
    rig *r = *state;
    enum { COUNT = 20 };
    plumb_part parts[COUNT];
    for (int i = 0; i < COUNT; i++) {
        parts[i] = box_part(0.5f, 0.5f, 0.5f);
        parts[i].pose.position.x = 2.0f * (float)i;
    }
    plumb_engine_body_def def = body_def(parts, PLUMB_MOTION_DYNAMIC, v3_zero());
    def.part_count = COUNT;
    plumb_gather_request request = request_around(v3_zero(), 100);
    request.body = add_def(r, &def);
    haul all;
    gather_into(&all, r->host, &request, 1);
    assert_int_equal(all.body_count, 1);
    assert_int_equal(all.piece_count, COUNT);

    for (uint32_t i = 0; i < COUNT; i++) {
        const piece *wanted = &all.pieces[i];
        assert_same_solid(wanted, &parts[lroundf(wanted->pose.position.x / 2)]);
        request.bounds = request_around(wanted->pose.position, 0.1f).bounds;
        haul near;
        gather_into(&near, r->host, &request, 1);
        int matches = 0;
        for (uint32_t j = 0; j < near.piece_count; j++) {
            matches += near.pieces[j].part == wanted->part &&
                       v3_distance(near.pieces[j].pose.position, wanted->pose.position) < 1e-4f;
        }
        assert_int_equal(matches, 1);
        for (uint32_t j = 0; j < i; j++) {
            assert_int_not_equal(all.pieces[j].part, wanted->part);
        }
    }
}

static bool holds_triangle(const haul *found, const plumb_vec3 *corners)
{
    plumb_vec3 sum = v3_add(corners[0], v3_add(corners[1], corners[2]));
    for (const plumb_vec3 *c = found->corners; c < found->corners + found->corner_count; c += 3) {
        if (v3_distance(v3_add(c[0], v3_add(c[1], c[2])), sum) < 0.01f) {
            return true;
        }
    }
    return false;
}

static void every_triangle_in_the_box_comes(void **state)
{
    rig *r = *state;
    uint64_t seed = 4;
    for (int trial = 0; trial < 20; trial++) {
        grid mesh;
        plumb_vec3 center = trial % 2 ? v3(3000, 0, 4000) : v3_zero();
        plumb_part part = grid_part(&mesh, center);
        plumb_engine_body_def def = body_def(&part, PLUMB_MOTION_STATIC, random_point(&seed, 50));
        def.pose.rotation = random_rotation(&seed);
        plumb_body_id body = add_def(r, &def);
        plumb_vec3 spot = v3_add(center, v3_flatten(random_point(&seed, 6), v3(0, 1, 0)));
        plumb_gather_request request =
            request_around(pose_apply(def.pose, spot), trial ? 1.5f : 30);
        haul found;
        gather_into(&found, r->host, &request, 1);
        assert_int_equal(found.body_count, 1);
        assert_int_equal(found.pieces[0].kind, PLUMB_PART_MESH);
        for (uint32_t i = 0; i < part.point_count; i++) {
            plumb_vec3 corner = pose_apply(def.pose, mesh.points[i]);
            if (bounds_contain(request.bounds, bounds_grow(bounds_of(corner, corner), 0.01f))) {
                assert_true(holds_triangle(&found, &mesh.points[i - i % 3]));
            }
        }
        /* Extras are allowed, but the cost must not grow with the level. */
        assert_at_most(found.corner_count, trial ? part.point_count / 2 : part.point_count);
        remove_body(r, body);
    }
}

static void a_request_finds_sleepers_or_the_body_that_it_names(void **state)
{
    rig *r = *state;
    plumb_part part = ball_part(1);
    plumb_engine_body_def def = body_def(&part, PLUMB_MOTION_STATIC, v3(-3, 0, 0));
    def.layer = 7;
    plumb_body_id fixed = add_def(r, &def);
    plumb_body_id asleep = add(r, part, PLUMB_MOTION_DYNAMIC, v3_zero());
    let_sleep(r);
    plumb_body_id awake = add(r, part, PLUMB_MOTION_DYNAMIC, v3(3, 0, 0));

    plumb_bounds all = request_around(v3_zero(), 9).bounds;
    const plumb_gather_request requests[] = {
        {all, 1u << 7, {0}},   request_around(v3(0, 500, 0), 1),
        {all, 1, {0}},         {all, PLUMB_ALL_LAYERS, awake},
        {all, 1u << 7, awake}, {all, PLUMB_ALL_LAYERS, {12345}}};
    const piece expected[] = {{0, .body = fixed}, {2, .body = asleep}, {3, .body = awake}};
    haul found;
    gather_into(&found, r->host, requests, COUNT_OF(requests));
    assert_int_equal(found.piece_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(found.pieces[i].request, expected[i].request);
        assert_same_body(found.pieces[i].body, expected[i].body);
    }
}

enum { HEAP = 200 };

typedef struct answers {
    plumb_body_id awake[HEAP];
    plumb_body_state states[HEAP];
    plumb_hit overlaps[16], ray;
    plumb_body_id gathered[MOST_PIECES];
} answers;

/* Knocks a ball into a block of sleeping crates, which the host's workers then wake. */
static void ask_about_a_heap(rig *r, answers *out)
{
    add_floor(r);
    for (int i = 0; i < HEAP - 1; i++) {
        div_t across = div(i, 10);
        div_t up = div(across.quot, 10);
        plumb_vec3 place = v3((float)across.rem, 0.5f + (float)up.quot, (float)up.rem);
        add(r, box_part(0.97f, 1, 0.97f), PLUMB_MOTION_DYNAMIC, place);
    }
    let_sleep(r);
    plumb_gather_request request = request_around(v3(4, 1, 4), 1);
    haul found;
    gather_into(&found, r->host, &request, 1);
    for (uint32_t i = 0; i < found.piece_count; i++) {
        out->gathered[i] = found.pieces[i].body;
    }
    plumb_shape probe = ball_part(1).shape;
    plumb_pose amid = placed(v3(4.5f, 2.5f, 4.5f));
    plumb_query_filter filter = {.mask = PLUMB_ALL_LAYERS};
    assert_at_least(HOST(r->host, overlap, &probe, &amid, 0.5f, &filter, out->overlaps, 16), 4);

    plumb_part ball = ball_part(3);
    plumb_engine_body_def def = body_def(&ball, PLUMB_MOTION_DYNAMIC, v3(-4, 3, 4));
    def.mass = 500;
    def.velocity = v3(20, -1, 2);
    add_def(r, &def);
    run(r, 20);
    uint32_t count = HOST(r->host, list_awake, out->awake, HEAP);
    assert_at_least(count, 40);
    HOST(r->host, read_states, out->awake, count, out->states);
    out->ray = ray_hit(r->host, v3(8, 9, 4), v3(0, -20, 0), PLUMB_ALL_LAYERS);
}

static void answers_depend_on_neither_threads_nor_addresses(void **state)
{
    rig *r = *state;
    rig other = rig_open(r->subject, 4);
    answers first = {0};
    answers second = {0};
    ask_about_a_heap(r, &first);
    ask_about_a_heap(&other, &second);
    other.subject->destroy(other.world);
    assert_memory_equal(&first, &second, sizeof first);
}

int run_gather_tests(void *subject)
{
    const struct CMUnitTest gather[] = {
        RIG_TEST(parts_come_sharp_in_the_frame_of_their_body),
        RIG_TEST(a_part_keeps_a_number_of_its_own),
        RIG_TEST(every_triangle_in_the_box_comes),
        RIG_TEST(a_request_finds_sleepers_or_the_body_that_it_names),
        RIG_TEST(answers_depend_on_neither_threads_nor_addresses),
    };
    return cmocka_run_group_tests(gather, NULL, NULL);
}
