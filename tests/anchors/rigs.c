/* What games build of ropes and bodies: bridges, chains, hooks and zip lines. */
#include <string.h>

#include "anchors/rigging.h"

enum { MOST_BODIES = 32 };

/* Bodies whose energy is watched. Their spin is left out, so it can only be taken for less. */
typedef struct assembly {
    plumb_body_id bodies[MOST_BODIES];
    float masses[MOST_BODIES];
    uint32_t count;
} assembly;

static plumb_body_id add_part(rig *r, assembly *parts, plumb_vec3 position, float mass,
                              obstacle_kind kind, plumb_vec3 size)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_DYNAMIC, position);
    parts->masses[parts->count] = def.mass = mass;
    return parts->bodies[parts->count++] = add_obstacle(r, &def, kind, size).body;
}

/* For each kilogram. */
static float energy_of(const rig *r, const assembly *parts)
{
    float energy = 0;
    float mass = 0;
    for (uint32_t i = 0; i < parts->count; i++) {
        plumb_vec3 velocity = rig_body(r, parts->bodies[i]).velocity;
        energy += parts->masses[i] * (v3_dot(velocity, velocity) / 2 +
                                      EARTH_GRAVITY * place_of(r, parts->bodies[i]).y);
        mass += parts->masses[i];
    }
    return energy / mass;
}

static void run_and_gain_no_energy(rig *r, const assembly *parts, float seconds, float allowed)
{
    float first = energy_of(r, parts);
    for (uint32_t step = rig_steps_in(r, seconds); step > 0; step--) {
        rig_step(r);
        assert_at_most(energy_of(r, parts) - first, allowed);
    }
}

/* A null body is a fixed end. */
static void tie(rig *r, plumb_vec3 from, plumb_vec3 to, plumb_body_id start, plumb_body_id end)
{
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    add_route(r, &def, &(route){2, {from, to}}, start, end);
}

static void a_taut_bridge_bears_a_falling_crate(void **state)
{
    const float width = 0.4f;
    uint64_t seed = 1;
    for (uint32_t planks = 1; planks < MOST_BODIES; planks = 2 * planks + 1) {
        rig *r = rig_open_on(*state);
        r->dt = planks == 3 || planks == 15 ? 1 / 30.0f : 1 / 60.0f;
        float gap = random_between(&seed, 0.1f, 0.3f);
        assembly parts = {0};
        for (uint32_t i = 0; i <= planks; i++) {
            float z = (float)i * (gap + width);
            plumb_body_id last = i > 0 ? parts.bodies[i - 1] : NO_BODY;
            plumb_body_id next = i < planks ? add_part(r, &parts, v3(0, 0, z + gap + width / 2), 4,
                                                       BOX, v3(1.4f, 0.08f, width))
                                            : NO_BODY;
            tie(r, v3(-0.6f, 0, z), v3(-0.6f, 0, z + gap), last, next);
            tie(r, v3(0.6f, 0, z), v3(0.6f, 0, z + gap), last, next);
        }
        plumb_vec3 above = v3_add(place_of(r, parts.bodies[planks / 2]), v3(0.1f, 0.4f, 0));
        plumb_body_id crate = add_part(r, &parts, above, 40, BOX, v3_all(0.3f));
        run_and_gain_no_energy(r, &parts, 2, 1);
        assert_between(place_of(r, crate).y, 0.1f - 0.02f * (float)planks, 0.3);
        rig_close(r);
    }
}

static void a_chain_of_light_links_swings_a_heavy_load(void **state)
{
    uint64_t seed = 2;
    for (uint32_t trial = 0; trial < 6; trial++) {
        rig *r = rig_open_on(*state);
        r->dt = trial % 2 ? 1 / 60.0f : 1 / 30.0f;
        float pitch = random_between(&seed, 0.5f, 1.5f);
        const plumb_vec3 along = {0.8f, -0.6f, 0};
        assembly parts = {0};
        for (uint32_t i = 0; i < 3; i++) {
            plumb_vec3 from = v3_scale(along, (float)i * pitch);
            plumb_body_id link = add_part(r, &parts, v3_add_scaled(from, along, pitch - 0.1f),
                                          i < 2 ? 0.5f : 100, SPHERE, v3_all(0.2f));
            tie(r, from, v3_add_scaled(from, along, pitch - 0.2f),
                i > 0 ? parts.bodies[i - 1] : NO_BODY, link);
        }
        run_and_gain_no_energy(r, &parts, 3, 0.5f);
        assert_near(v3_length(place_of(r, parts.bodies[2])) / (3 * pitch - 0.1f), 1, 0.01);
        rig_close(r);
    }
}

