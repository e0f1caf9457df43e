/* Whatever a game does to its ropes, the result is the same at every width and thread count, in
 * whole steps and split ones, and with every cache emptied. Usage: test_contact_agreement [RUNS] */
#include <stdlib.h>

#include "contact/obstacles.h"

enum { STEPS = 120, MOST_ROPES = 30, FIRST_ROPES = 12, MOST_BODIES = 24 };

static unsigned long run_count = 8;

typedef struct game {
    rig *rig;
    uint64_t seed;
    plumb_rope_id ropes[MOST_ROPES];
    plumb_body_id bodies[MOST_BODIES];
    uint32_t rope_count, body_count;
    plumb_body_id frame;
    plumb_pin_id pin;
    plumb_grip_id grip;
} game;

static bool one_in(game *g, uint32_t count) { return random_below(&g->seed, count) == 0; }
static float between(game *g, float low, float high) { return random_between(&g->seed, low, high); }

static void add_body(game *g, uint32_t motion, plumb_vec3 position)
{
    if (g->body_count == MOST_BODIES) {
        return;
    }
    plumb_engine_body_def def = body_at(motion, position);
    def.pose.rotation = random_rotation(&g->seed);
    def.velocity = motion == PLUMB_MOTION_KINEMATIC ? random_point(&g->seed, 2) : v3_zero();
    float width = between(g, 0.05f, 0.7f);
    plumb_vec3 size = v3(width, between(g, 0.05f, 1.5f), width);
    obstacle_kind kind =
        motion == PLUMB_MOTION_STATIC ? random_below(&g->seed, OBSTACLE_KINDS) : BOX;
    g->bodies[g->body_count++] = add_obstacle(g->rig, &def, kind, size).body;
}

static void add_rope(game *g)
{
    if (g->rope_count == MOST_ROPES) {
        return;
    }
    plumb_rope_def def = default_rope();
    bool is_long = one_in(g, 8);
    plumb_vec3 path[4] = {random_point(&g->seed, 3)};
    path->y = one_in(g, 2) ? between(g, 6, 9) : between(g, 0.1f, 2.5f);
    def.path = path;
    def.path_count = one_in(g, 3) ? 4 : 2;
    for (uint32_t i = 1; i < def.path_count; i++) {
        plumb_vec3 level = v3_flatten(random_direction(&g->seed), v3(0, 1, 0));
        path[i] = v3_add_scaled(path[i - 1], level, is_long ? 8 : 1.5f);
    }
    def.nodes = 2 + random_below(&g->seed, is_long ? 90 : 35);
    def.start = one_in(g, 4) ? PLUMB_END_FREE : PLUMB_END_FIXED;
    def.end = one_in(g, 4) ? PLUMB_END_FIXED : PLUMB_END_FREE;
    def.drag = one_in(g, 2) ? 0.1f : 9;
    def.bend = one_in(g, 8) ? 0.01f : 0;
    def.frame = one_in(g, 4) ? g->frame : NO_BODY;
    if (one_in(g, 2)) {
        def.coarse_distance = between(g, 3, 8);
        def.ghost_distance = between(g, 8, 12);
        def.freeze_distance = between(g, 8, 14);
    }
    g->ropes[g->rope_count++] = rig_add_rope(g->rig, &def);
}

static void grab(game *g, plumb_rope_id rope, plumb_vec3 point)
{
    plumb_world *world = g->rig->world;
    plumb_grip_def def;
    plumb_grip_def_init(&def, sizeof def);
    def.point = rig_to_world(g->rig, point);
    def.slip_force = 3;
    plumb_vec3 target = v3_add(def.point, random_point(&g->seed, 0.3f));
    plumb_grip_destroy(world, g->grip);
    plumb_grip_create(world, rope, &def, &g->grip);
    plumb_grip_set_target(world, g->grip, &target);
}

