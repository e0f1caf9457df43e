/* Ropes in contact give the same result on every path, and a steady step allocates nothing. */
#include <stdlib.h>

#include "contact/obstacles.h"

enum { ROPE_COUNT = 19, WATCHED = 7 };

typedef struct outcome {
    uint64_t hash;
    plumb_vec3 watched_tip;
} outcome;

/* Ropes of all sizes fall on a heap, and a pole sweeps through it. */
static plumb_rope_id fill(rig *r, bool only_watched)
{
    uint64_t seed = 5;
    add_floor(r, MESH, 0.5f);
    for (obstacle_kind kind = BOX; kind < OBSTACLE_KINDS; kind++) {
        plumb_engine_body_def body = body_at(PLUMB_MOTION_STATIC, random_point(&seed, 0.8f));
        body.pose.position.y = 0.2f;
        body.pose.rotation = random_rotation(&seed);
        add_obstacle(r, &body, kind, v3(0.3f, 0.6f, 0.4f));
    }
    plumb_engine_body_def pole = body_at(PLUMB_MOTION_KINEMATIC, v3(0.2f, 0, -6));
    pole.velocity = v3(0, 0, 7);
    pole.spin = v3(0, 3, 0);
    add_obstacle(r, &pole, BOX, v3(0.05f, 6, 0.05f));

    plumb_rope_id watched = {0};
    for (uint32_t i = 0; i < ROPE_COUNT; i++) {
        plumb_rope_def def = default_rope();
        def.start = i % 3 ? PLUMB_END_FREE : PLUMB_END_FIXED;
        def.nodes = 6 + random_below(&seed, 50);
        def.bend = i % 5 ? 0 : 0.01f;
        def.sleep = 0;
        plumb_vec3 start = v3_add(random_point(&seed, 0.5f), v3(-1, 1.3f, 0));
        plumb_vec3 end = v3_add(random_point(&seed, 0.5f), v3(1, 1.3f, 0));
        if (i == WATCHED) {
            watched = rig_add_line(r, &def, start, end);
        } else if (!only_watched) {
            rig_add_line(r, &def, start, end);
        }
    }
    return watched;
}

static outcome simulate(const char *engine, uint32_t simd, uint32_t threads, bool only_watched)
{
    plumb_world_def def = rig_world_def();
    def.simd = simd;
    def.threads = threads;
    rig *r = rig_open_on_with(engine, &def, true);
    plumb_rope_id watched = fill(r, only_watched);
    rig_run(r, 1.2f);
    assert_at_least(rig_rope_info(r, watched).contacts, 1);
    outcome result = {rig_hash(r), rig_tip(r, watched).position};
    rig_close(r);
    return result;
}

static bool cpu_has(uint32_t simd)
{
    plumb_world_def def = rig_world_def();
    def.simd = simd;
    plumb_world *world = NULL;
    plumb_status status = plumb_world_create(&def, &world, NULL);
    plumb_world_destroy(world);
    return status == PLUMB_OK;
}

static void is_the_same_at_every_width_and_thread_count(void **state)
{
    outcome plain = simulate(*state, PLUMB_SIMD_SCALAR, 1, false);
    for (uint32_t simd = PLUMB_SIMD_SSE2; simd <= PLUMB_SIMD_NEON; simd++) {
        if (cpu_has(simd)) {
            assert_int_equal(simulate(*state, simd, simd, false).hash, plain.hash);
        }
    }
    assert_vec3_near(simulate(*state, PLUMB_SIMD_AUTO, 1, true).watched_tip, plain.watched_tip, 0);
}

static void *count_allocation(void *count, size_t bytes)
{
    ++*(uint32_t *)count;
    return aligned_alloc(64, (bytes + 63) / 64 * 64);
}

static void release(void *count, void *memory, size_t bytes)
{
    (void)count;
    (void)bytes;
    free(memory);
}

static void a_steady_step_allocates_nothing(void **state)
{
    uint32_t count = 0;
    plumb_world_def def = rig_world_def();
    def.memory_context = &count;
    def.allocate = count_allocation;
    def.release = release;
    rig *r = rig_open_on_with(*state, &def, true);
    fill(r, false);
    rig_run(r, 2);
    assert_at_least(count, ROPE_COUNT);
    count = 0;
    rig_run(r, 1);
    assert_int_equal(count, 0);
    rig_close(r);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(is_the_same_at_every_width_and_thread_count),
        cmocka_unit_test(a_steady_step_allocates_nothing),
    };
    return run_on_every_engine(tests, COUNT_OF(tests));
}
