#include "core/yard.h"

#include <stdlib.h>

#include "base/hash.h"
#include "core/fields.h"

static void add_fields(yard *y)
{
    plumb_field_def def = field_of(PLUMB_FIELD_UNIFORM);
    y->pull = add_field(y->world, &def);
    uint64_t seed = 3;
    for (uint32_t type = PLUMB_FIELD_PLANE; type <= PLUMB_FIELD_CALLBACK; type++) {
        def = random_field(&seed, type);
        def.strength = 0.5f;
        def.priority = 0;
        def.frame = toy_id(type == PLUMB_FIELD_RING ? TOY_PADDLE : 0);
        y->whirl = add_field(y->world, &def);
    }
}

static plumb_rope_id add_rope(yard *y, plumb_rope_def def, plumb_vec3 start, plumb_vec3 end)
{
    const plumb_vec3 line[] = {start, end};
    if (!def.path) {
        def.path = line;
        def.path_count = 2;
    }
    def.nodes = def.nodes ? def.nodes : 12;
    plumb_rope_id rope = {0};
    assert_ok(plumb_rope_create(y->world, &def, &rope));
    return rope;
}

static void add_ropes(yard *y)
{
    const plumb_vec3 over[] = {
        {-0.25f, 1, 0}, {-0.25f, 3.25f, 0}, {0.25f, 3.25f, 0}, {0.25f, 2, 0}};
    plumb_rope_def def = default_rope();
    def.path = over;
    def.path_count = COUNT_OF(over);
    def.nodes = 30;
    def.start = def.end = PLUMB_END_BODY;
    def.start_body = toy_id(TOY_LIGHT);
    def.end_body = toy_id(TOY_HEAVY);
    y->ropes[OVER_BAR] = add_rope(y, def, v3_zero(), v3_zero());

    def = default_rope();
    def.start = PLUMB_END_FREE;
    def.reports_contacts = 1;
    for (int i = ON_DRUM; i <= ON_RAMP; i++) {
        float x = 4 * (float)i;
        def.bend = i == ON_SPIKE ? 0.01f : 0;
        y->ropes[i] = add_rope(y, def, v3(x - 1, 1.2f, 0.2f), v3(x + 1, 1.3f, 0.1f));
    }

    def = default_rope();
    y->ropes[PADDLED] = add_rope(y, def, v3(16, 2.5f, 0.7f), v3(16, 0.5f, 0.7f));
    y->ropes[SWING] = add_rope(y, def, v3(0, 4, 4), v3(0, 0.6f, 4));
    def.drag = 5;
    y->ropes[SLEEPER] = add_rope(y, def, v3(40, 2, 0), v3(40, 1, 0));
    def = default_rope();
    def.end = PLUMB_END_BODY;
    def.end_body = toy_id(TOY_BALL);
    def.spool_stored = 0.5f;
    def.spool_force = 15;
    y->ropes[TETHER] = add_rope(y, def, v3(21, 3, 0), v3(20, 2, 0));
    plumb_pin_def pin = {.size = sizeof pin, .at = 1};
    assert_ok(plumb_pin_create(y->world, y->ropes[ON_RAMP], &pin, &y->pin));
}

static void add_walker(yard *y)
{
    plumb_camera_def camera;
    assert_ok(plumb_camera_def_init(&camera, sizeof camera));
    camera.target = v3(0, 0.5f, 5);
    assert_ok(plumb_camera_create(y->world, &camera, &y->camera));
    plumb_character_def walker;
    assert_ok(plumb_character_def_init(&walker, sizeof walker));
    walker.body = toy_id(TOY_WALKER);
    walker.input = y->camera;
    walker.max_speed = 2;
    assert_ok(plumb_character_create(y->world, &walker, &y->walker));
}

void yard_open(yard *y, const plumb_world_def *def)
{
    *y = (yard){0};
    plumb_host host = toy_host_init(&y->toy);
    plumb_world_def hosted = *def;
    hosted.host = &host;
    assert_ok(plumb_world_create(&hosted, &y->world, NULL));
    add_fields(y);
    plumb_body_def body;
    assert_ok(plumb_body_def_init(&body, sizeof body));
    for (uint32_t i = TOY_PADDLE; i <= TOY_BALL; i++) {
        assert_ok(plumb_body_add(y->world, toy_id(i), &body));
    }
    add_ropes(y);
    add_walker(y);
}

void yard_close(yard *y) { plumb_world_destroy(y->world); }

static uint64_t steps_of(const yard *y)
{
    plumb_world_info info = {.size = sizeof info};
    assert_ok(plumb_world_read_info(y->world, &info));
    return info.steps;
}

