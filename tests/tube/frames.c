/* From one frame to the next: nothing flips, spins or swims. */
#include "tube/meshing.h"

enum { POINTS = 61 };

/* A tube that is meshed again and again. Its marks are 5 cm apart. */
typedef struct film {
    plumb_world *world;
    plumb_tube_def def;
    plumb_vec3 points[POINTS];
    float marks[POINTS];
    uint32_t count;
    plumb_tube_memory memory;
    plumb_tube_mesh before, now;
} film;

static film start_film(void **state)
{
    film made = {.world = ((rig *)*state)->world, .def = default_tube(), .count = POINTS};
    for (uint32_t i = 0; i < POINTS; i++) {
        made.marks[i] = 0.05f * (float)i;
    }
    return made;
}

static void shoot(film *reel)
{
    plumb_tube tube = tube_of(reel->points, reel->count, &reel->def);
    tube.marks = reel->marks;
    tube.memory = &reel->memory;
    free_mesh(&reel->before);
    reel->before = reel->now;
    reel->now = build_mesh(reel->world, &tube, 1);
}

static void end_film(film *reel)
{
    free_mesh(&reel->before);
    free_mesh(&reel->now);
}

static plumb_vec3 spoke_of(const plumb_tube_mesh *mesh, const plumb_tube_def *def, uint32_t point)
{
    const plumb_tube_vertex *ring = ring_of(mesh, def, point * def->subdivisions);
    return v3_unit_or(v3_sub(ring->position, center_of(ring, def)), v3_zero());
}

/* The most, in radians, that the rings at these points turned since the frame before. */
static float turn_of(const film *reel, uint32_t first, uint32_t end)
{
    float most = 0;
    for (uint32_t i = first; reel->before.vertices && i < end; i++) {
        most = pl_max(most, v3_distance(spoke_of(&reel->before, &reel->def, i),
                                        spoke_of(&reel->now, &reel->def, i)));
    }
    return most;
}

static void a_tube_that_tumbles_through_every_direction_never_flips(void **state)
{
    film reel = start_film(state);
    uint64_t seed = 2;
    plumb_vec3 link = v3(0.05f, 0, 0);
    plumb_vec3 axis = v3_zero();
    for (int frame = 0; frame < 600; frame++) {
        axis = frame % 100 == 0 ? random_direction(&seed) : axis;
        link = quat_rotate(quat_about(axis, 0.06f), link);
        lay_straight(reel.points, POINTS, v3_zero(), link);
        shoot(&reel);
        assert_at_most(turn_of(&reel, 0, POINTS), 0.061);
    }
    end_film(&reel);
}

static void a_still_tube_stays_still(void **state)
{
    film reel = start_film(state);
    uint64_t seed = 4;
    /* Unrelated shapes leave it as twisted as it can be. */
    for (int frame = 0; frame < 5; frame++) {
        lay_wandering(reel.points, POINTS, 1, &seed);
        shoot(&reel);
    }
    for (int frame = 0; frame < 50; frame++) {
        shoot(&reel);
        assert_at_most(turn_of(&reel, 0, POINTS), 1e-4);
    }
    end_film(&reel);
}

/* Links run along X, but for some in the middle that lean out and wind `coil` turns about it. */
static void lay_coil(film *reel, float lean, float coil)
{
    for (uint32_t i = POINTS - 1; i-- > 0;) {
        float share = pl_clamp(((float)i - 10) / 25, 0, 1);
        float tilt = lean * pl_sin(PL_PI * share);
        float angle = 2 * PL_PI * coil * share;
        plumb_vec3 link =
            v3(pl_cos(tilt), pl_sin(tilt) * pl_cos(angle), pl_sin(tilt) * pl_sin(angle));
        reel->points[i] = v3_add_scaled(reel->points[i + 1], link, -0.05f);
    }
}

/* Frames that were only carried along the tube would spin the far end by two radians here. */
static void writhing_in_the_middle_leaves_both_ends_alone(void **state)
{
    film reel = start_film(state);
    for (int frame = 0; frame <= 100; frame++) {
        lay_coil(&reel, 1.2f, 0.01f * (float)frame);
        shoot(&reel);
        assert_at_most(turn_of(&reel, 0, 6), 1e-4);
        assert_at_most(turn_of(&reel, 42, POINTS), 1e-4);
    }
    end_film(&reel);
}

static void twist_does_not_pile_up(void **state)
{
    film reel = start_film(state);
    reel.def.twist = 0;
    for (int frame = 0; frame < 400; frame++) {
        /* The second half swings round a cone, which rolls it a little more each time. */
        float angle = 0.2f * (float)frame;
        lay_straight(reel.points, 31, v3(-1.5f, 0, 0), v3(0.05f, 0, 0));
        lay_straight(reel.points + 30, 31, v3_zero(),
                     v3(0.03f, 0.04f * pl_cos(angle), 0.04f * pl_sin(angle)));
        shoot(&reel);
        for (uint32_t i = 1; i < POINTS; i++) {
            plumb_vec3 spoke = spoke_of(&reel.now, &reel.def, i);
            assert_at_most(v3_distance(spoke, spoke_of(&reel.now, &reel.def, i - 1)),
                           i == 30 || i == 31 ? 0.7 : 0.32);
        }
    }
    end_film(&reel);
}