/* So many bodies in a ring are too many for their dampers to be solved together. */
static void a_large_ring_of_links_whirls_and_stays_round(void **state)
{
    enum { LINKS = 24 };
    const float speed = 20;
    rig *r = rig_open_on(*state);
    rig_set_gravity(r, v3_zero());
    assembly parts = {0};
    plumb_vec3 places[LINKS];
    for (uint32_t i = 0; i < LINKS; i++) {
        float angle = TURN * (float)i / LINKS;
        places[i] = v3(2 * pl_cos(angle), 0, 2 * pl_sin(angle));
        add_part(r, &parts, places[i], 2, SPHERE, v3_all(0.1f));
        rig_set_velocity(r, parts.bodies[i], v3_cross(v3(0, speed / 2, 0), places[i]), v3_zero());
    }
    for (uint32_t i = 0; i < LINKS; i++) {
        uint32_t next = (i + 1) % LINKS;
        tie(r, places[i], places[next], parts.bodies[i], parts.bodies[next]);
    }
    run_and_gain_no_energy(r, &parts, 1, 0.02f * speed * speed);
    for (uint32_t i = 0; i < LINKS; i++) {
        assert_near(v3_length(place_of(r, parts.bodies[i])), 2, 0.05);
    }
    rig_close(r);
}

static void a_slow_swing_sleeps_only_at_its_foot(void **state)
{
    rig *r = rig_open_on(*state);
    const plumb_vec3 start = {0.5f, -30, 0};
    plumb_body_id load = add_load(r, start, 200);
    plumb_rope_def def = light_line();
    def.nodes = 30;
    add_route(r, &def, &(route){2, {{0, 0, 0}, start}}, NO_BODY, load);
    const float period = TURN * sqrtf(30 / EARTH_GRAVITY);
    rig_run(r, 1.25f * period);
    assert_near(place_of(r, load).x, 0, 0.02);
    plumb_body_def dragged = {.size = sizeof dragged};
    assert_ok(plumb_body_get_def(r->world, load, &dragged));
    dragged.drag = 1;
    assert_ok(plumb_body_set_def(r->world, load, &dragged));
    rig_run(r, 15);
    assert_false(rig_body(r, load).awake);
    assert_near(place_of(r, load).x / 30, 0, 0.5f * PL_DEGREE);
    rig_close(r);
}

static void a_thrown_hook_wraps_a_beam_at_its_own_speed(void **state)
{
    uint64_t seed = 3;
    for (uint32_t trial = 0; trial < 8; trial++) {
        rig *r = rig_open_on(*state);
        r->dt = trial % 2 ? 1 / 60.0f : 1 / 30.0f;
        float speed = random_between(&seed, 12, 30);
        add_bar(r, v3(3, 3, 0), 0.15f, 0.5f);
        assembly parts = {0};
        plumb_body_id hook = add_part(r, &parts, v3(3.05f, 5.05f, 0), 0.5f, SPHERE, v3_all(0.16f));
        rig_set_velocity(r, hook, v3(0.857f * speed, -0.514f * speed, 0.3f), v3_zero());
        plumb_rope_def def = light_line();
        plumb_rope_id rope = add_route(r, &def, &(route){2, {{0, 0, 0}, {3, 5, 0}}}, NO_BODY, hook);
        run_and_gain_no_energy(r, &parts, 10 / speed, 0.1f * speed * speed);
        assert_at_least(rig_rope_info(r, rope).turns, 0.5);
        rig_close(r);
    }
}

static void a_trolley_runs_down_the_line_that_goes_through_it(void **state)
{
    const plumb_vec3 along = {0.96f, -0.28f, 0};
    for (obstacle_kind kind = BOX; kind < OBSTACLE_KINDS; kind += SPHERE - BOX) {
        rig *r = rig_open_on(*state);
        assembly parts = {0};
        plumb_grip_def grip = default_grip();
        grip.body =
            add_part(r, &parts, along, 70, kind, kind == BOX ? v3(0.5f, 0.3f, 0.1f) : v3_all(0.1f));
        grip.slip_force = 20;
        grip.slip_speed = 50;
        plumb_rope_def def = default_rope();
        def.end = PLUMB_END_FIXED;
        grab(r, rig_add_line(r, &def, v3_zero(), v3_scale(along, 20)), &grip);
        rig_run(r, 3);
        float acceleration = -along.y * EARTH_GRAVITY - grip.slip_force / 70;
        float run = v3_dot(place_of(r, grip.body), along) - 1;
        assert_near(run / (acceleration * 3 * 3 / 2), 1, 0.15);
        rig_close(r);
    }
}