static void take_hold(yard *y)
{
    plumb_grip_def def;
    assert_ok(plumb_grip_def_init(&def, sizeof def));
    def.point = v3(12.7f, 1, 0.1f);
    def.slip_force = 30;
    assert_ok(plumb_grip_create(y->world, y->ropes[ON_RAMP], &def, &y->hand));
}

static void play_script(yard *y, uint64_t step)
{
    plumb_world *world = y->world;
    plumb_field_def pull = {.size = sizeof pull};
    switch (step) {
    case 5:
        assert_ok(plumb_character_move(world, y->walker, 0.1f, 0.5f));
        assert_ok(plumb_camera_look(world, y->camera, 0.1f, 0));
        break;
    case 15:
        take_hold(y);
        break;
    case 20:
        assert_ok(plumb_character_jump(world, y->walker));
        assert_ok(plumb_pin_set_target(world, y->pin, &(plumb_vec3){12, 1.3f, 0.2f}));
        break;
    case 30:
        assert_ok(plumb_grip_set_target(world, y->hand, &(plumb_vec3){12.5f, 1.5f, 0.5f}));
        assert_ok(plumb_rope_destroy(world, y->ropes[ON_DRUM]));
        break;
    case 40:
        assert_ok(
            plumb_character_grab(world, y->walker, y->ropes[SWING], NULL, &(plumb_grip_id){0}));
        assert_ok(plumb_character_climb(world, y->walker, 1));
        break;
    case 50:
        assert_ok(plumb_rope_cut(world, y->ropes[ON_SPIKE], 0.7f, &(plumb_rope_id){0}));
        assert_ok(plumb_rope_cut(world, y->ropes[PADDLED], 1.8f, &(plumb_rope_id){0}));
        break;
    case 70:
        assert_ok(plumb_pin_destroy(world, y->pin));
        assert_ok(plumb_body_release(world, toy_id(TOY_PADDLE)));
        break;
    case 90:
        assert_ok(plumb_character_jump(world, y->walker));
        break;
    case 110:
        assert_ok(plumb_field_get_def(world, y->pull, &pull));
        pull.direction = v3(0.3f, -1, 0);
        assert_ok(plumb_field_set_def(world, y->pull, &pull));
        break;
    case 130:
        assert_ok(plumb_world_set_wind(world, &(plumb_vec3){0, 0, 3}));
        break;
    default:
        break;
    }
}

/* The script for the next step is played last, so that a save catches its effects on their way. */
void yard_step(yard *y)
{
    const float dt = 1.0f / 60;
    assert_ok(plumb_world_pre_step(y->world, dt));
    toy_host_step(&y->toy, dt);
    assert_ok(plumb_world_post_step_begin(y->world));
    assert_ok(
        plumb_camera_update(y->world, y->camera, &y->toy.bodies[TOY_WALKER].state.center, dt));
    assert_ok(plumb_world_post_step_finish(y->world));
    play_script(y, steps_of(y));
}

void yard_run_to(yard *y, uint64_t steps)
{
    while (steps_of(y) < steps) {
        yard_step(y);
    }
}

uint64_t yard_hash(const yard *y)
{
    uint64_t hash = 0;
    assert_ok(plumb_world_hash(y->world, &hash));
    plumb_event events[32];
    uint32_t count = 0;
    assert_ok(plumb_world_read_events(y->world, events, COUNT_OF(events), &count));
    hash = pl_hash_bytes(hash, events, pl_min_u32(count, COUNT_OF(events)) * sizeof *events);
    for (int i = 0; i < YARD_ROPES; i++) {
        plumb_vec3 points[128];
        if (plumb_rope_read_points(y->world, y->ropes[i], 0.5f, points, COUNT_OF(points), &count) ==
            PLUMB_OK) {
            hash =
                pl_hash_bytes(hash, points, pl_min_u32(count, COUNT_OF(points)) * sizeof *points);
        }
    }
    for (int i = 1; i < TOY_END; i++) {
        const toy_body *body = &y->toy.bodies[i];
        hash = pl_hash_bytes(hash + body->lacks_own_gravity, &body->state, sizeof body->state);
    }
    return hash;
}

saved_state save_world(const plumb_world *world)
{
    saved_state saved = {0};
    assert_ok(plumb_world_save(world, YARD_LABEL, NULL, 0, &saved.size));
    saved.bytes = malloc(saved.size);
    assert_ok(plumb_world_save(world, YARD_LABEL, saved.bytes, saved.size, &saved.size));
    return saved;
}
