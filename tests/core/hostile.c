/* A caller who makes random calls in any order, with stale ids, nulls, NaN, huge values and an
 * allocator that fails. Each call gets a status, one that fails changes nothing, and the world
 * stays finite and fit to be saved. Arguments: how many seeds to try, and the first. */
#include <stdlib.h>
#include <string.h>

#include "core/fields.h"
#include "core/yard.h"
#include "support/ledger.h"

enum { CALLS = 400, KEPT_IDS = 16, ROOM = 64 };

static uint64_t first_seed = 1, seed_count = 40;

typedef struct id_list {
    uint32_t bits[KEPT_IDS];
    uint32_t count;
} id_list;

typedef struct caller {
    uint64_t seed;
    ledger accounts;
    yard yard;
    id_list fields, ropes, pins, grips, characters, cameras;
    plumb_vec3 points[4];
    saved_state saved;
    const char *last_call; /* for a failure's message */
} caller;

/* ---- Arguments. Most are fair, so that calls get past their first check. ---- */

static bool one_in(caller *c, uint32_t count) { return random_below(&c->seed, count) == 0; }

static float wild_number(caller *c)
{
    static const float wild[] = {NAN,    INFINITY, -INFINITY, 0,     -0.0f, -1,
                                 1e-45f, 1e-20f,   1e-6f,     1e-3f, 1,     1e3f,
                                 1e6f,   1e9f,     -1e9f,     1e20f, 3e38f};
    return wild[random_below(&c->seed, COUNT_OF(wild))];
}

static float number(caller *c)
{
    return one_in(c, 6) ? wild_number(c) : random_between(&c->seed, 0, 1);
}

static plumb_vec3 vector(caller *c)
{
    plumb_vec3 point = v3_add(v3(8, 2, 0), random_point(&c->seed, 3));
    point.y = one_in(c, 8) ? wild_number(c) : point.y;
    return one_in(c, 30) ? v3_all(wild_number(c)) : point;
}

static uint32_t wild_word(caller *c)
{
    static const uint32_t wild[] = {0, 1, 2, 3, 5, 9, 64, 300, 1u << 20, 1u << 31, UINT32_MAX};
    return wild[random_below(&c->seed, COUNT_OF(wild))];
}

static uint32_t any_of(caller *c, const id_list *ids)
{
    uint32_t count = pl_min_u32(ids->count, KEPT_IDS);
    return count == 0 || one_in(c, 12) ? wild_word(c) : ids->bits[random_below(&c->seed, count)];
}

static uint32_t *new_in(id_list *ids) { return &ids->bits[ids->count++ % KEPT_IDS]; }
static plumb_body_id any_body(caller *c) { return toy_id(random_below(&c->seed, TOY_END + 1)); }
static void *or_null(caller *c, void *pointer) { return one_in(c, 25) ? NULL : pointer; }

/* Spoils a few words of a def, from `first` to `end`. A count of an array is not to be among them:
 * no library can check that. */
static void spoil(caller *c, void *def, size_t first, size_t end)
{
    for (uint32_t left = random_below(&c->seed, 3); left > 0; left--) {
        size_t at = first + 4 * random_below(&c->seed, (uint32_t)(end - first) / 4);
        float value = wild_number(c);
        uint32_t word = wild_word(c);
        memcpy((char *)def + at, one_in(c, 3) ? (void *)&word : (void *)&value, 4);
    }
    if (one_in(c, 30)) {
        *(uint32_t *)def = wild_word(c) | 1;
    }
}

#define SPOILT(def) (spoil(c, &(def), 4, sizeof(def)), or_null(c, &(def)))
#define OUT(type) or_null(c, &(type){.size = one_in(c, 20) ? wild_word(c) | 1 : sizeof(type)})
#define VECTOR or_null(c, (plumb_vec3[]){vector(c)})
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a type takes none */
#define ARRAY(type) or_null(c, (type[ROOM]){0}), random_below(&c->seed, ROOM), TOTAL
#define TOTAL or_null(c, &(uint32_t){0})

