/* The user's allocator: all comes back to it, a steady step leaves it alone, and it may refuse. */
#include "core/fields.h"
#include "support/ledger.h"

static uint64_t hash_of(const plumb_world *world)
{
    uint64_t hash = 0;
    assert_ok(plumb_world_hash(world, &hash));
    return hash;
}

/* Only one request is refused, so a call that fails for it must then work. */
#define RETRY(world, call)                                                                         \
    do {                                                                                           \
        uint64_t before = hash_of(world);                                                          \
        plumb_status status = (call);                                                              \
        if (status != PLUMB_OK) {                                                                  \
            assert_int_equal(status, PLUMB_ERROR_OUT_OF_MEMORY);                                   \
            assert_int_equal(plumb_world_last_error(world)->status, status);                       \
            assert_int_equal(hash_of(world), before);                                              \
            assert_ok(call);                                                                       \
        }                                                                                          \
    } while (0)

static void build_scene(plumb_world *world)
{
    static const plumb_vec3 points[] = {{0, 0, 0}, {2, 0, 0}, {3, -1, 0}};
    plumb_field_def line = field_of(PLUMB_FIELD_LINE);
    line.position = v3(0, -50, 0);
    line.points = points;
    line.point_count = 2;
    plumb_field_id field;
    RETRY(world, plumb_field_create(world, &line, &field));
    line.point_count = 3;
    RETRY(world, plumb_field_set_def(world, field, &line));

    plumb_rope_def def = default_rope();
    def.path = points;
    def.path_count = 3;
    def.nodes = 20;
    plumb_rope_id rope;
    RETRY(world, plumb_rope_create(world, &def, &rope));
    for (int i = 1; i <= 3; i++) {
        plumb_pin_def pin = {.size = sizeof pin, .at = 0.7f * (float)i};
        RETRY(world, plumb_pin_create(world, rope, &pin, &(plumb_pin_id){0}));
    }
    def.nodes = 30;
    def.end = PLUMB_END_FIXED;
    RETRY(world, plumb_rope_set_def(world, rope, &def));
    RETRY(world, plumb_rope_cut(world, rope, 1, &(plumb_rope_id){0}));
    def.end = PLUMB_END_FREE;
    def.strength = 1;
    RETRY(world, plumb_rope_create(world, &def, &rope));
}

/* Returns how many steps said that they left work out. */
static int run_scene(plumb_world *world)
{
    int short_steps = 0;
    for (int step = 0; step < 40; step++) {
        assert_ok(plumb_world_pre_step(world, 1.0f / 60));
        plumb_status status = plumb_world_post_step(world);
        assert_true(status == PLUMB_OK || status == PLUMB_ERROR_OUT_OF_MEMORY);
        short_steps += status != PLUMB_OK;
    }
    return short_steps;
}

static void any_allocation_may_fail_and_nothing_leaks(void **state)
{
    (void)state;
    uint64_t built = 0;
    uint32_t requests = 0;
    for (uint32_t refused = 0; refused <= requests; refused++) {
        ledger accounts = {.refused_request = refused};
        plumb_world_def def = world_def_on_ledger(&accounts);
        def.threads = 2;
        plumb_world *world = NULL;
        if (plumb_world_create(&def, &world, NULL) == PLUMB_ERROR_OUT_OF_MEMORY) {
            assert_int_equal(accounts.bytes, 0);
            assert_ok(plumb_world_create(&def, &world, NULL));
        }
        build_scene(world);
        built = refused == 0 ? hash_of(world) : built;
        assert_int_equal(hash_of(world), built);
        bool is_still_to_come = refused > accounts.requests;
        assert_int_equal(run_scene(world), is_still_to_come);

        plumb_world_info info = {.size = sizeof info};
        assert_ok(plumb_world_read_info(world, &info));
        assert_int_equal(info.bytes, accounts.bytes);
        assert_at_least(info.ropes, 4);
        plumb_world_destroy(world);
        assert_int_equal(accounts.bytes, 0);
        requests = refused == 0 ? accounts.requests : requests;
    }
}

