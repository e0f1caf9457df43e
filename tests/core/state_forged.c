/* States whose checksum is right and whose words are not. Under the sanitizers, this shows that a
 * restore checks all that a step relies on. An argument of 1 tries every word with every value. */
#include <stdlib.h>
#include <string.h>

#include "base/seal.h"
#include "core/yard.h"

static size_t stride = 23;

static void use(yard *y)
{
    for (int step = 0; step < 2; step++) {
        assert_ok(plumb_world_pre_step(y->world, 1.0f / 60));
        assert_ok(plumb_world_post_step(y->world));
    }
    yard_hash(y);
}

/* Returns whether it was taken. */
static bool try_forgery(yard *y, saved_state saved, size_t at, uint32_t word)
{
    uint32_t true_word = 0;
    pl_seal seal;
    memcpy(&seal, saved.bytes, sizeof seal);
    memcpy(&true_word, saved.bytes + at, sizeof word);
    memcpy(saved.bytes + at, &word, sizeof word);
    assert_ok(pl_seal_if_whole(&seal, saved.bytes, saved.size, saved.size));

    uint64_t before = yard_hash(y);
    plumb_status status = plumb_world_restore(y->world, YARD_LABEL, saved.bytes, saved.size);
    memcpy(saved.bytes + at, &true_word, sizeof word);
    if (status == PLUMB_OK) {
        use(y);
        return true;
    }
    assert_int_equal(status, PLUMB_ERROR_STATE);
    assert_int_equal(yard_hash(y), before);
    return false;
}

static void a_forged_state_is_refused_or_harmless(void **state)
{
    (void)state;
    yard y;
    plumb_world_def def = rig_world_def();
    yard_open(&y, &def);
    yard_run_to(&y, 60);
    saved_state saved = save_world(y.world);
    y.toy.is_lenient = true;
    const toy_host toy = y.toy;
    uint32_t counts[2] = {0};
    size_t turn = 0;
    for (size_t at = sizeof(pl_seal); at + sizeof(uint32_t) <= saved.size; at += sizeof(uint32_t)) {
        uint32_t word = 0;
        memcpy(&word, saved.bytes + at, sizeof word);
        const uint32_t forged[] = {0, word + 1, 1000, word ^ 0x80000000, 0x7F000000, 0xFFFFFFFF};
        for (size_t i = 0; i < COUNT_OF(forged); i++) {
            if (forged[i] != word && turn++ % stride == 0) {
                y.toy = toy;
                counts[try_forgery(&y, saved, at, forged[i])]++;
            }
        }
    }
    assert_at_least(counts[false], 20);
    assert_at_least(counts[true], 20);
    free(saved.bytes);
    yard_close(&y);
}

int main(int count, char **arguments)
{
    stride = count > 1 ? pl_max_u32(1, (uint32_t)strtoul(arguments[1], NULL, 10)) : stride;
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_forged_state_is_refused_or_harmless)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
