/* The call's contract: many tubes at once, any path and thread count, and mistakes. */
#include <string.h>

#include "support/ledger.h"
#include "tube/meshing.h"

enum { TUBES = 12, MOST_POINTS = 150 };

typedef struct bundle {
    plumb_vec3 points[TUBES][MOST_POINTS];
    plumb_tube_def defs[TUBES];
    plumb_tube_memory memories[TUBES];
    plumb_tube tubes[TUBES];
} bundle;

/* The memories are kept. */
static void fill_bundle(bundle *out, uint64_t seed)
{
    for (uint32_t i = 0; i < TUBES; i++) {
        uint32_t count = 2 + random_below(&seed, MOST_POINTS - 1);
        lay_wandering(out->points[i], count, 2, &seed);
        out->defs[i] = default_tube();
        out->defs[i].sides = 3 + random_below(&seed, 30);
        out->defs[i].subdivisions = 1 + random_below(&seed, 5);
        out->defs[i].twist = random_between(&seed, -12, 12);
        out->defs[i].caps = i % 2;
        out->tubes[i] = tube_of(out->points[i], count, &out->defs[i]);
        out->tubes[i].memory = &out->memories[i];
    }
}

static void each_of_many_tubes_is_as_it_would_be_alone(void **state)
{
    plumb_world *world = ((rig *)*state)->world;
    static bundle many;
    fill_bundle(&many, 1);
    plumb_tube_mesh all = build_mesh(world, many.tubes, TUBES);
    uint32_t vertices = 0;
    uint32_t indices = 0;
    for (uint32_t i = 0; i < TUBES; i++) {
        many.tubes[i].memory = NULL;
        plumb_tube_mesh one = build_mesh(world, &many.tubes[i], 1);
        plumb_tube_range want = {vertices, one.vertex_count, indices, one.index_count};
        assert_memory_equal(&all.ranges[i], &want, sizeof want);
        assert_memory_equal(all.vertices + vertices, one.vertices,
                            one.vertex_count * sizeof *one.vertices);
        for (uint32_t index = 0; index < one.index_count; index++) {
            assert_in_range(one.indices[index], 0, one.vertex_count - 1);
            assert_int_equal(all.indices[indices + index], vertices + one.indices[index]);
        }
        vertices += one.vertex_count;
        indices += one.index_count;
        free_mesh(&one);
    }
    assert_int_equal(all.vertex_count, vertices);
    assert_int_equal(all.index_count, indices);
    free_mesh(&all);
}

/* The second of two frames; an empty mesh if this CPU lacks the path. */
static plumb_tube_mesh mesh_on(uint32_t simd, uint32_t threads)
{
    plumb_world_def def = rig_world_def();
    def.simd = simd;
    def.threads = threads;
    plumb_world *world = NULL;
    plumb_tube_mesh mesh = {0};
    if (plumb_world_create(&def, &world, NULL) == PLUMB_OK) {
        static bundle many;
        memset(&many, 0, sizeof many);
        for (uint64_t seed = 1; seed <= 2; seed++) {
            fill_bundle(&many, seed);
            free_mesh(&mesh);
            mesh = build_mesh(world, many.tubes, TUBES);
        }
    }
    plumb_world_destroy(world);
    return mesh;
}

static void every_path_and_thread_count_gives_the_same_bits(void **state)
{
    (void)state;
    plumb_tube_mesh want = mesh_on(PLUMB_SIMD_SCALAR, 1);
    assert_at_least(want.vertex_count, 32768); /* enough to be shared out */
    for (uint32_t simd = PLUMB_SIMD_SCALAR; simd <= PLUMB_SIMD_NEON; simd++) {
        plumb_tube_mesh got = mesh_on(simd, 1 + simd);
        if (got.vertices) {
            assert_memory_equal(got.vertices, want.vertices,
                                want.vertex_count * sizeof *want.vertices);
            assert_memory_equal(got.indices, want.indices, want.index_count * sizeof *want.indices);
        }
        free_mesh(&got);
    }
    free_mesh(&want);
}

static void a_rope_is_meshed_as_it_is_read_even_while_it_steps(void **state)
{
    (void)state;
    plumb_world_def world_def = rig_world_def();
    world_def.threads = 2;
    rig *r = rig_open_with(&world_def);
    plumb_rope_def rope = default_rope();
    rope.radius = 0.03f;
    plumb_tube_def def = default_tube();
    plumb_tube tube = {.size = sizeof tube, .blend = 0.25f};
    tube.rope = rig_add_line(r, &rope, v3_zero(), v3(2, 0, 0));
    rig_run(r, 0.3f);
    rope_shape shape = rig_blended_shape(r, tube.rope, tube.blend);
    assert_ok(plumb_world_pre_step(r->world, r->dt));
    assert_ok(plumb_world_post_step_begin(r->world));
    plumb_tube_mesh mesh = build_mesh(r->world, &tube, 1);
    assert_ok(plumb_world_post_step_finish(r->world));
    for (uint32_t i = 0; i < shape.count; i++) {
        const plumb_tube_vertex *ring = ring_of(&mesh, &def, 3 * i);
        assert_vec3_near(rig_from_world(r, center_of(ring, &def)), shape.points[i], 1e-4);
        assert_near(v3_distance(ring->position, center_of(ring, &def)), 0.03, 1e-4);
    }
    free_mesh(&mesh);
    rig_close(r);
}

