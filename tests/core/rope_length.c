/* A rope keeps its length and never gains energy, however it is divided, stepped and thrown about.
 */
#include "support/rig.h"

static const uint32_t node_counts[] = {2, 3, 8, 80, 200};
static const float rates[] = {30, 60, 144, 240};

static plumb_rope_id add_level_rope(rig *r, uint32_t nodes, float length)
{
    plumb_rope_def def = default_rope();
    def.nodes = nodes;
    return rig_add_line(r, &def, v3_zero(), v3(length, 0, 0));
}

static void check_swing(uint32_t nodes, float length, float rate, float seconds)
{
    rig *r = rig_open();
    r->dt = 1 / rate;
    plumb_rope_id rope = add_level_rope(r, nodes, length);
    float worst_stretch = 0;
    float furthest_back = 0;
    for (uint32_t i = rig_steps_in(r, seconds); i > 0; i--) {
        rig_step(r);
        worst_stretch = pl_max(worst_stretch, fabsf(rig_stretch(r, rope)));
        furthest_back = pl_max(furthest_back, -rig_tip(r, rope).position.x);
    }
    assert_at_most(worst_stretch, 1e-3);
    assert_at_least(furthest_back, 0.6 * length);
    assert_vec3_near(rig_sample(r, rope, 0).position, v3_zero(), 1e-5);
    rig_close(r);
}

static void swings_without_stretching(void **state)
{
    (void)state;
    for (size_t n = 0; n < COUNT_OF(node_counts); n++) {
        for (size_t k = 0; k < COUNT_OF(rates); k++) {
            check_swing(node_counts[n], 3, rates[k], 3);
        }
    }
}

static void swings_with_the_most_nodes(void **state)
{
    (void)state;
    check_swing(PLUMB_MAX_ROPE_NODES, 10, 60, 3);
}

static void swings_with_a_thousand_nodes(void **state)
{
    (void)state;
    check_swing(1024, 4, 60, 3);
}

static void swings_at_any_scale(void **state)
{
    (void)state;
    check_swing(40, 0.2f, 60, 2);
    check_swing(200, 100, 60, 11);
}

static float worst_stretch_when_led(uint32_t nodes, float rate, plumb_vec3 (*hand)(float time))
{
    rig *r = rig_open();
    r->dt = 1 / rate;
    plumb_rope_def def = default_rope();
    def.nodes = nodes;
    def.start = PLUMB_END_FREE;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -3, 0));
    plumb_pin_id pin = rig_add_pin(r, rope, 0, NO_BODY);
    float worst = 0;
    while (r->time < 2) {
        rig_lead_pin(r, pin, hand((float)r->time + r->dt));
        rig_step(r);
        worst = pl_max(worst, fabsf(rig_stretch(r, rope)));
    }
    rig_close(r);
    return worst;
}

/* Three times a second, at up to 6 m/s. */
static plumb_vec3 shaking_hand(float time)
{
    return v3(0.3f * sinf(19 * time), 0.1f * sinf(13 * time), 0.15f * sinf(23 * time));
}

/* Out a metre and back in 0.3 s, at up to 10 m/s. */
static plumb_vec3 whipping_hand(float time)
{
    float out = time < 0.3f ? sinf(PL_PI * time / 0.3f) : 0;
    return v3(out * out, 0.5f * out * out, 0);
}

static void check_led(uint32_t nodes, float limit)
{
    for (size_t k = 0; k < COUNT_OF(rates); k++) {
        assert_at_most(worst_stretch_when_led(nodes, rates[k], shaking_hand), limit);
        assert_at_most(worst_stretch_when_led(nodes, rates[k], whipping_hand), limit);
    }
}

static void holds_its_length_when_shaken_or_whipped(void **state)
{
    (void)state;
    check_led(2, 1e-3f);
    check_led(8, 1e-3f);
    check_led(80, 5e-3f);
}

static void a_fine_rope_holds_its_length_when_shaken_or_whipped(void **state)
{
    (void)state;
    check_led(500, 0.01f);
}

