/* Saving and restoring: the same future, and a refusal that changes nothing. */
#include <string.h>

#include "base/seal.h"
#include "core/fields.h"
#include "core/yard.h"
#include "support/ledger.h"

static void open_yard(yard *y)
{
    plumb_world_def def = rig_world_def();
    yard_open(y, &def);
}

static plumb_status restore(yard *y, saved_state saved)
{
    return plumb_world_restore(y->world, YARD_LABEL, saved.bytes, saved.size);
}

/* As a game's own restore would, it leaves the library's switches of gravity alone. */
static void restore_host(yard *y, const toy_host *saved)
{
    for (int i = 1; i < TOY_END; i++) {
        y->toy.bodies[i].state = saved->bodies[i].state;
    }
}

static void assert_refused(yard *y, saved_state saved, const char *word)
{
    uint64_t before = yard_hash(y);
    assert_int_equal(restore(y, saved), PLUMB_ERROR_STATE);
    const char *message = plumb_world_last_error(y->world)->message;
    if (!strstr(message, word)) {
        fail_msg("\"%s\" does not say \"%s\"", message, word);
    }
    assert_int_equal(yard_hash(y), before);
}

/* The second world has a past of its own, further on and on other threads, each time. */
static void any_step_can_be_resumed_in_another_world(void **state)
{
    (void)state;
    yard first;
    yard second;
    open_yard(&first);
    plumb_world_def def = rig_world_def();
    def.threads = 3;
    def.simd = PLUMB_SIMD_SCALAR;
    yard_open(&second, &def);
    yard_run_to(&second, 75);
    for (int step = 0; step < YARD_STEPS; step++) {
        saved_state saved = save_world(first.world);
        restore_host(&second, &first.toy);
        assert_ok(restore(&second, saved));
        assert_int_equal(yard_hash(&second), yard_hash(&first));
        saved_state again = save_world(second.world);
        assert_int_equal(again.size, saved.size);
        assert_memory_equal(again.bytes, saved.bytes, saved.size);
        free(again.bytes);
        free(saved.bytes);

        yard_step(&first);
        yard_step(&second);
        assert_int_equal(yard_hash(&second), yard_hash(&first));
        yard_step(&second);
    }
    yard_close(&first);
    yard_close(&second);
}

static void a_rollback_brings_back_what_was_gone_and_replays(void **state)
{
    (void)state;
    yard y;
    open_yard(&y);
    yard_run_to(&y, 25);
    saved_state saved = save_world(y.world);
    toy_host toy = y.toy;
    yard_run_to(&y, YARD_STEPS);
    uint64_t want = yard_hash(&y);
    plumb_field_def late = field_of(PLUMB_FIELD_SPHERE);
    plumb_field_id made_since = add_field(y.world, &late);
    assert_ok(plumb_character_destroy(y.world, y.walker));

    restore_host(&y, &toy);
    assert_ok(restore(&y, saved));
    plumb_rope_info info = {.size = sizeof info};
    assert_ok(plumb_rope_read_info(y.world, y.ropes[ON_DRUM], &info));
    assert_int_equal(plumb_field_get_def(y.world, made_since, &late), PLUMB_ERROR_STALE_ID);
    assert_true(y.toy.bodies[TOY_WALKER].lacks_own_gravity);
    yard_run_to(&y, YARD_STEPS);
    assert_int_equal(yard_hash(&y), want);
    assert_int_equal(add_field(y.world, &late).bits, made_since.bits);
    free(saved.bytes);
    yard_close(&y);
}

static void a_save_keeps_within_its_buffer_and_between_steps(void **state)
{
    (void)state;
    yard y;
    open_yard(&y);
    saved_state saved = save_world(y.world);
    size_t size = 0;
    saved.bytes[saved.size - 1] = 'x';
    assert_int_equal(plumb_world_save(y.world, 0, saved.bytes, saved.size - 1, &size),
                     PLUMB_ERROR_LIMIT);
    assert_int_equal(size, saved.size);
    assert_int_equal(saved.bytes[saved.size - 1], 'x');
    assert_ok(plumb_world_pre_step(y.world, 0.01f));
    assert_int_equal(plumb_world_save(y.world, 0, NULL, 0, &size), PLUMB_ERROR_ORDER);
    assert_int_equal(restore(&y, saved), PLUMB_ERROR_ORDER);
    free(saved.bytes);
    yard_close(&y);
}

static void each_kind_of_wrong_state_is_named(void **state)
{
    (void)state;
    yard y;
    open_yard(&y);
    saved_state saved = save_world(y.world);
    yard_run_to(&y, 10);
    for (size_t size = 0; size < saved.size; size += 1 + size / 8) {
        assert_refused(&y, (saved_state){saved.bytes, size}, "cut off");
    }
    for (size_t at = 0; at < saved.size; at += 1 + at / 64) {
        saved.bytes[at] ^= 4;
        bool is_format = at >= offsetof(pl_seal, format) && at < offsetof(pl_seal, label);
        assert_refused(&y, saved,
                       at < offsetof(pl_seal, format) ? "not the saved state"
                       : is_format                    ? "format"
                       : at >= sizeof(pl_seal)        ? "damaged"
                                                      : "the state is");
        saved.bytes[at] ^= 4;
    }
    assert_int_equal(plumb_world_restore(y.world, YARD_LABEL + 1, saved.bytes, saved.size),
                     PLUMB_ERROR_STATE);
    assert_string_equal(plumb_world_last_error(y.world)->field, "label");

    y.toy.bodies[TOY_BALL].state.motion = PLUMB_MOTION_MISSING;
    assert_refused(&y, saved, "a body that the host lacks");
    y.toy.bodies[TOY_BALL].state.motion = PLUMB_MOTION_DYNAMIC;
    assert_ok(plumb_field_destroy(y.world, y.whirl));
    assert_refused(&y, saved, "callback");

    rig *hostless = rig_open();
    assert_int_equal(plumb_world_restore(hostless->world, YARD_LABEL, saved.bytes, saved.size),
                     PLUMB_ERROR_STATE);
    rig_close(hostless);
    free(saved.bytes);
    yard_close(&y);
}

static void a_restore_may_run_out_of_memory_anywhere(void **state)
{
    (void)state;
    ledger accounts = {0};
    plumb_world_def def = world_def_on_ledger(&accounts);
    yard y;
    yard_open(&y, &def);
    yard_run_to(&y, 60);
    saved_state saved = save_world(y.world);
    yard_step(&y);
    uint64_t hash = yard_hash(&y);
    size_t bytes = accounts.bytes;
    uint32_t refusals = 0;
    for (;; refusals++) {
        accounts.refused_request = accounts.requests + refusals + 1;
        plumb_status status = restore(&y, saved);
        if (status == PLUMB_OK) {
            break;
        }
        assert_int_equal(status, PLUMB_ERROR_OUT_OF_MEMORY);
        assert_int_equal(yard_hash(&y), hash);
        assert_int_equal(accounts.bytes, bytes);
    }
    assert_at_least(refusals, YARD_ROPES);
    free(saved.bytes);
    yard_close(&y);
    assert_int_equal(accounts.bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_step_can_be_resumed_in_another_world),
        cmocka_unit_test(a_rollback_brings_back_what_was_gone_and_replays),
        cmocka_unit_test(a_save_keeps_within_its_buffer_and_between_steps),
        cmocka_unit_test(each_kind_of_wrong_state_is_named),
        cmocka_unit_test(a_restore_may_run_out_of_memory_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
