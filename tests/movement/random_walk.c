/* A seeded random walk, which must never pass through a surface, snag or be trapped.
 *
 *     test_movement_random_walk           over generated meshes, briefly
 *     test_movement_random_walk MESH...   over each OBJ, glTF or GLB file, whose up is +Y, at
 * length */
#include <stdio.h>
#include <string.h>

#include "movement/stage.h"
#ifdef WITH_SCENES
#include "plumb/scene.h"
#endif

typedef struct walk {
    stage *s;
    uint64_t seed;
    plumb_bounds level; /* in the stage's frame */
    plumb_character_def def;
    plumb_shape shape;
    float metres, deepest;
    uint32_t escapes;
} walk;

static const char *mesh_file;

static uint32_t overlap(const walk *w, plumb_vec3 center, float margin, plumb_hit *out_hits,
                        uint32_t capacity)
{
    const stage *s = w->s;
    plumb_pose pose = pose_of(point_in(s, center), s->frame.rotation);
    plumb_query_filter level = {PLUMB_ALL_LAYERS, s->hero_body};
    return s->host->overlap(s->host->context, &w->shape, &pose, margin, &level, out_hits, capacity);
}

static bool crosses_a_surface(const stage *s, plumb_vec3 from, plumb_vec3 to, plumb_hit *out_hit)
{
    plumb_vec3 origin = point_in(s, from);
    plumb_vec3 motion = vector_in(s, v3_sub(to, from));
    plumb_query_filter level = {PLUMB_ALL_LAYERS, s->hero_body};
    return s->host->cast_ray(s->host->context, &origin, &motion, &level, out_hit);
}

/* Drops it from just above some surface, indoors or out. */
static void respawn(walk *w)
{
    for (int attempt = 0; attempt < 10000; attempt++) {
        float x = random_between(&w->seed, w->level.min.x, w->level.max.x);
        float z = random_between(&w->seed, w->level.min.z, w->level.max.z);
        float y = random_between(&w->seed, w->level.min.y, w->level.max.y + 2);
        plumb_hit hit;
        if (!crosses_a_surface(w->s, v3(x, y, z), v3(x, w->level.min.y - 1, z), &hit)) {
            continue;
        }
        plumb_vec3 center = v3_add(point_out(w->s, hit.position), v3(0, 1.5f, 0));
        if (overlap(w, center, 0.05f, &hit, 1) == 0) {
            teleport(w->s, w->s->hero_body, center);
            set_velocity(w->s, w->s->hero_body, v3_zero());
            return;
        }
    }
    fail_msg("the level has no room for the character");
}

static void fail_at(const walk *w, const char *what)
{
    plumb_character_info now = hero(w->s);
    fail_msg("it %s at [%.3f, %.3f, %.3f], with radius %g at %g steps a second", what,
             now.position.x, now.position.y, now.position.z, w->def.radius, 1 / w->s->dt);
}

/* Takes a step. Returns whether a wall or a ceiling is in its way, or it is off the ground. */
static bool checked_step(walk *w)
{
    plumb_vec3 before = hero(w->s).position;
    step(w->s);
    plumb_character_info now = hero(w->s);
    plumb_hit hits[32];
    if (!v3_is_finite(now.position) || crosses_a_surface(w->s, before, now.position, hits)) {
        fail_at(w, "passed through a surface");
    }
    w->metres += now.grounded ? v3_distance(before, now.position) : 0;
    bool hindered = !now.grounded || now.on_steep;
    for (uint32_t i = overlap(w, now.position, 0.05f, hits, COUNT_OF(hits)); i-- > 0;) {
        w->deepest = pl_max(w->deepest, -hits[i].distance / w->def.radius);
        hindered |= vector_out(w->s, hits[i].normal).y < 0;
    }
    if (w->deepest > 0.5f) {
        fail_at(w, "sank by half its radius");
    }
    return hindered;
}