static void a_fold_that_passes_through_itself_leaves_the_ends_alone(void **state)
{
    film reel = start_film(state);
    for (int frame = -20; frame <= 20; frame++) {
        lay_straight(reel.points, 31, v3(-1.5f, 0, 0), v3(0.05f, 0, 0));
        lay_straight(reel.points + 30, 31, v3_zero(), v3(-0.05f, 5e-4f * (float)frame, 1e-4f));
        shoot(&reel);
        assert_at_most(turn_of(&reel, 0, 15), 0.011);
        assert_at_most(turn_of(&reel, 46, POINTS), 0.011);
    }
    end_film(&reel);
}

static void the_pattern_travels_with_the_material(void **state)
{
    film reel = start_film(state);
    plumb_vec3 first_spoke = v3_zero();
    float first_v = 0;
    for (uint32_t frame = 0; frame < 200; frame++) {
        /* It comes out of a mouth at the origin, 1 cm a frame, and gains a point every five. */
        float out = 1 + 0.01f * (float)frame;
        reel.count = 21 + (frame + 2) / 5;
        for (uint32_t i = 0; i < reel.count; i++) {
            reel.marks[i] = i == 0 ? -out : -0.05f * (float)(reel.count - 1 - i);
            reel.points[i] = v3_scale(v3(0.6f, 0, 0.8f), reel.marks[i] + out);
        }
        shoot(&reel);
        uint32_t watched = reel.count - 10;
        plumb_vec3 spoke = spoke_of(&reel.now, &reel.def, watched);
        float v = ring_of(&reel.now, &reel.def, 3 * watched)->v;
        first_spoke = frame == 0 ? spoke : first_spoke;
        first_v = frame == 0 ? v : first_v;
        assert_vec3_near(spoke, first_spoke, 1e-3);
        assert_near(v, first_v, 1e-5);
    }
    end_film(&reel);
}

static void a_point_that_slides_along_the_line_moves_nothing_else(void **state)
{
    film reel = start_film(state);
    uint64_t seed = 9;
    plumb_vec3 nodes[POINTS - 1];
    lay_wandering(nodes, COUNT_OF(nodes), 0.3f, &seed);
    for (uint32_t frame = 0; frame <= 100; frame++) {
        uint32_t link = 20 + frame / 10;
        float share = (float)(frame % 10) / 10;
        for (uint32_t i = 0; i < POINTS; i++) {
            reel.points[i] = nodes[i - (i > link)];
            reel.marks[i] = 0.05f * (float)(i - (i > link));
        }
        reel.points[link + 1] = v3_lerp(nodes[link], nodes[link + 1], share);
        reel.marks[link + 1] += 0.05f * share;
        shoot(&reel);
        assert_at_most(turn_of(&reel, 0, link - 1), 0.005);
        assert_at_most(turn_of(&reel, link + 3, POINTS), 0.005);
    }
    end_film(&reel);
}

static void both_pieces_of_a_cut_rope_keep_their_pattern(void **state)
{
    rig *r = *state;
    plumb_rope_def rope = default_rope();
    plumb_tube_def def = default_tube();
    plumb_tube_memory memories[2] = {{0}};
    plumb_tube tubes[2] = {{.size = sizeof(plumb_tube), .blend = 1, .memory = memories}};
    tubes[0].rope = rig_add_line(r, &rope, v3_zero(), v3(2, 0, 1));
    plumb_tube_mesh whole = {0};
    for (int step = 0; step < 40; step++) {
        rig_set_wind(r, v3(0, 0, 5));
        rig_step(r);
        free_mesh(&whole);
        whole = build_mesh(r->world, tubes, 1);
    }
    tubes[1] = tubes[0];
    tubes[1].memory = &memories[1];
    memories[1] = memories[0];
    assert_ok(plumb_rope_cut(r->world, tubes[0].rope, 1.03f, &tubes[1].rope));
    plumb_tube_mesh pieces = build_mesh(r->world, tubes, 2);

    /* The first and the last ten links. */
    uint32_t size = 30 * (def.sides + 1);
    uint32_t tail = size + 2 * (def.sides + 1);
    for (uint32_t i = 0; i < size; i++) {
        assert_vec3_near(pieces.vertices[i].position, whole.vertices[i].position, 1e-4);
        const plumb_tube_vertex *was = &whole.vertices[whole.vertex_count - tail + i];
        const plumb_tube_vertex *is = &pieces.vertices[pieces.vertex_count - tail + i];
        assert_vec3_near(is->position, was->position, 1e-4);
        assert_near(is->v, was->v, 1e-3);
    }
    free_mesh(&pieces);
    free_mesh(&whole);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_tube_that_tumbles_through_every_direction_never_flips),
        RIG_TEST(a_still_tube_stays_still),
        RIG_TEST(writhing_in_the_middle_leaves_both_ends_alone),
        RIG_TEST(twist_does_not_pile_up),
        RIG_TEST(a_fold_that_passes_through_itself_leaves_the_ends_alone),
        RIG_TEST(the_pattern_travels_with_the_material),
        RIG_TEST(a_point_that_slides_along_the_line_moves_nothing_else),
        RIG_TEST(both_pieces_of_a_cut_rope_keep_their_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