/* Returns the status of one of the calls that follow it. */
#define ONE_OF(count) uint32_t choice = random_below(&c->seed, count)
#define MAYBE(call)                                                                                \
    if (choice-- == 0) {                                                                           \
        c->last_call = #call;                                                                      \
        return call;                                                                               \
    }

/* ---- Calls, by subject. ---- */

static plumb_status call_fields(caller *c, plumb_world *world)
{
    plumb_field_id field = {any_of(c, &c->fields)};
    plumb_field_def def = random_field(&c->seed, random_below(&c->seed, PLUMB_FIELD_CALLBACK + 1));
    def.points = or_null(c, c->points);
    def.point_count = random_below(&c->seed, COUNT_OF(c->points) + 1);
    spoil(c, &def, 4, offsetof(plumb_field_def, point_count));
    ONE_OF(6);
    MAYBE(plumb_field_create(world, or_null(c, &def), or_null(c, new_in(&c->fields))))
    MAYBE(plumb_field_set_def(world, field, or_null(c, &def)))
    MAYBE(plumb_field_get_def(world, field, OUT(plumb_field_def)))
    MAYBE(plumb_field_destroy(world, field))
    MAYBE(plumb_gravity_at(world, VECTOR, VECTOR, VECTOR))
    return plumb_gravity_sample(world, or_null(c, c->points), 4, or_null(c, (plumb_vec3[4]){0}),
                                or_null(c, (plumb_vec3[4]){0}));
}

static plumb_status remove_body(caller *c, plumb_world *world, plumb_body_id body)
{
    plumb_status status = plumb_body_will_be_removed(world, body);
    if (status == PLUMB_OK) {
        c->yard.toy.bodies[body.bits] = c->yard.toy.bodies[0];
    }
    return status;
}

static plumb_status call_bodies(caller *c, plumb_world *world)
{
    plumb_body_id body = any_body(c);
    plumb_body_def def;
    assert_ok(plumb_body_def_init(&def, sizeof def));
    plumb_pose pose = {.position = vector(c)};
    pose.rotation = quat_of(v3(0.5f, 0, 0), number(c));
    ONE_OF(8);
    MAYBE(plumb_body_add(world, body, SPOILT(def)))
    MAYBE(plumb_body_set_def(world, body, SPOILT(def)))
    MAYBE(plumb_body_get_def(world, body, OUT(plumb_body_def)))
    MAYBE(plumb_body_release(world, body))
    MAYBE(plumb_body_teleport(world, body, or_null(c, &pose)))
    MAYBE(plumb_body_read_activity(world, body, TOTAL))
    MAYBE(plumb_body_read_poses(world, or_null(c, &body), 1, number(c), or_null(c, &pose)))
    return one_in(c, 3) ? remove_body(c, world, body) : PLUMB_OK;
}

static plumb_status call_characters(caller *c, plumb_world *world)
{
    plumb_character_id character = {any_of(c, &c->characters)};
    plumb_character_def def;
    assert_ok(plumb_character_def_init(&def, sizeof def));
    def.body = any_body(c);
    def.input.bits = one_in(c, 2) ? any_of(c, &c->cameras) : 0;
    plumb_quat turn = quat_of(v3(0, 1, 0), number(c));
    ONE_OF(11);
    MAYBE(plumb_character_create(world, SPOILT(def), or_null(c, new_in(&c->characters))))
    MAYBE(plumb_character_shape(SPOILT(def), or_null(c, &(plumb_shape){0}), NULL))
    MAYBE(plumb_character_set_def(world, character, SPOILT(def)))
    MAYBE(plumb_character_get_def(world, character, OUT(plumb_character_def)))
    MAYBE(plumb_character_move(world, character, number(c), number(c)))
    MAYBE(plumb_character_jump(world, character))
    MAYBE(plumb_character_release_jump(world, character))
    MAYBE(plumb_character_set_frame(world, character, or_null(c, &turn)))
    MAYBE(plumb_character_read_info(world, character, OUT(plumb_character_info)))
    MAYBE(plumb_character_read_pose(world, character, number(c), or_null(c, &(plumb_pose){0})))
    return one_in(c, 3) ? plumb_character_destroy(world, character) : PLUMB_OK;
}