/* It has been getting nowhere. Walking or jumping some way or other must free it. */
static void escape(walk *w)
{
    plumb_vec3 start = hero(w->s).position;
    w->escapes++;
    for (int attempt = 0; attempt < 32; attempt++) {
        hold_stick(w->s, sinf(2.4f * (float)attempt), cosf(2.4f * (float)attempt));
        if (attempt >= 8) {
            press_jump(w->s);
        }
        for (long left = lroundf(0.7f / w->s->dt); left > 0; left--) {
            checked_step(w);
            if (v3_distance(start, hero(w->s).position) > 1) {
                return;
            }
        }
    }
    fail_at(w, "is trapped");
}

static void walk_a_leg(walk *w)
{
    float angle = random_between(&w->seed, 0, 2 * PL_PI);
    float push = random_between(&w->seed, 0.2f, 1);
    hold_stick(w->s, push * sinf(angle), push * cosf(angle));
    if (random_below(&w->seed, 4) == 0) {
        press_jump(w->s);
    }
    plumb_vec3 start = hero(w->s).position;
    float stalled = 0;
    for (long left = lroundf(random_between(&w->seed, 0.5f, 2) / w->s->dt); left > 0; left--) {
        plumb_vec3 before = hero(w->s).position;
        bool hindered = checked_step(w);
        bool slow = v3_distance(before, hero(w->s).position) < 0.3f * w->s->dt;
        stalled = slow && !hindered ? stalled + w->s->dt : 0;
        if (stalled > 0.25f) {
            fail_at(w, "snagged on open ground");
        }
    }
    if (hero(w->s).position.y < w->level.min.y - 2) {
        respawn(w); /* it went over the level's rim */
    } else if (v3_distance(start, hero(w->s).position) < 0.2f) {
        escape(w);
    }
}

/* A ball, a person and a slim, low-rate sprinter each walk so many legs. */
static void wander(stage *s, plumb_bounds (*build)(stage *s), int legs)
{
    const struct {
        float radius, height, max_speed, acceleration, rate;
    } walkers[] = {{0.5f, 0, 10, 10, 60}, {0.35f, 1.8f, 5, 30, 90}, {0.25f, 1.2f, 12, 40, 30}};
    walk w = {.s = s, .seed = 7};
    for (size_t i = 0; i < COUNT_OF(walkers); i++) {
        restart(s, walkers[i].rate);
        w.level = build(s);
        w.def = hero_defaults();
        w.def.radius = walkers[i].radius;
        w.def.height = walkers[i].height;
        w.def.max_speed = walkers[i].max_speed;
        w.def.acceleration = walkers[i].acceleration;
        assert_ok(plumb_character_shape(&w.def, &w.shape, NULL));
        add_hero(s, w.def, w.level.max);
        for (int leg = 0; leg < legs; leg++) {
            if (leg % 12 == 0) {
                respawn(&w);
            }
            walk_a_leg(&w);
        }
    }
    print_message(
        "%.0f m on foot, %u escapes from corners; it sank by at most %.0f%% of its radius\n",
        w.metres, w.escapes, 100 * w.deepest);
    assert_at_least(w.metres, legs);
}

static float hills(void *seed, float x, float z)
{
    return 1.5f * sinf(0.3f * x) * cosf(0.23f * z) + random_between(seed, -0.15f, 0.15f);
}

/* Plateaus whose sides are kerbs, banks and cliffs. */
static float terraces(void *seed, float x, float z)
{
    (void)seed;
    float level = floorf(3 * sinf(0.35f * x + 1) * sinf(0.27f * z) + 0.1f * x);
    return 0.22f * level + (level > 2 ? 1.5f : 0);
}

static float crags(void *seed, float x, float z)
{
    return 0.01f * (x * x + z * z) + random_between(seed, -0.6f, 0.6f);
}