static void a_steady_frame_allocates_nothing_and_a_refusal_leaks_nothing(void **state)
{
    (void)state;
    static bundle many;
    fill_bundle(&many, 3);
    ledger accounts = {0};
    plumb_world_def def = world_def_on_ledger(&accounts);
    rig *r = rig_open_with(&def);
    plumb_tube_mesh mesh = build_mesh(r->world, many.tubes, TUBES);
    uint32_t requests = accounts.requests;
    assert_ok(plumb_tubes_build(r->world, many.tubes, TUBES, &mesh));
    assert_int_equal(accounts.requests, requests);
    rig_close(r);

    plumb_status status = PLUMB_ERROR_OUT_OF_MEMORY;
    for (uint32_t refused = 1; status != PLUMB_OK; refused++) {
        assert_int_equal(status, PLUMB_ERROR_OUT_OF_MEMORY);
        r = rig_open_with(&def);
        accounts.refused_request = accounts.requests + refused;
        status = plumb_tubes_build(r->world, many.tubes, TUBES, &mesh);
        assert_true(status != PLUMB_OK || refused > 1);
        rig_close(r);
        assert_int_equal(accounts.bytes, 0);
    }
    free_mesh(&mesh);
}

typedef struct call {
    plumb_vec3 points[3];
    float marks[3];
    plumb_tube_def def;
    plumb_tube_memory memories[2];
    plumb_tube tubes[2];
    plumb_tube_vertex vertices[234];
    uint32_t indices[1008];
    plumb_tube_mesh mesh;
} call;

static void prepare(call *out)
{
    *out = (call){
        .points = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}}, .marks = {0, 1, 2}, .def = default_tube()};
    out->tubes[0] = tube_of(out->points, 3, NULL);
    out->tubes[1] = tube_of(out->points, 3, &out->def);
    out->tubes[0].memory = &out->memories[0];
    out->tubes[1].memory = &out->memories[1];
    out->tubes[1].marks = out->marks;
    out->mesh = (plumb_tube_mesh){.size = sizeof out->mesh,
                                  .vertex_capacity = COUNT_OF(out->vertices),
                                  .index_capacity = COUNT_OF(out->indices),
                                  .vertices = out->vertices,
                                  .indices = out->indices};
}

static void assert_refused(plumb_world *world, call *made, plumb_status status, const char *field)
{
    static call before;
    memcpy(&before, made, sizeof before);
    assert_int_equal(plumb_tubes_build(world, made->tubes, 2, &made->mesh), status);
    assert_string_equal(plumb_world_last_error(world)->field, field);
    assert_memory_equal(made, &before, sizeof before);
    prepare(made);
}

static void mistakes_are_named_and_change_nothing(void **state)
{
    rig *r = *state;
    static call made;
    prepare(&made);
    assert_ok(plumb_tubes_build(r->world, made.tubes, 2, &made.mesh));
    prepare(&made);
#define REFUSE(mistake, status, field)                                                             \
    ((mistake), assert_refused(r->world, &made, PLUMB_ERROR_##status, field))
    REFUSE(made.def.sides = 2, VALUE, "sides");
    assert_non_null(strstr(plumb_world_last_error(r->world)->message, "tubes[1]"));
    REFUSE(made.def.subdivisions = 0, VALUE, "subdivisions");
    REFUSE(made.def.strands = 17, VALUE, "strands");
    REFUSE(made.def.indent = 1, VALUE, "indent");
    REFUSE(made.def.twist = NAN, VALUE, "twist");
    REFUSE(made.def.caps = 2, VALUE, "caps");
    REFUSE(made.def.size = 0, SIZE, "size");
    REFUSE(made.tubes[0].size = 0, SIZE, "size");
    REFUSE(made.tubes[1].radius = 0, VALUE, "radius");
    REFUSE(made.tubes[1].point_count = 1, VALUE, "points");
    REFUSE(made.tubes[1].points = NULL, NULL, "points");
    REFUSE(made.points[2].y = INFINITY, VALUE, "points");
    REFUSE(made.marks[2] = 0.5f, VALUE, "marks");
    REFUSE(made.marks[0] = NAN, VALUE, "marks");
    REFUSE(made.memories[1].count = 65, VALUE, "memory");
    REFUSE((made.memories[1].count = 1, made.memories[1].sides->x = NAN), VALUE, "memory");
    REFUSE(made.tubes[1].rope.bits = 77, STALE_ID, "rope");
    plumb_rope_def rope = default_rope();
    REFUSE(made.tubes[1].rope = rig_add_line(r, &rope, v3_zero(), v3(1, 0, 0)), VALUE, "points");
    REFUSE(made.mesh.vertex_capacity--, LIMIT, "vertex_capacity");
    REFUSE(made.mesh.index_capacity--, LIMIT, "index_capacity");
#undef REFUSE
    assert_int_equal(plumb_tubes_build(NULL, made.tubes, 2, &made.mesh), PLUMB_ERROR_NULL);
    assert_int_equal(plumb_tubes_build(r->world, NULL, 2, &made.mesh), PLUMB_ERROR_NULL);
    assert_int_equal(plumb_tubes_build(r->world, made.tubes, 2, NULL), PLUMB_ERROR_NULL);
    assert_int_equal(plumb_tube_normal_map(3, (uint8_t *)made.indices), PLUMB_ERROR_VALUE);
    assert_int_equal(plumb_tube_normal_map(4, NULL), PLUMB_ERROR_NULL);
    assert_ok(plumb_tubes_build(r->world, NULL, 0, &made.mesh));
    assert_int_equal(made.mesh.vertex_count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(each_of_many_tubes_is_as_it_would_be_alone),
        cmocka_unit_test(every_path_and_thread_count_gives_the_same_bits),
        cmocka_unit_test(a_rope_is_meshed_as_it_is_read_even_while_it_steps),
        cmocka_unit_test(a_steady_frame_allocates_nothing_and_a_refusal_leaks_nothing),
        RIG_TEST(mistakes_are_named_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
