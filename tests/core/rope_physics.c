/* Ropes that touch nothing, against closed forms. */
#include "support/rig.h"

/* Of the default density, in newtons a metre. */
#define WEIGHT (0.1 * EARTH_GRAVITY)

static void check_catenary(float span, float length, uint32_t nodes, double within)
{
    rig *r = rig_open();
    float depth = sqrtf(length * length - span * span) / 2;
    plumb_rope_def def = default_rope();
    def.path = (plumb_vec3[]){v3(-span / 2, 0, 0), v3(0, -depth, 0), v3(span / 2, 0, 0)};
    def.path_count = 3;
    def.nodes = nodes;
    def.end = PLUMB_END_FIXED;
    def.drag = 3;
    plumb_rope_id rope = rig_add_rope(r, &def);
    rig_run(r, 12);

    double a = catenary_parameter(span, length);
    double sag = a * (cosh(span / (2 * a)) - 1);
    for (int i = 0; i <= 10; i++) {
        double arc = length * (i / 10.0 - 0.5);
        double height = hypot(a, arc); /* above the directrix */
        plumb_rope_point point = rig_sample(r, rope, (float)arc + length / 2);
        plumb_vec3 want = v3((float)(a * asinh(arc / a)), (float)(height - a - sag), 0);
        assert_vec3_near(point.position, want, within * sag);
        assert_near(point.tension, WEIGHT * height, within * WEIGHT * height);
    }
    plumb_rope_info info = rig_rope_info(r, rope);
    assert_near(info.tension[0], WEIGHT * (a + sag), within * WEIGHT * (a + sag));
    assert_near(info.tension[1], WEIGHT * (a + sag), within * WEIGHT * (a + sag));
    assert_near(info.slack, 1 - span / length, 1e-4);
    assert_true(info.asleep);
    rig_close(r);
}

static void hangs_as_a_catenary(void **state)
{
    (void)state;
    check_catenary(4, 5, 100, 0.003);
    check_catenary(1, 3, 121, 0.01);
    check_catenary(10, 10.5f, 21, 0.01);
    check_catenary(30, 30.05f, 200, 0.01);
}

/* Laid straight, it falls and rings first. */
static void a_tight_span_comes_to_rest(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (uint32_t trial = 0; trial < 4; trial++) {
        rig *r = rig_open();
        r->dt = trial % 2 ? 1 / 60.0f : 1 / 30.0f;
        float span = random_between(&seed, 12, 25);
        plumb_rope_def def = default_rope();
        def.end = PLUMB_END_FIXED;
        def.length = span * random_between(&seed, 1.002f, 1.008f);
        def.stiffness *= trial < 2 ? 1 : 100;
        def.drag = 1;
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(span, 0, 0));
        while (!rig_rope_info(r, rope).asleep) {
            rig_run(r, 1);
            assert_at_most(r->time, 20);
        }
        double pull = WEIGHT * catenary_parameter(span, def.length);
        assert_near(rig_rope_info(r, rope).tension[0], pull, 0.03 * pull);
        rig_close(r);
    }
}

static void bears_its_own_weight(void **state)
{
    (void)state;
    const float densities[] = {1e-4f, 0.1f, 500};
    const uint32_t node_counts[] = {2, 9, 300};
    for (size_t i = 0; i < COUNT_OF(densities) * COUNT_OF(node_counts); i++) {
        rig *r = rig_open();
        plumb_rope_def def = default_rope();
        def.density = densities[i / COUNT_OF(node_counts)];
        def.nodes = node_counts[i % COUNT_OF(node_counts)];
        def.damping = 20;
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -6, 0));
        rig_run(r, 2);
        double whole = def.density * 6 * EARTH_GRAVITY;
        assert_near(rig_rope_info(r, rope).tension[0] / whole, 1, 0.003);
        assert_near(rig_rope_info(r, rope).tension[1], 0, 0);
        assert_near(rig_sample(r, rope, 2).tension / whole, 2.0 / 3, 0.003);
        assert_near(rig_tip(r, rope).tension, 0, 1e-4 * whole);
        rig_close(r);
    }
}

