/* What a loaded wrap carries from step to step is all in a saved state. */
#include "anchors/rigging.h"

/* A load hangs still from three turns and a half, which is what lets their bends go dormant. */
static plumb_body_id hang_from_a_wrap(rig *r, plumb_rope_id *out_rope)
{
    add_bar(r, v3_zero(), 0.1f, 0.5f);
    route path = {0};
    route_to(&path, v3(-0.11f, -2, 0));
    route_round(&path, v3_zero(), 0.1f, PL_PI, PL_PI - 3.5f * TURN, 0.03f);
    route_to(&path, v3_add(route_end(&path), v3(0, -1.5f, 0)));
    plumb_rope_def def = light_line();
    def.sleep = 0;
    plumb_body_id load = add_load(r, route_end(&path), 20);
    *out_rope = add_route(r, &def, &path, NO_BODY, load);
    return load;
}

static uint64_t hash_after_a_swing(const char *engine, bool restores)
{
    rig *r = rig_open_on(engine);
    plumb_rope_id rope;
    plumb_body_id load = hang_from_a_wrap(r, &rope);
    for (uint32_t step = 0; step < 300; step++) {
        if (step == 180) {
            rig_set_velocity(r, load, v3(0, 0, 3.5f), v3_zero());
        }
        rig_step(r);
        if (restores) {
            rig_save_and_restore(r);
        }
    }
    uint64_t hash = rig_hash(r);
    rig_close(r);
    return hash;
}

static void a_restore_after_every_step_changes_nothing(void **state)
{
    assert_int_equal(hash_after_a_swing(*state, true), hash_after_a_swing(*state, false));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restore_after_every_step_changes_nothing),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
