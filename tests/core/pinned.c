/* Results and the format of states, pinned in a file: they are the same on every platform, and
 * change only on purpose. After a change that is meant to alter them, run this with --renew. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/seal.h"
#include "core/yard.h"

#define HASHES PINNED_FOLDER "/hashes.txt"
#define STATE PINNED_FOLDER "/yard.state"

enum { SAVED_STEP = 60, MOST_BYTES = 1 << 18 };

static uint64_t hash_of_tubes(const yard *y)
{
    static plumb_tube_vertex vertices[4096];
    plumb_tube tube = {.size = sizeof tube, .rope = y->ropes[OVER_BAR], .blend = 1};
    plumb_tube_mesh mesh = {
        .size = sizeof mesh, .vertex_capacity = COUNT_OF(vertices), .vertices = vertices};
    assert_ok(plumb_tubes_build(y->world, &tube, 1, &mesh));
    return pl_hash_bytes(PL_HASH_START, vertices, mesh.vertex_count * sizeof *vertices);
}

/* A line for every tenth step, so that a difference shows when it began. */
static void list_hashes(uint32_t simd, char *out_text)
{
    plumb_world_def def = rig_world_def();
    def.simd = simd;
    def.threads = simd == PLUMB_SIMD_AUTO ? 3 : 1;
    yard y;
    yard_open(&y, &def);
    for (int step = 0; step <= YARD_STEPS; step += 10) {
        yard_run_to(&y, step);
        out_text += sprintf(out_text, "step %3d: world %016" PRIx64 ", tube %016" PRIx64 "\n", step,
                            yard_hash(&y), hash_of_tubes(&y));
    }
    yard_close(&y);
}

static saved_state read_file(const char *path, const char *mode)
{
    static char bytes[MOST_BYTES + 1];
    FILE *file = fopen(path, mode);
    size_t size = file ? fread(bytes, 1, MOST_BYTES, file) : 0;
    bytes[size] = '\0';
    assert_true(!file || fclose(file) == 0);
    return (saved_state){bytes, size};
}

static void write_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static saved_state open_at_saved_step(yard *y)
{
    plumb_world_def def = rig_world_def();
    yard_open(y, &def);
    yard_run_to(y, SAVED_STEP);
    return save_world(y->world);
}

static void results_are_the_pinned_ones(void **state)
{
    (void)state;
    char text[2048];
    for (uint32_t simd = PLUMB_SIMD_AUTO; simd <= PLUMB_SIMD_SCALAR; simd++) {
        list_hashes(simd, text);
        assert_string_equal(text, read_file(HASHES, "r").bytes);
    }
}

static void the_kept_state_is_what_a_save_gives_and_restores(void **state)
{
    (void)state;
    yard y;
    saved_state saved = open_at_saved_step(&y);
    saved_state kept = read_file(STATE, "rb");
    uint64_t hash = yard_hash(&y);
    assert_ok(plumb_world_restore(y.world, YARD_LABEL, kept.bytes, kept.size));
    assert_int_equal(yard_hash(&y), hash);
    assert_int_equal(kept.size, saved.size);
    assert_memory_equal(kept.bytes, saved.bytes, saved.size);
    free(saved.bytes);
    yard_close(&y);
}

static void renew(void **state)
{
    (void)state;
    yard y;
    saved_state saved = open_at_saved_step(&y);
    saved_state kept = read_file(STATE, "rb");
    if (kept.size > 0 && memcmp(kept.bytes, saved.bytes, offsetof(pl_seal, label)) == 0 &&
        plumb_world_restore(y.world, YARD_LABEL, kept.bytes, kept.size) != PLUMB_OK) {
        fail_msg("states of this format no longer restore: raise STATE_FORMAT");
    }
    write_file(STATE, saved.bytes, saved.size);
    char text[2048];
    list_hashes(PLUMB_SIMD_SCALAR, text);
    write_file(HASHES, text, strlen(text));
    free(saved.bytes);
    yard_close(&y);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest renewal[] = {cmocka_unit_test(renew)};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(results_are_the_pinned_ones),
        cmocka_unit_test(the_kept_state_is_what_a_save_gives_and_restores),
    };
    return count > 1 && strcmp(arguments[1], "--renew") == 0
               ? cmocka_run_group_tests(renewal, NULL, NULL)
               : cmocka_run_group_tests(tests, NULL, NULL);
}
