/* An engine refuses bad input by name, and is unchanged by it. */
#include <string.h>

#include "engine_subject.h"

static void assert_refused(rig *r, const plumb_engine_body_def *def, const char *field)
{
    plumb_body_id body = {1};
    plumb_error error;
    assert_int_not_equal(plumb_engine_add_body(r->world, def, &body, &error), PLUMB_OK);
    assert_string_equal(error.field, field);
    assert_int_equal(body.bits, 0);
    assert_int_equal(HOST(r->host, list_awake, NULL, 0), 0);
}

#define ASSERT_REFUSED(given, member, value, field)                                                \
    do {                                                                                           \
        plumb_part part = given;                                                                   \
        plumb_engine_body_def def = body_def(&part, PLUMB_MOTION_KINEMATIC, v3_zero());            \
        (member) = value;                                                                          \
        assert_refused(*state, &def, field);                                                       \
    } while (0)

static void bad_bodies_are_refused(void **state)
{
    plumb_part ball = ball_part(1);
    ASSERT_REFUSED(ball, def.size, 3, "size");
    ASSERT_REFUSED(ball, def.motion, PLUMB_MOTION_MISSING, "motion");
    ASSERT_REFUSED(ball, def.pose.position.x, NAN, "position");
    ASSERT_REFUSED(ball, def.pose.rotation.w, 0, "rotation");
    ASSERT_REFUSED(ball, def.velocity.y, INFINITY, "velocity");
    ASSERT_REFUSED(ball, def.spin.z, NAN, "spin");
    ASSERT_REFUSED(ball, def.friction, -1, "friction");
    ASSERT_REFUSED(ball, def.restitution, 1.5f, "restitution");
    ASSERT_REFUSED(ball, def.continuous, 2, "continuous");
    ASSERT_REFUSED(ball, def.layer, 32, "layer");
    ASSERT_REFUSED(ball, def.part_count, 0, "part_count");
    ASSERT_REFUSED(ball, def.parts, NULL, "parts");
    plumb_engine_body_def weightless = body_def(&ball, PLUMB_MOTION_DYNAMIC, v3_zero());
    weightless.mass = 0;
    assert_refused(*state, &weightless, "mass");
}

static void bad_parts_are_refused(void **state)
{
    grid mesh;
    plumb_part ground = grid_part(&mesh, v3_zero());
    const uint32_t no_area[] = {0, 1, 1};
    ASSERT_REFUSED(ball_part(1), part.kind, 3, "kind");
    ASSERT_REFUSED(ball_part(1), part.shape.radius, -1, "shape");
    ASSERT_REFUSED(ball_part(1), part.shape.type, PLUMB_SHAPE_NONE, "shape");
    ASSERT_REFUSED(cube_hull_part(), part.point_count, 4, "points"); /* all in one plane */
    ASSERT_REFUSED(cube_hull_part(), part.points, NULL, "points");
    ASSERT_REFUSED(ground, def.motion, PLUMB_MOTION_DYNAMIC, "motion");
    ASSERT_REFUSED(ground, part.point_count, 5, "triangles");
    ground.triangle_count = 1;
    ASSERT_REFUSED(ground, part.triangles, no_area, "triangles");
}

static void a_full_engine_takes_a_body_once_one_has_gone(void **state)
{
    rig *r = *state;
    plumb_part ball = ball_part(1);
    plumb_engine_body_def def = body_def(&ball, PLUMB_MOTION_STATIC, v3_zero());
    plumb_body_id last = {0};
    plumb_body_id body;
    plumb_error error;
    while (plumb_engine_add_body(r->world, &def, &body, &error) == PLUMB_OK) {
        last = body;
        def.pose.position.x += 3;
    }
    assert_int_equal(error.status, PLUMB_ERROR_LIMIT);
    assert_string_equal(error.field, "max_bodies");
    for (int i = 0; i < 5000; i++) {
        assert_ok(plumb_engine_remove_body(r->world, last));
        assert_int_equal(plumb_engine_remove_body(r->world, last), PLUMB_ERROR_STALE_ID);
        last = add_def(r, &def);
    }
}

static void bad_calls_are_refused(void **state)
{
    rig *r = *state;
    assert_int_equal(plumb_engine_step(r->world, 0), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_engine_step(r->world, NAN), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_engine_step(NULL, DT), PLUMB_ERROR_NULL);

    plumb_engine_def def;
    assert_ok(plumb_engine_def_init(&def, sizeof def));
    plumb_engine *engine = r->world;
    plumb_error error;
    assert_int_equal(plumb_engine_create("ode", &def, &engine, &error), PLUMB_ERROR_VALUE);
    assert_null(engine);
    assert_non_null(strstr(error.message, "bullet"));
    def.max_bodies = 0;
    assert_int_equal(plumb_engine_create(NULL, &def, &engine, &error), PLUMB_ERROR_VALUE);
    assert_string_equal(error.field, "max_bodies");
}

int run_engine_error_tests(void *subject)
{
    const struct CMUnitTest errors[] = {
        RIG_TEST(bad_bodies_are_refused),
        RIG_TEST(bad_parts_are_refused),
        RIG_TEST(a_full_engine_takes_a_body_once_one_has_gone),
        RIG_TEST(bad_calls_are_refused),
    };
    return cmocka_run_group_tests(errors, NULL, NULL);
}