static plumb_status call_cameras(caller *c, plumb_world *world)
{
    plumb_camera_id camera = {any_of(c, &c->cameras)};
    plumb_camera_def def;
    assert_ok(plumb_camera_def_init(&def, sizeof def));
    ONE_OF(9);
    MAYBE(plumb_camera_create(world, SPOILT(def), or_null(c, new_in(&c->cameras))))
    MAYBE(plumb_camera_set_def(world, camera, SPOILT(def)))
    MAYBE(plumb_camera_get_def(world, camera, OUT(plumb_camera_def)))
    MAYBE(plumb_camera_look(world, camera, number(c), number(c)))
    MAYBE(plumb_camera_turn(world, camera, number(c), number(c)))
    MAYBE(plumb_camera_update(world, camera, VECTOR, number(c)))
    MAYBE(plumb_camera_reset(world, camera, VECTOR, VECTOR))
    MAYBE(plumb_camera_read_info(world, camera, OUT(plumb_camera_info)))
    return plumb_camera_destroy(world, camera);
}

static plumb_status change_ropes(caller *c, plumb_world *world)
{
    plumb_rope_id rope = {any_of(c, &c->ropes)};
    plumb_pin_id pin = {any_of(c, &c->pins)};
    plumb_rope_def def = default_rope();
    def.nodes = 2 + random_below(&c->seed, 20);
    if (one_in(c, 2)) {
        plumb_rope_get_def(world, rope, &def);
    }
    def.path = or_null(c, c->points);
    def.path_count = 1 + random_below(&c->seed, COUNT_OF(c->points));
    def.curve = random_below(&c->seed, 2);
    def.end = random_below(&c->seed, 3);
    def.end_body = any_body(c);
    def.frame = one_in(c, 5) ? any_body(c) : def.frame;
    def.velocity = one_in(c, 4) ? vector(c) : v3_zero();
    spoil(c, &def, offsetof(plumb_rope_def, length), sizeof def);
    plumb_pin_def pin_def = {sizeof pin_def, number(c), one_in(c, 2) ? any_body(c) : NO_BODY};
    ONE_OF(8);
    MAYBE(plumb_rope_create(world, or_null(c, &def), or_null(c, new_in(&c->ropes))))
    MAYBE(plumb_rope_set_def(world, rope, or_null(c, &def)))
    MAYBE(plumb_rope_set_def(world, rope, &def))
    MAYBE(plumb_rope_cut(world, rope, number(c), or_null(c, new_in(&c->ropes))))
    MAYBE(plumb_pin_create(world, rope, SPOILT(pin_def), or_null(c, new_in(&c->pins))))
    MAYBE(plumb_pin_set_target(world, pin, VECTOR))
    MAYBE(plumb_pin_destroy(world, pin))
    return plumb_rope_destroy(world, rope);
}

static plumb_status read_ropes(caller *c, plumb_world *world)
{
    plumb_rope_id rope = {any_of(c, &c->ropes)};
    ONE_OF(11);
    MAYBE(plumb_rope_read_contacts(world, rope, ARRAY(plumb_rope_contact)))
    MAYBE(plumb_rope_get_def(world, rope, OUT(plumb_rope_def)))
    MAYBE(plumb_rope_read_info(world, rope, OUT(plumb_rope_info)))
    MAYBE(plumb_rope_read_points(world, rope, number(c), ARRAY(plumb_vec3)))
    MAYBE(plumb_rope_read_line(world, rope, number(c), (plumb_vec3[ROOM]){0}, ARRAY(float)))
    MAYBE(plumb_rope_read_bake(world, rope, ARRAY(plumb_baked_node)))
    MAYBE(plumb_rope_read_anchors(world, rope, ARRAY(plumb_anchor)))
    MAYBE(plumb_rope_read_windings(world, rope, ARRAY(plumb_winding)))
    MAYBE(plumb_rope_sample(world, rope, number(c), OUT(plumb_rope_point)))
    MAYBE(plumb_rope_closest_to_point(world, rope, VECTOR, OUT(plumb_rope_point)))
    return plumb_rope_closest_to_ray(world, rope, VECTOR, VECTOR, OUT(plumb_rope_point));
}