/* A hanging chain's slowest mode has ω = (j / 2)·√(g / L), where J₀(j) = 0. It starts as a straight
 * line, of which 98% is that mode, and its centre of mass hardly shows the others. */
static void swings_at_a_chains_frequency(void **state)
{
    (void)state;
    const float lengths[] = {0.5f, 2, 8};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        rig *r = rig_open();
        plumb_rope_def def = default_rope();
        def.nodes = 30;
        def.drag = def.damping = 0;
        plumb_vec3 end = v3_scale(v3(sinf(0.04f), -cosf(0.04f), 0), lengths[i]);
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), end);
        double period = 4 * PL_PI / 2.4048256 * sqrt((double)lengths[i] / EARTH_GRAVITY);
        swing_timer timer = {0};
        while (r->time < 5 * period) {
            rig_step(r);
            swing_note(&timer, r->time, rig_motion(r, rope).center.x);
        }
        assert_near(swing_period(&timer), period, 0.004 * period);
        rig_close(r);
    }
}

static float swing_energy_left(uint32_t substeps)
{
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.nodes = 40;
    def.drag = def.damping = 0;
    def.substeps = substeps;
    const float length = 2;
    plumb_rope_id rope =
        rig_add_line(r, &def, v3_zero(), v3_scale(v3(sinf(0.3f), -cosf(0.3f), 0), length));
    const float at_rest = -(float)EARTH_GRAVITY * length / 2;
    float first = rig_motion(r, rope).energy - at_rest;
    rig_run(r, 10);
    float left = (rig_motion(r, rope).energy - at_rest) / first;
    rig_close(r);
    return left;
}

/* Implicit Euler at a substep h leaves exp(−ω²·h·t) of a swing's energy. The solver may take fewer
 * substeps than it is given, but must lose no more than that. */
static void a_swing_lasts_as_long_as_its_substeps_promise(void **state)
{
    (void)state;
    const double squared_frequency = 2.4048256 * 2.4048256 / 4 * EARTH_GRAVITY / 2;
    for (uint32_t substeps = 2; substeps <= 16; substeps *= 2) {
        double promised = exp(-squared_frequency * 10 / (60 * substeps));
        assert_between(swing_energy_left(substeps), 0.9 * promised, 1);
    }
}

/* Its own weight stretches it by w·L² / 2k. Its slowest bounce takes 4·L·√(density / k). */
static void a_bungee_obeys_hookes_law(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.stiffness = 20;
    def.drag = def.damping = 0;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -4, 0));
    double stretch = WEIGHT * 16 / (2 * 20);
    swing_timer timer = {0};
    while (r->time < 5) {
        rig_step(r);
        swing_note(&timer, r->time, rig_tip(r, rope).position.y + 4 + stretch);
    }
    assert_near(swing_period(&timer), 16 * sqrt(0.1 / 20), 0.02);
    rig_edit_rope(r, rope, drag, 5);
    rig_run(r, 5);
    assert_near(rig_length(r, rope), 4 + stretch, 0.005 * stretch);
    rig_close(r);
}

/* Draws it out by a quarter between fixed ends, and gives its tension over its stiffness. */
static float strain_read_at(float stiffness, float at)
{
    rig *r = rig_open();
    rig_set_gravity(r, v3_zero());
    plumb_rope_def def = default_rope();
    def.stiffness = stiffness;
    def.end = PLUMB_END_FIXED;
    def.length = 2;
    def.drag = 5;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(2.5f, 0, 0));
    rig_run(r, 4);
    float tension = rig_sample(r, rope, at).tension;
    rig_close(r);
    return tension / stiffness;
}

static void a_pulled_bungee_pulls_back(void **state)
{
    (void)state;
    assert_near(strain_read_at(10, 1), 0.25, 0.002);
    assert_near(strain_read_at(500, 1), 0.25, 0.002);
    assert_near(strain_read_at(1e5f, 0), 0.25, 0.002);
    assert_near(strain_read_at(1e5f, INFINITY), 0.25, 0.002);
}

