/* How well ropes hold loads on a host with and without a solver hook. It prints the figures that
 * docs/writing-a-host.md gives. */
#include "support/rig_bodies.h"

static plumb_rope_id tie(rig *r, plumb_vec3 start, plumb_body_id start_body, plumb_body_id end_body)
{
    plumb_rope_def def = default_rope();
    def.nodes = 16;
    def.start = start_body.bits ? PLUMB_END_BODY : PLUMB_END_FIXED;
    def.start_body = start_body;
    def.end = PLUMB_END_BODY;
    def.end_body = end_body;
    def.collision_mask = 0;
    return rig_add_line(r, &def, start, rig_body(r, end_body).center);
}

/* The most that a body gets beyond 2 m from the origin in 4 s, in millimetres. */
static float overshoot(rig *r, plumb_body_id body)
{
    float most = 0;
    while (r->time < 4) {
        rig_step(r);
        most = pl_max(most, 1000 * (v3_length(rig_body(r, body).center) - 2));
    }
    return most;
}

static float swing(rig *r)
{
    plumb_body_id load = rig_add_weight(r, v3(2, 0, 0), 400);
    tie(r, v3_zero(), NO_BODY, load);
    return overshoot(r, load);
}

static float chain(rig *r)
{
    plumb_body_id link = rig_add_weight(r, v3(0.6f, -0.8f, 0), 2);
    plumb_body_id load = rig_add_weight(r, v3(1.2f, -1.6f, 0), 40);
    tie(r, v3_zero(), NO_BODY, link);
    tie(r, v3(0.6f, -0.8f, 0), link, load);
    return overshoot(r, load);
}

static plumb_body_id add_crate(rig *r, plumb_vec3 position, plumb_vec3 size, float mass)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_DYNAMIC, position);
    def.mass = mass;
    def.friction = 0.1f;
    def.upright = 1;
    return rig_add_solid(r, &def, box_part(size));
}

/* The rope is not told of the weight that rests on its load. */
static float laden_platform(rig *r)
{
    plumb_body_id platform = add_crate(r, v3(0, -2, 0), v3(2, 0.2f, 2), 20);
    add_crate(r, v3(0.5f, -1.65f, 0), v3_all(0.5f), 80);
    tie(r, v3_zero(), NO_BODY, platform);
    return overshoot(r, platform);
}

/* Nor of the slope that turns its load's weight along it. */
static float crate_on_a_slope(rig *r)
{
    plumb_engine_body_def def = body_at(PLUMB_MOTION_STATIC, v3(0, -0.75f, 0));
    def.friction = 0.1f;
    rig_add_solid(r, &def, box_part(v3(20, 1, 20)));
    rig_set_gravity(r, v3_scale(v3(0.5f, -0.866f, 0), EARTH_GRAVITY));
    plumb_body_id crate = add_crate(r, v3(2, 0, 0), v3_all(0.5f), 40);
    tie(r, v3_zero(), NO_BODY, crate);
    return overshoot(r, crate);
}

static void loads_are_held_with_and_without_the_hook(void **state)
{
    const struct {
        const char *name;
        float (*run)(rig *r);
        float most[2]; /* without the hook, and with it */
    } cases[] = {
        {"400 kg swings from level", swing, {10, 10}},
        {"40 kg swings below a 2 kg link", chain, {20, 20}},
        {"80 kg rests on a hanging 20 kg platform", laden_platform, {100, 5}},
        {"40 kg is held on a 30 degree slope", crate_on_a_slope, {5, 5}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float got[2];
        for (int hooked = 0; hooked < 2; hooked++) {
            plumb_world_def def = rig_world_def();
            rig *r = rig_open_on_with(*state, &def, hooked);
            got[hooked] = cases[i].run(r);
            rig_close(r);
        }
        print_message("%-40s %7.2f mm with the hook, %7.2f mm without\n", cases[i].name, got[1],
                      got[0]);
        assert_at_most(got[0], cases[i].most[0]);
        assert_at_most(got[1], cases[i].most[1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(loads_are_held_with_and_without_the_hook)};
    return run_on_every_engine(tests, COUNT_OF(tests));
}