static void a_steady_step_allocates_nothing(void **state)
{
    (void)state;
    ledger accounts = {0};
    plumb_world_def def = world_def_on_ledger(&accounts);
    def.threads = 2;
    rig *r = rig_open_with(&def);
    r->splits_steps = true;
    plumb_rope_id rope = {0};
    for (uint32_t i = 0; i < 20; i++) {
        plumb_rope_def line = default_rope();
        line.bend = i % 3 ? 0 : 0.01f;
        line.sleep = 0;
        rope = rig_add_line(r, &line, v3_zero(), v3(1 + 0.1f * (float)i, 0, 0));
    }
    plumb_pin_id pin = rig_add_pin(r, rope, 1, NO_BODY);
    rig_step(r);
    uint32_t requests = accounts.requests;
    while (r->time < 3) {
        float sway = sinf((float)r->time);
        rig_lead_pin(r, pin, v3(1 - 0.3f * sway, 0, 0));
        rig_set_wind(r, v3(0, 0, sway));
        rig_set_gravity(r, v3(sway, -10, 0));
        rig_step(r);
    }
    assert_int_equal(accounts.requests, requests);
    rig_close(r);
}

static void a_node_takes_two_lines_until_a_step_is_split(void **state)
{
    (void)state;
    enum { NODES = 1000, LINE = 32 * NODES };
    rig *r = rig_open();
    plumb_rope_def def = default_rope();
    def.nodes = NODES;
    plumb_world_info info = {.size = sizeof info};
    uint64_t held[3];
    for (int i = 0; i < 3; i++) {
        rig_add_line(r, &def, v3_zero(), v3(0, -20, 0));
        rig_step(r);
        assert_ok(plumb_world_read_info(r->world, &info));
        held[i] = info.bytes;
    }
    assert_between(held[2] - held[1], 2 * LINE, 2.5 * LINE);
    r->splits_steps = true;
    rig_step(r);
    assert_ok(plumb_world_read_info(r->world, &info));
    assert_int_equal(info.bytes - held[2], 3 * LINE);
    rig_close(r);
}

static void making_and_destroying_ropes_does_not_grow_the_world(void **state)
{
    (void)state;
    ledger accounts = {0};
    plumb_world_def def = world_def_on_ledger(&accounts);
    rig *r = rig_open_with(&def);
    size_t after_first = 0;
    for (int round = 0; round < 50; round++) {
        plumb_rope_def line = default_rope();
        plumb_rope_id rope = rig_add_line(r, &line, v3_zero(), v3(2, 0, 0));
        rig_add_pin(r, rope, 1, NO_BODY);
        rig_step(r);
        assert_ok(plumb_rope_destroy(r->world, rope));
        after_first = round == 0 ? accounts.bytes : after_first;
        assert_int_equal(accounts.bytes, after_first);
    }
    rig_close(r);
}

static void a_world_can_be_destroyed_in_mid_step(void **state)
{
    (void)state;
    for (int is_in_flight = 0; is_in_flight < 2; is_in_flight++) {
        ledger accounts = {0};
        plumb_world_def def = world_def_on_ledger(&accounts);
        def.threads = 3;
        rig *r = rig_open_with(&def);
        build_scene(r->world);
        assert_ok(plumb_world_pre_step(r->world, 1));
        if (is_in_flight) {
            assert_ok(plumb_world_post_step_begin(r->world));
        }
        rig_close(r);
        assert_int_equal(accounts.bytes, 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_allocation_may_fail_and_nothing_leaks),
        cmocka_unit_test(a_steady_step_allocates_nothing),
        cmocka_unit_test(a_node_takes_two_lines_until_a_step_is_split),
        cmocka_unit_test(making_and_destroying_ropes_does_not_grow_the_world),
        cmocka_unit_test(a_world_can_be_destroyed_in_mid_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