/* Two bound nodes make a clamp, at the middle of their link. The tip sags by w·L⁴ / (8·bend). */
static float cantilever_sag_over_theory(uint32_t nodes, float bend)
{
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.nodes = nodes;
    def.bend = bend;
    def.drag = 10;
    float link = 1 / ((float)nodes - 1.5f);
    plumb_rope_id rope = rig_add_line(r, &def, v3(-link / 2, 0, 0), v3(1, 0, 0));
    rig_add_pin(r, rope, link, NO_BODY);
    rig_run(r, 3);
    float sag = -rig_tip(r, rope).position.y;
    rig_close(r);
    return (float)(sag / (WEIGHT / (8 * bend)));
}

static void a_cantilever_sags_as_a_beam(void **state)
{
    (void)state;
    assert_near(cantilever_sag_over_theory(12, 2), 1, 0.03);
    assert_near(cantilever_sag_over_theory(21, 2), 1, 0.02);
    assert_near(cantilever_sag_over_theory(21, 30), 1, 0.02);
    assert_near(cantilever_sag_over_theory(50, 2), 1, 0.02);
}

static void a_stiff_rope_straightens_and_keeps_its_momentum(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig_set_gravity(r, v3_zero());
    plumb_rope_def def = default_rope();
    def.path = (plumb_vec3[]){v3(-1, 0, 0), v3(0, 0.5f, 0), v3(1, 0, 0)};
    def.path_count = 3;
    def.nodes = 21;
    def.start = PLUMB_END_FREE;
    def.bend = 0.5f;
    def.damping = 5;
    def.drag = 0;
    plumb_rope_id rope = rig_add_rope(r, &def);
    plumb_vec3 center = rig_motion(r, rope).center;
    rig_run(r, 4);
    assert_near(v3_distance(rig_sample(r, rope, 0).position, rig_tip(r, rope).position), sqrt(5),
                0.002);
    assert_vec3_near(rig_motion(r, rope).center, center, 0.005);
    rig_close(r);
}

static plumb_rope_id add_loose_rope(rig *r, float drag, float damping, plumb_vec3 velocity)
{
    plumb_rope_def def = default_rope();
    def.start = PLUMB_END_FREE;
    def.drag = drag;
    def.damping = damping;
    def.velocity = velocity;
    return rig_add_line(r, &def, v3(-1, 0, 0), v3(1, 0, 0));
}

static void damping_never_slows_the_whole(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id rope = add_loose_rope(r, 0, 50, v3(3, 10, -20));
    rig_run(r, 3);
    rope_motion motion = rig_motion(r, rope);
    assert_vec3_near(motion.velocity, v3(3, 10 - 3 * EARTH_GRAVITY, -20), 0.005);
    assert_vec3_near(motion.center, v3(9, 30 - 4.5f * EARTH_GRAVITY, -60), 0.07);
    assert_near(rig_stretch(r, rope), 0, 1e-4);
    rig_close(r);
}

/* A spin is all relative motion, and the links do nothing to slow it. */
static float spin_left_after_a_second(float damping, float rate)
{
    rig *r = rig_open();
    r->dt = 1 / rate;
    rig_set_gravity(r, v3_zero());
    plumb_rope_def def = default_rope();
    def.nodes = 2;
    def.drag = def.damping = 0;
    def.velocity = v3(0, 0.1f, 0);
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(2, 0, 0));
    rig_step(r);
    rig_edit_rope(r, rope, start, PLUMB_END_FREE);
    rig_edit_rope(r, rope, damping, damping);
    rig_run(r, 1);
    float left = v3_distance(rig_tip(r, rope).velocity, rig_sample(r, rope, 0).velocity) / 0.1f;
    rig_close(r);
    return left;
}

static void damping_is_a_rate_per_second(void **state)
{
    (void)state;
    assert_near(spin_left_after_a_second(0, 60), 1, 0.005);
    assert_near(spin_left_after_a_second(1, 30), exp(-1), 0.01);
    assert_near(spin_left_after_a_second(1, 240), exp(-1), 0.01);
}