/* With no drag and no damping to hide a gain. */
static void never_gains_energy(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 24; trial++) {
        rig *r = rig_open();
        r->dt = 1 / rates[random_below(&seed, 2)];
        plumb_rope_def def = default_rope();
        def.nodes = 2 + random_below(&seed, 60);
        def.drag = def.damping = 0;
        def.bend = trial % 3 == 0 ? 0.01f : 0;
        float length = random_between(&seed, 1, 6);
        plumb_vec3 end = v3_scale(random_direction(&seed), length);
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), end);
        float first = rig_motion(r, rope).energy;
        float most = -INFINITY;
        while (r->time < 5) {
            rig_run(r, 0.1f);
            most = pl_max(most, rig_motion(r, rope).energy);
        }
        assert_at_most((most - first) / (EARTH_GRAVITY * length), 1e-3);
        rig_close(r);
    }
}

static float energy_lost_in_a_swing(uint32_t substeps)
{
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.drag = def.damping = 0;
    def.substeps = substeps;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(1, -sqrtf(3), 0));
    float first = rig_motion(r, rope).energy;
    rig_run(r, 5);
    float share = (first - rig_motion(r, rope).energy) / (first + EARTH_GRAVITY);
    rig_close(r);
    return share;
}

static void more_substeps_keep_a_swing_going(void **state)
{
    (void)state;
    float by_default = energy_lost_in_a_swing(4);
    assert_between(by_default, 0, 0.25);
    assert_between(energy_lost_in_a_swing(16), 0, by_default / 2);
}

static void survives_one_very_long_step(void **state)
{
    (void)state;
    const float steps[] = {0.25f, 1, 10};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        rig *r = rig_open();
        plumb_rope_id rope = add_level_rope(r, 60, 3);
        rig_run(r, 0.5f);
        r->dt = steps[i];
        rig_step(r);
        r->dt = 1.0f / 60;
        for (int after = 0; after < 10; after++) {
            assert_near(rig_stretch(r, rope), 0, 1e-3);
            assert_at_most(rig_motion(r, rope).energy, 0);
            rig_step(r);
        }
        rig_close(r);
    }
}

static void survives_uneven_steps(void **state)
{
    (void)state;
    for (uint32_t trial = 0; trial < 12; trial++) {
        uint64_t seed = trial;
        rig *r = rig_open();
        plumb_rope_id rope = add_level_rope(r, 60, 3);
        for (int i = 0; i < 400; i++) {
            r->dt = expf(random_between(&seed, logf(1.1e-5f), logf(0.1f)));
            rig_step(r);
            assert_near(rig_stretch(r, rope), 0, 1e-3);
            assert_at_most(rig_motion(r, rope).energy, 0.03);
        }
        rig_close(r);
    }
}

static void swings_alike_far_from_the_origin(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_vec3 away = v3(3000, -2500, 3500);
    plumb_rope_def def = default_rope();
    def.nodes = 40;
    plumb_rope_id near_rope = rig_add_line(r, &def, v3_zero(), v3(2, -2, 0));
    plumb_rope_id far_rope = rig_add_line(r, &def, away, v3_add(away, v3(2, -2, 0)));
    rig_run(r, 2);
    assert_vec3_near(v3_sub(rig_tip(r, far_rope).position, away), rig_tip(r, near_rope).position,
                     0.01);
    float tension = rig_rope_info(r, near_rope).tension[0];
    assert_near(rig_rope_info(r, far_rope).tension[0], tension, 0.02 * tension);
    rig_close(r);
}

/* Along the world's own axis, so that no rounding gives it a side to fall to. */
static void buckles_when_pushed_end_on(void **state)
{
    (void)state;
    rig *r = rig_open();
    r->frame = pose_identity();
    rig_set_gravity(r, v3_zero());
    plumb_rope_id rope = add_level_rope(r, 40, 2);
    plumb_pin_id pin = rig_add_pin(r, rope, 2, NO_BODY);
    float worst_stretch = 0;
    for (int i = 1; i <= 120; i++) {
        rig_lead_pin(r, pin, v3(2 - (float)i / 120, 0, 0));
        rig_step(r);
        worst_stretch = pl_max(worst_stretch, fabsf(rig_stretch(r, rope)));
    }
    plumb_vec3 size = bounds_size(rig_rope_info(r, rope).bounds);
    assert_at_least(pl_max(size.y, size.z), 0.03);
    assert_at_most(worst_stretch, 0.02);
    assert_near(rig_stretch(r, rope), 0, 1e-3);
    assert_at_most(rig_motion(r, rope).top_speed, 5);
    rig_close(r);
}