static plumb_bounds build_hills(stage *s)
{
    add_terrain(s, 60, 1, hills, &(uint64_t){1});
    return bounds_of(v3(-20, -2, -20), v3(20, 2, 20));
}

static plumb_bounds build_terraces(stage *s)
{
    add_terrain(s, 100, 0.35f, terraces, NULL);
    return bounds_of(v3(-12, -2, -12), v3(12, 3, 12));
}

static plumb_bounds build_crags(stage *s)
{
    add_terrain(s, 30, 1.5f, crags, &(uint64_t){2});
    return bounds_of(v3(-15, -1, -15), v3(15, 11, 15));
}

static plumb_bounds build_rubble(stage *s)
{
    uint64_t seed = 3;
    add_terrain(s, 8, 6, NULL, NULL);
    for (int i = 0; i < 150; i++) {
        plumb_vec3 size = v3_add(v3_all(1.55f), random_point(&seed, 1.5f));
        plumb_vec3 at = random_point(&seed, 20);
        plumb_vec3 turn = random_point(&seed, i % 2 ? 2.0f : 0.1f);
        at.y *= 0.05f;
        add_solid(s, (solid){.shape = box(size.x, size.y, size.z), .at = at, .turn = turn});
    }
    return bounds_of(v3(-18, 0, -18), v3(18, 4, 18));
}

static void wanders_over_hills(void **state) { wander(*state, build_hills, 24); }
static void wanders_over_terraces(void **state) { wander(*state, build_terraces, 24); }
static void wanders_over_crags(void **state) { wander(*state, build_crags, 24); }
static void wanders_through_rubble(void **state) { wander(*state, build_rubble, 24); }

static plumb_bounds build_from_file(stage *s)
{
    plumb_bounds bounds = bounds_empty();
#ifdef WITH_SCENES
    /* In a single-quoted YAML string only the quote is special, and it is written twice. */
    char text[4096] = "plumb: 1\nbodies: [{shape: {type: mesh, file: '";
    size_t length = strlen(text);
    for (const char *c = mesh_file; *c && length < sizeof text - 8; c++) {
        for (int copies = *c == '\'' ? 2 : 1; copies > 0; copies--) {
            text[length++] = *c;
        }
    }
    length += (size_t)snprintf(text + length, sizeof text - length, "'}}]");
    plumb_scene *scene = NULL;
    plumb_scene_error error;
    if (plumb_scene_load_text("walk.yaml", text, length, NULL, &scene, &error) != PLUMB_OK) {
        fail_msg("%s", error.message);
    }
    const plumb_scene_body *body = plumb_scene_read(scene)->bodies;
    add_solid(s, (solid){.parts = body->parts, .part_count = body->part_count});
    for (const plumb_part *part = body->parts; part < body->parts + body->part_count; part++) {
        for (uint32_t i = 0; i < part->point_count; i++) {
            bounds = bounds_include(bounds, pose_apply(part->pose, part->points[i]));
        }
    }
    plumb_scene_destroy(scene);
#else
    (void)s;
    fail_msg("reading %s needs the scene library: build with PLUMB_APPS", mesh_file);
#endif
    return bounds;
}

static void wanders_over_the_file(void **state) { wander(*state, build_from_file, 240); }

int main(int argc, char **argv)
{
    const struct CMUnitTest generated[] = {
        STAGE_TEST(wanders_over_hills),
        STAGE_TEST(wanders_over_terraces),
        STAGE_TEST(wanders_over_crags),
        STAGE_TEST(wanders_through_rubble),
    };
    const struct CMUnitTest given[] = {STAGE_TEST(wanders_over_the_file)};
    int status = argc > 1 ? 0 : run_on_every_stage(generated, COUNT_OF(generated));
    for (int i = 1; i < argc; i++) {
        mesh_file = argv[i];
        print_message("%s\n", mesh_file);
        status |= run_on_every_stage(given, COUNT_OF(given));
    }
    return status;
}