/* Some of these calls are refused, which must be alike too. */
static void meddle_with_a_rope(game *g)
{
    plumb_world *world = g->rig->world;
    plumb_rope_id rope = g->ropes[random_below(&g->seed, g->rope_count)];
    plumb_rope_def def = rig_rope_def(g->rig, rope);
    plumb_rope_point point = rig_sample(g->rig, rope, between(g, 0, def.length));
    plumb_pin_def pin;
    switch (random_below(&g->seed, 8)) {
    case 0:
        def.length *= between(g, 0.8f, 1.2f);
        break;
    case 1:
        def.nodes = 2 + random_below(&g->seed, 40);
        break;
    case 2:
        def.frame = def.frame.bits ? NO_BODY : g->frame;
        break;
    case 3:
        plumb_pin_def_init(&pin, sizeof pin);
        pin.at = point.at;
        plumb_pin_destroy(world, g->pin);
        plumb_pin_create(world, rope, &pin, &g->pin);
        return;
    case 4:
        grab(g, rope, point.position);
        return;
    case 5:
        add_body(g, PLUMB_MOTION_STATIC + random_below(&g->seed, 3),
                 v3_add(point.position, v3(0, 0.6f, 0)));
        return;
    default:
        if (g->rope_count < MOST_ROPES) {
            g->rope_count +=
                plumb_rope_cut(world, rope, point.at, &g->ropes[g->rope_count]) == PLUMB_OK;
        }
        return;
    }
    plumb_rope_set_def(world, rope, &def);
}

static void meddle_with_the_world(game *g)
{
    switch (random_below(&g->seed, 8)) {
    case 0:
        g->rig->dt = between(g, 1.0f / 120, 1.0f / 40);
        break;
    case 1:
        rig_set_wind(g->rig, random_point(&g->seed, 2));
        break;
    case 2:
        add_rope(g);
        break;
    case 3:
        if (g->body_count > 0) {
            rig_remove_body(g->rig, g->bodies[--g->body_count]);
        }
        break;
    case 4:
        assert_ok(plumb_world_set_viewer(g->rig->world, NULL));
        break;
    default:
        rig_set_viewer(g->rig, random_point(&g->seed, 14));
        break;
    }
}

typedef enum way { PLAIN, THREADED, RESTORED, SCALAR, WAYS } way;

static void play(const char *engine, uint64_t seed, way how, uint64_t hashes[STEPS])
{
    plumb_world_def def = rig_world_def();
    def.threads = how == THREADED ? 3 : 1;
    def.simd = how == SCALAR ? PLUMB_SIMD_SCALAR : PLUMB_SIMD_AUTO;
    game g = {.rig = rig_open_on_with(engine, &def, true), .seed = seed};
    add_floor(g.rig, one_in(&g, 4) ? MESH : BOX, 0.5f);
    plumb_engine_body_def frame = body_at(PLUMB_MOTION_KINEMATIC, v3(30, 5, 0));
    frame.velocity.x = one_in(&g, 2) ? 0.3f : 0;
    g.frame = add_obstacle(g.rig, &frame, BOX, v3(1, 1, 1)).body;
    for (uint32_t left = 3 + random_below(&g.seed, 16); left > 0; left--) {
        plumb_vec3 place = random_point(&g.seed, 3);
        add_body(&g, PLUMB_MOTION_STATIC, v3(place.x, fabsf(place.y) / 2, place.z));
    }
    while (g.rope_count < FIRST_ROPES) {
        add_rope(&g);
    }
    for (int step = 0; step < STEPS; step++) {
        if (one_in(&g, 5)) {
            meddle_with_a_rope(&g);
        }
        if (one_in(&g, 5)) {
            meddle_with_the_world(&g);
        }
        if (how == RESTORED) {
            rig_save_and_restore(g.rig);
        }
        g.rig->splits_steps = how == THREADED && step % 3 == 0;
        rig_step(g.rig);
        if (how == PLAIN) {
            hashes[step] = rig_hash(g.rig);
        } else if (hashes[step] != rig_hash(g.rig)) {
            fail_msg("way %d differs in step %d of seed %lu", how, step, (unsigned long)seed);
        }
    }
    rig_close(g.rig);
}

static void every_way_of_stepping_agrees(void **state)
{
    uint64_t hashes[STEPS];
    for (uint64_t seed = 1; seed <= run_count; seed++) {
        for (way how = PLAIN; how < WAYS; how++) {
            play(*state, seed, how, hashes);
        }
    }
}

int main(int count, char **words)
{
    run_count = count > 1 ? strtoul(words[1], NULL, 10) : run_count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_way_of_stepping_agrees)};
    return run_on_every_engine(tests, COUNT_OF(tests));
}