static void topples_when_stood_on_end(void **state)
{
    (void)state;
    rig *r = rig_open();
    r->frame = pose_identity();
    assert_ok(plumb_field_destroy(r->world, r->gravity));
    plumb_field_def field;
    assert_ok(plumb_field_def_init(&field, sizeof field));
    assert_ok(plumb_field_create(r->world, &field, &r->gravity));
    plumb_rope_def def = default_rope();
    def.drag = 2;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, 2, 0));
    rig_run(r, 8);
    assert_vec3_near(rig_tip(r, rope).position, v3(0, -2, 0), 0.02);
    rig_close(r);
}

static void check_gentle_change(float from, float to)
{
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.length = to;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -from, 0));
    assert_near(rig_rope_info(r, rope).length, from, 1e-4);
    float speed = 0;
    float hardest = 0;
    while (r->time < 6) {
        rig_step(r);
        float now = rig_tip(r, rope).velocity.y;
        hardest = pl_max(hardest, fabsf(now - speed) / r->dt);
        speed = now;
    }
    assert_at_most(hardest, EARTH_GRAVITY / 2);
    assert_near(rig_rope_info(r, rope).length, to, 1e-5);
    assert_vec3_near(rig_tip(r, rope).position, v3(0, -to, 0), 2e-3 * to);
    rig_close(r);
}

static void reaches_another_length_gently(void **state)
{
    (void)state;
    check_gentle_change(2, 3);
    check_gentle_change(3, 1);
    check_gentle_change(1, 1.01f);
}

static void pays_out_between_fixed_ends(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.end = PLUMB_END_FIXED;
    def.drag = 2;
    plumb_rope_id rope = rig_add_line(r, &def, v3(-2, 0, 0), v3(2, 0, 0));
    rig_run(r, 1);
    rig_edit_rope(r, rope, length, 5);
    float top_speed = 0;
    while (r->time < 8) {
        rig_run(r, 0.05f);
        top_speed = pl_max(top_speed, rig_motion(r, rope).top_speed);
    }
    double a = catenary_parameter(4, 5);
    assert_near(rig_sample(r, rope, 2.5f).position.y, a * (1 - cosh(2 / a)), 0.005);
    assert_at_most(top_speed, 3);
    rig_close(r);
}

static void recovers_from_being_pulled_far_past_its_length(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.drag = 1;
    plumb_rope_id rope = rig_add_catenary(r, &def, 2, 3);
    plumb_pin_id pin = rig_add_pin(r, rope, 3, NO_BODY);
    float top_speed = 0;
    for (int i = 1; i <= 120; i++) {
        rig_lead_pin(r, pin, v3(1 + 4 * sinf(PL_PI * (float)i / 120), 0, 0));
        rig_step(r);
        top_speed = pl_max(top_speed, rig_motion(r, rope).top_speed);
    }
    rig_run(r, 1);
    assert_near(rig_stretch(r, rope), 0, 1e-3);
    assert_at_most(top_speed, 100);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swings_without_stretching),
        cmocka_unit_test(swings_with_the_most_nodes),
        cmocka_unit_test(swings_with_a_thousand_nodes),
        cmocka_unit_test(swings_at_any_scale),
        cmocka_unit_test(holds_its_length_when_shaken_or_whipped),
        cmocka_unit_test(a_fine_rope_holds_its_length_when_shaken_or_whipped),
        cmocka_unit_test(never_gains_energy),
        cmocka_unit_test(more_substeps_keep_a_swing_going),
        cmocka_unit_test(survives_one_very_long_step),
        cmocka_unit_test(survives_uneven_steps),
        cmocka_unit_test(swings_alike_far_from_the_origin),
        cmocka_unit_test(buckles_when_pushed_end_on),
        cmocka_unit_test(topples_when_stood_on_end),
        cmocka_unit_test(reaches_another_length_gently),
        cmocka_unit_test(pays_out_between_fixed_ends),
        cmocka_unit_test(recovers_from_being_pulled_far_past_its_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
