/* Characters on ropes. */
#include "anchors/rigging.h"

typedef struct climber {
    plumb_character_id id;
    plumb_body_id body;
} climber;

/* With no `height` it is a ball. */
static climber add_tall_climber(rig *r, plumb_vec3 position, float height)
{
    plumb_character_def def;
    assert_ok(plumb_character_def_init(&def, sizeof def));
    plumb_part part = sphere_part(def.radius);
    if (height > 0) {
        def.height = height;
        part.shape.type = PLUMB_SHAPE_CAPSULE;
        part.shape.radius = def.radius = 0.3f;
        part.shape.length = height - 2 * def.radius;
    }
    plumb_engine_body_def body = body_at(PLUMB_MOTION_DYNAMIC, rig_to_world(r, position));
    body.parts = &part;
    body.part_count = body.upright = 1;
    body.mass = 70;
    body.friction = 0;
    assert_ok(plumb_engine_add_body(r->engine, &body, &def.body, NULL));
    def.forward = rig_turn_to_world(r, v3(1, 0, 0));
    climber made = {.body = def.body};
    assert_ok(plumb_character_create(r->world, &def, &made.id));
    return made;
}

static climber add_climber(rig *r, plumb_vec3 position) { return add_tall_climber(r, position, 0); }

static plumb_grip_id take_hold(rig *r, climber who, plumb_rope_id rope)
{
    plumb_grip_id grip = {0};
    assert_ok(plumb_character_grab(r->world, who.id, rope, NULL, &grip));
    return grip;
}

static plumb_grip_id grip_of(const rig *r, climber who)
{
    plumb_grip_id grip = {1};
    assert_ok(plumb_character_read_grip(r->world, who.id, &grip));
    return grip;
}

/* Whichever end the rope hangs from, and wherever gravity points. */
static void it_climbs_from_the_ground_and_stops_at_the_ends(void **state)
{
    for (int sort = 0; sort < 4; sort++) {
        float up = sort < 2 ? 1.0f : -1.0f;
        rig *r = rig_open_on(*state);
        rig_set_gravity(r, v3(0, -EARTH_GRAVITY * up, 0));
        plumb_engine_body_def ground = body_at(PLUMB_MOTION_STATIC, v3(0, -0.5f * up, 0));
        add_obstacle(r, &ground, BOX, v3(10, 1, 10));
        climber hero = add_climber(r, v3(0, 0.5f * up, 0));
        plumb_rope_def def = default_rope();
        def.start = sort % 2 ? PLUMB_END_FREE : PLUMB_END_FIXED;
        def.end = sort % 2 ? PLUMB_END_FIXED : PLUMB_END_FREE;
        const plumb_vec3 ends[] = {{0, 3.5f * up, 0}, {0, 0.3f * up, 0}};
        plumb_rope_id rope = rig_add_line(r, &def, ends[sort % 2], ends[1 - sort % 2]);
        take_hold(r, hero, rope);
        rig_run(r, 0.5f);
        assert_ok(plumb_character_climb(r->world, hero.id, 1));
        rig_run(r, 2);
        assert_near(place_of(r, hero.body).y * up, 2.4, 0.05);
        assert_near(rig_rope_info(r, rope).tension[sort % 2], 70.3 * EARTH_GRAVITY, 10);
        rig_run(r, 2);
        assert_near(place_of(r, hero.body).y * up, 3.3, 0.05);
        assert_ok(plumb_character_climb(r->world, hero.id, -0.5f));
        rig_run(r, 2);
        assert_near(place_of(r, hero.body).y * up, 2.33, 0.05);
        rig_run(r, 6);
        assert_near(place_of(r, hero.body).y * up, 0.5, 0.02);
        assert_int_not_equal(grip_of(r, hero).bits, 0);
        assert_int_equal(r->event_counts[PLUMB_EVENT_SLIPPED], 0);
        rig_close(r);
    }
}

static void a_tall_one_climbs_straight_up(void **state)
{
    rig *r = rig_open_on(*state);
    climber hero = add_tall_climber(r, v3(0, -9.5f, 0), 1.8f);
    rig_run(r, r->dt);
    plumb_rope_def def = default_rope();
    take_hold(r, hero, rig_add_line(r, &def, v3_zero(), v3(0, -10, 0)));
    assert_ok(plumb_character_climb(r->world, hero.id, 1));
    rig_run(r, 4);
    assert_vec3_near(place_of(r, hero.body), v3(0, -5.6f, 0), 0.05);
    rig_close(r);
}

static void it_swings_by_the_stick_and_jumps_off_with_its_momentum(void **state)
{
    rig *r = rig_open_on(*state);
    climber hero = add_climber(r, v3(0, -4, 0));
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -4.5f, 0));
    take_hold(r, hero, rope);
    while (r->time < 3) {
        assert_ok(plumb_character_move(r->world, hero.id, 0,
                                       rig_body(r, hero.body).velocity.x < 0 ? -1 : 1));
        rig_step(r);
        assert_at_most(v3_length(place_of(r, hero.body)), 4.01);
    }
    assert_ok(plumb_character_move(r->world, hero.id, 0, 0));
    float energy = 0;
    for (int swing = 0; swing < 2; swing++) {
        for (float x = 1; !(x < 0 && place_of(r, hero.body).x >= 0); rig_step(r)) {
            x = place_of(r, hero.body).x;
            assert_at_most(r->time, 15);
        }
        float speed = rig_body(r, hero.body).velocity.x;
        assert_at_least(speed * speed, pl_max(0.85f * energy, 9));
        energy = speed * speed;
    }
    assert_ok(plumb_character_jump(r->world, hero.id));
    rig_run(r, 0.25f);
    assert_int_equal(grip_of(r, hero).bits, 0);
    assert_int_equal(r->last_events[PLUMB_EVENT_RELEASED].character.bits, hero.id.bits);
    assert_near(rig_body(r, hero.body).velocity.x, sqrtf(energy), 0.3);
    assert_near(rig_body(r, hero.body).velocity.y, sqrtf(4 * EARTH_GRAVITY) - EARTH_GRAVITY / 4,
                0.2);
    rig_close(r);
}