static plumb_status call_grips(caller *c, plumb_world *world)
{
    plumb_rope_id rope = {any_of(c, &c->ropes)};
    plumb_grip_id grip = {any_of(c, &c->grips)};
    plumb_character_id character = {any_of(c, &c->characters)};
    plumb_grip_def def;
    assert_ok(plumb_grip_def_init(&def, sizeof def));
    def.body = one_in(c, 2) ? any_body(c) : NO_BODY;
    def.point = def.body.bits ? v3_zero() : vector(c);
    ONE_OF(13);
    MAYBE(plumb_grip_create(world, rope, SPOILT(def), or_null(c, new_in(&c->grips))))
    MAYBE(plumb_grip_set_def(world, grip, SPOILT(def)))
    MAYBE(plumb_grip_get_def(world, grip, OUT(plumb_grip_def)))
    MAYBE(plumb_grip_set_target(world, grip, VECTOR))
    MAYBE(plumb_grip_draw_at(world, grip, VECTOR))
    MAYBE(plumb_grip_read_info(world, grip, OUT(plumb_grip_info)))
    MAYBE(plumb_grip_destroy(world, grip))
    MAYBE(plumb_rope_release(world, rope, any_body(c)))
    MAYBE(plumb_character_grab(world, character, rope, SPOILT(def), or_null(c, new_in(&c->grips))))
    MAYBE(plumb_character_climb(world, character, number(c)))
    MAYBE(plumb_character_read_grip(world, character, TOTAL))
    MAYBE(plumb_character_release(world, character))
    /* Like a step, this keeps what it did before memory ran out. */
    plumb_status status = plumb_world_find_bends(world);
    return status == PLUMB_ERROR_OUT_OF_MEMORY ? PLUMB_OK : status;
}

static plumb_status call_tubes(caller *c, plumb_world *world)
{
    static plumb_tube_vertex vertices[4096];
    static uint32_t indices[6 * COUNT_OF(vertices)];
    plumb_tube_def def;
    assert_ok(plumb_tube_def_init(&def, sizeof def));
    plumb_tube_memory memory = {.count = one_in(c, 4) ? wild_word(c) : 0};
    plumb_tube tube = {.size = sizeof tube, .memory = or_null(c, &memory), .def = SPOILT(def)};
    tube.rope.bits = one_in(c, 2) ? any_of(c, &c->ropes) : 0;
    tube.blend = number(c);
    tube.radius = number(c);
    tube.point_count = random_below(&c->seed, COUNT_OF(c->points) + 1);
    tube.points = or_null(c, c->points);
    plumb_tube_mesh mesh = {sizeof mesh, COUNT_OF(vertices), COUNT_OF(indices),
                            .vertices = or_null(c, vertices), .indices = indices};
    ONE_OF(4);
    MAYBE(plumb_tube_def_check(tube.def, NULL))
    MAYBE(plumb_tube_normal_map(wild_word(c) % 32, or_null(c, indices)))
    return plumb_tubes_build(world, or_null(c, &tube), 1, or_null(c, &mesh));
}

static plumb_status save(caller *c, plumb_world *world)
{
    plumb_status status = plumb_world_save(world, 0, NULL, 0, or_null(c, &(size_t){0}));
    if (status == PLUMB_OK) {
        free(c->saved.bytes);
        c->saved = save_world(world);
    }
    return status;
}

static plumb_status call_world(caller *c, plumb_world *world)
{
    ONE_OF(8);
    MAYBE(plumb_world_set_wind(world, VECTOR))
    MAYBE(plumb_world_set_viewer(world, VECTOR))
    MAYBE(one_in(c, 4) ? plumb_world_shift_origin(world, VECTOR) : PLUMB_OK)
    MAYBE(plumb_world_hash(world, or_null(c, &(uint64_t){0})))
    MAYBE(plumb_world_read_info(world, OUT(plumb_world_info)))
    MAYBE(plumb_world_read_events(world, ARRAY(plumb_event)))
    MAYBE(save(c, world))
    return plumb_world_restore(world, YARD_LABEL, or_null(c, c->saved.bytes),
                               c->saved.size - one_in(c, 5) * (c->saved.size > 0));
}