static void drag_sets_a_terminal_speed_in_the_wind(void **state)
{
    (void)state;
    const float rates[] = {30, 240};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rig *r = rig_open();
        r->dt = 1 / rates[i];
        rig_set_wind(r, v3(4, 0, -1));
        plumb_rope_id rope = add_loose_rope(r, 2, 0, v3_zero());
        plumb_vec3 terminal = v3(4, -EARTH_GRAVITY / 2, -1);
        rig_run(r, 0.5f);
        assert_vec3_near(rig_motion(r, rope).velocity, v3_scale(terminal, 1 - expf(-1)), 0.02);
        rig_run(r, 5);
        assert_vec3_near(rig_motion(r, rope).velocity, terminal, 0.002);
        rig_close(r);
    }
}

static void leans_with_the_wind(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig_set_wind(r, v3(0, 0, 3));
    plumb_rope_def def = default_rope();
    def.drag = 2;
    plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), v3(0, -2, 0));
    rig_run(r, 10);
    plumb_vec3 pull = v3(0, -EARTH_GRAVITY, 6);
    assert_vec3_near(rig_tip(r, rope).position, v3_scale(pull, 2 / v3_length(pull)), 0.003);
    assert_near(rig_rope_info(r, rope).tension[0], 0.2 * v3_length(pull), 0.005);
    rig_close(r);
}

/* Down an inverse square, its top bears density·g·R²·(1/low − 1/high). */
static void each_node_feels_gravity_at_its_own_place(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_field_def planet;
    assert_ok(plumb_field_def_init(&planet, sizeof planet));
    planet.type = PLUMB_FIELD_SPHERE;
    planet.position = rig_to_world(r, v3_zero());
    planet.inverse_square = 2;
    assert_ok(plumb_field_set_def(r->world, r->gravity, &planet));
    plumb_rope_def def = default_rope();
    def.drag = 1.5f;
    plumb_vec3 up = v3(0.6f, 0, -0.8f);
    plumb_vec3 top = v3_scale(up, 6);
    plumb_rope_id rope = rig_add_line(r, &def, top, v3_add(top, v3(0, 4, 0)));
    rig_run(r, 25);
    assert_vec3_near(rig_tip(r, rope).position, v3_scale(up, 2), 0.005);
    assert_near(rig_rope_info(r, rope).tension[0], WEIGHT * 4 * (1.0 / 2 - 1.0 / 6), 0.004);
    rig_close(r);
}

static void stays_as_it_lies_without_gravity(void **state)
{
    (void)state;
    rig *r = rig_open();
    rig_set_gravity(r, v3_zero());
    plumb_rope_def def = default_rope();
    def.path = (plumb_vec3[]){v3_zero(), v3(1, 0, 0), v3(1, 1, 0), v3(1, 1, 1)};
    def.path_count = 4;
    def.nodes = 61;
    plumb_rope_id rope = rig_add_rope(r, &def);
    rope_shape laid = rig_shape(r, rope);
    rig_run(r, 3);
    assert_at_most(rig_distance_from(r, rope, &laid), 1e-3);
    rig_close(r);
}

static void a_finely_divided_cantilever_is_as_stiff(void **state)
{
    (void)state;
    assert_near(cantilever_sag_over_theory(50, 30), 1, 0.05);
    assert_near(cantilever_sag_over_theory(100, 5), 1, 0.05);
    assert_near(cantilever_sag_over_theory(200, 2), 1, 0.05);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_finely_divided_cantilever_is_as_stiff),
        cmocka_unit_test(hangs_as_a_catenary),
        cmocka_unit_test(a_tight_span_comes_to_rest),
        cmocka_unit_test(bears_its_own_weight),
        cmocka_unit_test(swings_at_a_chains_frequency),
        cmocka_unit_test(a_swing_lasts_as_long_as_its_substeps_promise),
        cmocka_unit_test(a_bungee_obeys_hookes_law),
        cmocka_unit_test(a_pulled_bungee_pulls_back),
        cmocka_unit_test(a_cantilever_sags_as_a_beam),
        cmocka_unit_test(a_stiff_rope_straightens_and_keeps_its_momentum),
        cmocka_unit_test(damping_never_slows_the_whole),
        cmocka_unit_test(damping_is_a_rate_per_second),
        cmocka_unit_test(drag_sets_a_terminal_speed_in_the_wind),
        cmocka_unit_test(leans_with_the_wind),
        cmocka_unit_test(each_node_feels_gravity_at_its_own_place),
        cmocka_unit_test(stays_as_it_lies_without_gravity),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