/* It weighs a tenth of the line, and must not fall as though nothing were there. */
static void a_light_ring_does_not_snatch_a_sagging_line_taut(void **state)
{
    rig *r = rig_open_on(*state);
    const double parameter = catenary_parameter(20, 20.3);
    const float sag = (float)(parameter * (cosh(10 / parameter) - 1));
    const float taut_sag = sqrtf(10.15f * 10.15f - 10 * 10);
    plumb_part bars[4];
    for (uint32_t i = 0; i < COUNT_OF(bars); i++) {
        bars[i] = cylinder_part(0.02f, 0.24f);
        bars[i].pose.rotation = quat_about(v3(1, 0, 0), (float)i * TURN / 4);
        bars[i].pose.position = quat_rotate(bars[i].pose.rotation, v3(0, 0, 0.1f));
    }
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, v3(0, -sag - 0.05f, 0));
    body.parts = bars;
    body.part_count = COUNT_OF(bars);
    body.mass = 0.2f;
    plumb_body_id ring = rig_add_body(r, &body);
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    plumb_rope_id rope = rig_add_catenary(r, &def, 20, 20.3f);
    rig_run(r, 0.75f);
    assert_between(-place_of(r, ring).y - 0.06f, sag, sag + 0.9f * (taut_sag - sag));
    assert_at_least(rig_rope_info(r, rope).bends, 1);
    rig_close(r);
}

static void a_wrap_that_holds_a_long_span_falls_asleep(void **state)
{
    uint64_t seed = 4;
    for (uint32_t trial = 0; trial < 4; trial++) {
        rig *r = rig_open_on(*state);
        add_bar(r, v3_zero(), 0.07f, 0.9f);
        route path = {1, {{-random_between(&seed, 8, 12), 0, 0}}};
        route_to(&path, v3(path.points[0].x / 2, -0.4f, 0));
        route_round(&path, v3_zero(), 0.08f, TURN / 4, -3 * TURN, 0.1f);
        route_to(&path, v3_add(route_end(&path), v3(0, -0.5f, 0)));
        plumb_rope_def def = default_rope();
        def.drag = 4;
        def.friction = 0.9f;
        plumb_rope_id rope = add_route(r, &def, &path, NO_BODY, NO_BODY);
        rig_run(r, 6);
        assert_true(rig_rope_info(r, rope).asleep);
        assert_at_least(rig_rope_info(r, rope).turns, 3);
        rig_close(r);
    }
}

static void a_light_beam_lies_still_in_two_heavy_slings(void **state)
{
    rig *r = rig_open_on(*state);
    assembly parts = {0};
    plumb_body_id beam = add_part(r, &parts, v3(0, -1, 0), 0.5f, BOX, v3(0.2f, 0.2f, 2));
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    def.density = 1;
    for (int side = -1; side <= 1; side += 2) {
        float z = 0.7f * (float)side;
        route sling = {4, {{-0.5f, 0, z}, {-0.12f, -1.12f, z}, {0.12f, -1.12f, z}, {0.5f, 0, z}}};
        add_route(r, &def, &sling, NO_BODY, NO_BODY);
    }
    rig_run(r, 12);
    assert_vec3_near(place_of(r, beam), v3(0, -1, 0), 0.02);
    assert_at_most(v3_length(rig_body(r, beam).velocity), 0.02);
    if (strcmp(*state, "jolt") == 0) {
        assert_false(rig_body(r, beam).awake);
    }
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_taut_bridge_bears_a_falling_crate),
        cmocka_unit_test(a_chain_of_light_links_swings_a_heavy_load),
        cmocka_unit_test(a_large_ring_of_links_whirls_and_stays_round),
        cmocka_unit_test(a_slow_swing_sleeps_only_at_its_foot),
        cmocka_unit_test(a_thrown_hook_wraps_a_beam_at_its_own_speed),
        cmocka_unit_test(a_trolley_runs_down_the_line_that_goes_through_it),
        cmocka_unit_test(a_light_ring_does_not_snatch_a_sagging_line_taut),
        cmocka_unit_test(a_wrap_that_holds_a_long_span_falls_asleep),
        cmocka_unit_test(a_light_beam_lies_still_in_two_heavy_slings),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