/* ---- The run. ---- */

static void make_a_call(caller *c)
{
    static plumb_status (*const subjects[])(caller *, plumb_world *) = {
        call_fields,  call_bodies, call_characters, call_cameras, change_ropes,
        change_ropes, read_ropes,  call_grips,      call_tubes,   call_world};
    for (size_t i = 0; i < COUNT_OF(c->points); i++) {
        c->points[i] = vector(c);
    }
    plumb_world *world = c->yard.world;
    uint64_t before = 0;
    uint64_t after = 0;
    plumb_world_hash(world, &before);
    c->last_call = "the last call of a subject";
    uint32_t subject = random_below(&c->seed, COUNT_OF(subjects));
    plumb_status status = subjects[subject](c, or_null(c, world));
    assert_in_range(status, PLUMB_OK, PLUMB_ERROR_STATE);
    plumb_world_hash(world, &after);
    if (status != PLUMB_OK && after != before) {
        fail_msg("%s changed the world, and failed: %s", c->last_call,
                 plumb_world_last_error(world)->message);
    }
}

/* A step that has begun always ends, whatever is called in its midst. */
static void take_a_step(caller *c)
{
    plumb_world *world = c->yard.world;
    float dt = one_in(c, 20) ? wild_number(c) : 1.0f / 60;
    if (plumb_world_pre_step(world, dt) != PLUMB_OK) {
        assert_int_equal(plumb_world_post_step(world), PLUMB_ERROR_ORDER);
        return;
    }
    make_a_call(c);
    toy_host_step(&c->yard.toy, dt);
    assert_ok(plumb_world_post_step_begin(world));
    make_a_call(c);
    plumb_status status = plumb_world_post_step_finish(world);
    assert_true(status == PLUMB_OK || status == PLUMB_ERROR_OUT_OF_MEMORY);
}

/* A restore checks every count, index and number, so a state that it takes is a valid world. */
static void assert_valid(caller *c)
{
    plumb_world *world = c->yard.world;
    c->accounts.refused_request = 0;
    saved_state saved = save_world(world);
    plumb_status status = plumb_world_restore(world, YARD_LABEL, saved.bytes, saved.size);
    free(saved.bytes);
    if (status != PLUMB_OK) {
        fail_msg("%s", plumb_world_last_error(world)->message);
    }
}

static void run_seed(caller *c, uint64_t seed)
{
    *c = (caller){.seed = seed};
    plumb_world_def def = world_def_on_ledger(&c->accounts);
    def.threads = 1 + seed % 2;
    yard_open(&c->yard, &def);
    for (int i = 0; i < YARD_ROPES; i++) {
        *new_in(&c->ropes) = c->yard.ropes[i].bits;
    }
    *new_in(&c->fields) = c->yard.pull.bits;
    *new_in(&c->pins) = c->yard.pin.bits;
    *new_in(&c->characters) = c->yard.walker.bits;
    *new_in(&c->cameras) = c->yard.camera.bits;

    for (int call = 1; call <= CALLS; call++) {
        if (one_in(c, 10)) {
            c->accounts.refused_request = c->accounts.requests + 1 + random_below(&c->seed, 4);
        }
        (one_in(c, 8) ? take_a_step : make_a_call)(c);
        if (call % 100 == 0) {
            assert_valid(c);
        }
    }
    if (seed % 3 == 0) {
        assert_ok(plumb_world_pre_step(c->yard.world, 0.01f));
        assert_ok(plumb_world_post_step_begin(c->yard.world));
    }
    free(c->saved.bytes);
    yard_close(&c->yard);
    assert_int_equal(c->accounts.bytes, 0);
}

static void no_call_can_break_the_world(void **state)
{
    (void)state;
    static caller c;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++) {
        print_message("seed %lu\n", (unsigned long)seed);
        run_seed(&c, seed);
    }
}

int main(int count, char **arguments)
{
    seed_count = count > 1 ? strtoul(arguments[1], NULL, 10) : seed_count;
    first_seed = count > 2 ? strtoul(arguments[2], NULL, 10) : first_seed;
    const struct CMUnitTest tests[] = {cmocka_unit_test(no_call_can_break_the_world)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