static void a_climb_keeps_its_way_past_the_lowest_point(void **state)
{
    rig *r = rig_open_on(*state);
    climber hero = add_climber(r, v3(1, -0.3f, 0));
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    plumb_grip_id grip = take_hold(r, hero, rig_add_catenary(r, &def, 6, 6.5f));
    rig_run(r, 1);
    assert_ok(plumb_character_climb(r->world, hero.id, -1));
    for (float at = 0; r->time < 9; rig_step(r)) {
        assert_at_least(grip_info(r, grip).at, at - 1e-4);
        at = grip_info(r, grip).at;
    }
    assert_near(grip_info(r, grip).at, 6.3, 0.05);
    assert_ok(plumb_character_climb(r->world, hero.id, 0));
    rig_run(r, 1);
    assert_ok(plumb_character_climb(r->world, hero.id, -1));
    rig_run(r, 1);
    assert_near(grip_info(r, grip).at, 5.4, 0.1);
    rig_close(r);
}

static void with_no_gravity_a_jump_lets_go(void **state)
{
    rig *r = rig_open_on(*state);
    rig_set_gravity(r, v3_zero());
    climber hero = add_climber(r, v3(0, -3, 0));
    plumb_rope_def def = default_rope();
    take_hold(r, hero, rig_add_line(r, &def, v3_zero(), v3(0, -3.2f, 0)));
    rig_set_velocity(r, hero.body, v3(2, 0, 0), v3_zero());
    rig_run(r, 1);
    plumb_vec3 velocity = rig_body(r, hero.body).velocity;
    assert_ok(plumb_character_jump(r->world, hero.id));
    rig_step(r);
    assert_int_equal(grip_of(r, hero).bits, 0);
    assert_vec3_near(rig_body(r, hero.body).velocity, velocity, 0.05);
    rig_close(r);
}

static void it_hangs_by_its_hold_point_under_a_planet(void **state)
{
    rig *r = rig_open_on(*state);
    rig_set_gravity(r, v3_zero());
    plumb_field_def planet;
    assert_ok(plumb_field_def_init(&planet, sizeof planet));
    planet.type = PLUMB_FIELD_SPHERE;
    planet.position = rig_to_world(r, v3(0, 10, 0));
    assert_ok(plumb_field_create(r->world, &planet, &(plumb_field_id){0}));
    climber hero = add_climber(r, v3(0, 3, 0));
    plumb_rope_def def = default_rope();
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, 4, 0));
    plumb_grip_def hold = default_grip();
    hold.point = rig_turn_to_world(r, v3(0, -0.6f, 0));
    plumb_grip_id grip = {0};
    assert_ok(plumb_character_grab(r->world, hero.id, rope, &hold, &grip));
    assert_near(grip_info(r, grip).at, 2.4, 0.01);
    assert_ok(plumb_character_climb(r->world, hero.id, 1));
    rig_run(r, 1);
    assert_vec3_near(place_of(r, hero.body), v3(0, 2.1f, 0), 0.05);
    rig_close(r);
}

static void it_holds_one_rope_and_lets_go_when_it_goes(void **state)
{
    rig *r = rig_open_on(*state);
    climber hero = add_climber(r, v3(0, -2, 0));
    plumb_rope_def def = default_rope();
    plumb_grip_id first = take_hold(r, hero, rig_add_line(r, &def, v3_zero(), v3(0, -3, 0)));
    plumb_rope_id other = rig_add_line(r, &def, v3(0.8f, 0, 0), v3(0.8f, -3, 0));
    plumb_grip_def short_arms = default_grip();
    short_arms.reach = 0.5f;
    plumb_grip_id missed = {1};
    assert_ok(plumb_character_grab(r->world, hero.id, other, &short_arms, &missed));
    assert_int_equal(missed.bits, 0);
    assert_int_equal(grip_of(r, hero).bits, first.bits);

    plumb_grip_id second = take_hold(r, hero, other);
    assert_int_equal(plumb_grip_destroy(r->world, first), PLUMB_ERROR_STALE_ID);
    rig_run(r, 1);
    assert_near(v3_distance(place_of(r, hero.body), v3(0.8f, 0, 0)), 2, 0.02);
    assert_ok(plumb_character_destroy(r->world, hero.id));
    assert_int_equal(plumb_grip_destroy(r->world, second), PLUMB_ERROR_STALE_ID);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_climbs_from_the_ground_and_stops_at_the_ends),
        cmocka_unit_test(a_tall_one_climbs_straight_up),
        cmocka_unit_test(it_swings_by_the_stick_and_jumps_off_with_its_momentum),
        cmocka_unit_test(a_climb_keeps_its_way_past_the_lowest_point),
        cmocka_unit_test(with_no_gravity_a_jump_lets_go),
        cmocka_unit_test(it_hangs_by_its_hold_point_under_a_planet),
        cmocka_unit_test(it_holds_one_rope_and_lets_go_when_it_goes),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
