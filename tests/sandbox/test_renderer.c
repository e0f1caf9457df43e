/* Rows run upward here, as OpenGL gives them. */
#include <string.h>

#include "plumb/world.h"
#include "render/headless.h"
#include "render/renderer.h"
#include "sandbox/pixels.h"

#define SIZE 128
#define MIDDLE 64

static const plumb_vec3 red = {1, 0, 0};
static const plumb_vec3 green = {0, 1, 0};
static const plumb_vec3 white = {0.8f, 0.8f, 0.8f};
static const plumb_shape ball = {.type = PLUMB_SHAPE_SPHERE, .radius = 2};

typedef struct fixture {
    headless context;
    renderer *painter;
    render_target sampled, resolved;
    uint8_t pixels[3 * SIZE * SIZE];
} fixture;

static int start(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    plumb_error error;
    if (headless_open(&f->context, &error) ||
        renderer_create((render_quality){512, .fine = true}, &f->painter, &error) ||
        target_resize(&f->sampled, SIZE, SIZE, 4, &error) ||
        target_resize(&f->resolved, SIZE, SIZE, 0, &error)) {
        print_error("%s\n", error.message);
        return -1;
    }
    return 0;
}

static int stop(void **state)
{
    fixture *f = *state;
    target_destroy(&f->sampled);
    target_destroy(&f->resolved);
    renderer_destroy(f->painter);
    headless_close(&f->context);
    test_free(f);
    return 0;
}

/* From 10 m along +Z, where the picture is 10 m across. */
static render_view front_view(void)
{
    return (render_view){.eye = pose_of(v3(0, 0, 10), quat_identity()),
                         .field_of_view = 2 * atanf(0.5f),
                         .near = 0.1f,
                         .reach = 8,
                         .sun = v3(0.6f, 0, 0.8f),
                         .up = v3(0, 1, 0),
                         .zenith = v3(0, 1, 0)};
}

static uint32_t add_model(fixture *f, mesh *built, render_finish finish)
{
    uint32_t model = 0;
    render_style style = {.finish = finish, .casts_shadow = true};
    assert_ok(renderer_add_model(f->painter, built, style, &model, NULL));
    mesh_free(built);
    return model;
}

static uint32_t add_shape(fixture *f, plumb_shape shape, render_finish finish)
{
    mesh built = {0};
    mesh_add_shape(&built, &shape, pose_identity(), 1);
    return add_model(f, &built, finish);
}

static void place(fixture *f, uint32_t model, plumb_vec3 position, plumb_vec3 color)
{
    renderer_add_instance(f->painter, model,
                          &(render_instance){pose_of(position, quat_identity()), color, 1, 0});
}

static picture shoot(fixture *f, render_view view)
{
    assert_ok(renderer_draw(f->painter, &view, &f->sampled, NULL));
    target_copy(&f->sampled, &f->resolved);
    target_read(&f->resolved, f->pixels);
    return (picture){f->pixels, SIZE, SIZE};
}

static void a_ball_covers_the_disc_that_geometry_says(void **state)
{
    place(*state, add_shape(*state, ball, FINISH_TILES), v3_zero(), red);
    picture shot = shoot(*state, front_view());
    patch disc = find_hue(shot, red);
    float radius = SIZE * tanf(asinf(0.2f));
    assert_near(disc.area / (PL_PI * radius * radius), 1, 0.05);
    assert_near(disc.x, MIDDLE, 0.3);
    assert_near(disc.y, MIDDLE, 0.3);

    /* Anti-aliasing: along the rim, the sky's blue comes in by degrees. */
    int mixed = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        mixed += shot.pixels[3 * i + 2] > 80 && shot.pixels[3 * i + 2] < 180;
    }
    assert_at_least(mixed, 2 * radius);
}

static void instances_have_their_own_places_and_colours(void **state)
{
    uint32_t tile = add_shape(*state, (plumb_shape){PLUMB_SHAPE_BOX, .size = {1.25f, 1.25f, 0.01f}},
                              FINISH_CRATE);
    place(*state, tile, v3(2.5f, 1.25f, 0), red);
    place(*state, tile, v3(-2.5f, -2.5f, 0), green);
    picture shot = shoot(*state, front_view());
    assert_near(find_hue(shot, red).x, MIDDLE + 32, 0.3);
    assert_near(find_hue(shot, red).y, MIDDLE + 16, 0.3);
    assert_near(find_hue(shot, green).x, MIDDLE - 32, 0.3);
    assert_near(find_hue(shot, green).area, 16 * 16, 8);
    assert_int_equal(find_hue(shoot(*state, front_view()), red).area, 0);
}

static picture shoot_ball_before_wall(fixture *f, plumb_pose world)
{
    const plumb_shape wall = {PLUMB_SHAPE_BOX, .size = {20, 20, 0.1f}};
    const plumb_shape pea = {PLUMB_SHAPE_SPHERE, .radius = 0.7f};
    renderer_add_instance(f->painter, add_shape(f, wall, FINISH_TILES),
                          &(render_instance){world, white, 1, 0});
    plumb_pose ahead = pose_mul(world, pose_of(v3(0, 0, 4), quat_identity()));
    renderer_add_instance(f->painter, add_shape(f, pea, FINISH_PLAIN),
                          &(render_instance){ahead, red, 1, 0});
    render_view view = front_view();
    view.eye = pose_mul(world, view.eye);
    view.focus = world.position;
    view.sun = quat_rotate(world.rotation, view.sun);
    view.up = view.zenith = quat_rotate(world.rotation, view.up);
    return shoot(f, view);
}

static void a_shadow_falls_away_from_the_sun(void **state)
{
    picture shot = shoot_ball_before_wall(*state, pose_identity());
    int three_metres = 3 * SIZE / 10;
    float shaded = pixel_at(shot, MIDDLE - three_metres, MIDDLE + 3).x;
    assert_between(shaded / pixel_at(shot, MIDDLE + three_metres, MIDDLE + 3).x, 0.4, 0.7);
}

static void the_picture_is_the_same_any_way_up_and_far_from_the_origin(void **state)
{
    uint8_t upright[3 * SIZE * SIZE];
    memcpy(upright, shoot_ball_before_wall(*state, pose_identity()).pixels, sizeof upright);
    uint64_t seed = 1;
    for (int trial = 0; trial < 4; trial++) {
        plumb_vec3 position = random_point(&seed, 5000);
        picture shot = shoot_ball_before_wall(*state, pose_of(position, random_rotation(&seed)));
        int unlike = 0;
        for (size_t i = 0; i < sizeof upright; i++) {
            unlike += fabs((double)shot.pixels[i] - upright[i]) > 24;
        }
        assert_at_most(unlike, 0.002 * sizeof upright);
    }
}

static void the_night_side_is_readable_and_patterned(void **state)
{
    render_view view = front_view();
    view.sun = v3(0, 0, -1);
    view.space = 1;
    place(*state, add_shape(*state, ball, FINISH_TILES), v3_zero(), white);
    picture shot = shoot(*state, view);
    float darkest = INFINITY;
    float brightest = 0;
    for (int x = MIDDLE - 16; x < MIDDLE + 16; x++) {
        darkest = pl_min(darkest, pixel_at(shot, x, MIDDLE + 6).y);
        brightest = pl_max(brightest, pixel_at(shot, x, MIDDLE + 6).y);
    }
    assert_at_least(darkest, 95);
    assert_at_least(brightest - darkest, 8);
    assert_at_most(pixel_at(shot, 3, 3).x, 60);
}

static void a_ceiling_is_bright_to_one_who_stands_on_it(void **state)
{
    render_view view = front_view();
    view.sun = view.zenith = v3(0, 0, -1);
    view.up = v3(0, 0, 1);
    const plumb_shape ceiling = {PLUMB_SHAPE_BOX, .size = {20, 20, 1}};
    place(*state, add_shape(*state, ceiling, FINISH_PLAIN), v3_zero(), white);
    assert_at_least(pixel_at(shoot(*state, view), MIDDLE, MIDDLE).y, 170);
}

static void a_hollow_sphere_shows_its_inside(void **state)
{
    mesh shell = {0};
    mesh_add_hollow_sphere(&shell, 12, pose_identity(), 1);
    uint32_t model = add_model(*state, &shell, FINISH_TILES);
    render_view view = front_view();
    view.space = 1;
    place(*state, model, v3_zero(), green);
    picture shot = shoot(*state, view);
    for (int i = 0; i < SIZE * SIZE; i++) {
        assert_at_least(shot.pixels[3 * i + 1], 100);
    }

    view.eye.position.z = 20;
    place(*state, model, v3_zero(), green);
    place(*state, add_shape(*state, ball, FINISH_PLAIN), v3_zero(), red);
    assert_at_least(find_hue(shoot(*state, view), red).area, 400);
}

static void place_rope(fixture *f, plumb_vec3 from, plumb_vec3 to, render_rope look)
{
    static plumb_tube_vertex vertices[64];
    static uint32_t indices[256];
    plumb_world_def world_def;
    plumb_world *world = NULL;
    assert_ok(plumb_world_def_init(&world_def, sizeof world_def));
    assert_ok(plumb_world_create(&world_def, &world, NULL));
    /* A smooth mesh, so that whatever shows on it is the shader's. */
    plumb_tube_def def = {sizeof def, .sides = 24, .subdivisions = 1, .twist = look.strands / 100};
    plumb_tube tube = {sizeof tube, .radius = look.radius, .point_count = 2,
                       .points = (plumb_vec3[]){from, to}, .def = &def};
    plumb_tube_mesh built = {sizeof built,       COUNT_OF(vertices),
                             COUNT_OF(indices),  .vertices = vertices,
                             .indices = indices, .ranges = &(plumb_tube_range){0}};
    assert_ok(plumb_tubes_build(world, &tube, 1, &built));
    renderer_set_ropes(f->painter, &built, &look, 1);
    plumb_world_destroy(world);
}

/* How often the green falls well below its last peak and recovers, along the middle row. */
static int count_dips(picture shot, float depth)
{
    int dips = 0;
    float peak = 0;
    float trough = INFINITY;
    for (int x = 0; x < SIZE; x++) {
        float here = pixel_at(shot, x, MIDDLE).y;
        trough = here < peak - depth ? pl_min(trough, here) : trough;
        if (here > trough + depth) {
            dips++;
            peak = 0;
            trough = INFINITY;
        }
        peak = pl_max(peak, here);
    }
    return dips;
}

static void a_rope_shows_its_strands_and_its_fibres(void **state)
{
    /* The picture takes in 0.7 of a tile of 18 yarns, and then 0.9 of a turn of 10 strands. */
    render_rope look = {green, .radius = 2, .strands = 0};
    place_rope(*state, v3(-8, 0, -1), v3(8, 0, -1), look);
    assert_between(count_dips(shoot(*state, front_view()), 10), 11, 14);
    look.strands = 10;
    place_rope(*state, v3(-8, 0, -1), v3(8, 0, -1), look);
    assert_between(count_dips(shoot(*state, front_view()), 35), 7, 10);
}

static void a_stroke_has_its_width_at_any_depth_and_is_dim_when_hidden(void **state)
{
    fixture *f = *state;
    /* The first starts behind the eye. */
    renderer_add_stroke(f->painter, &(render_stroke){v3(0, -1, 20), v3(0, -1, -90), green, 6});
    renderer_add_stroke(f->painter,
                        &(render_stroke){v3(2.5f, 2.5f, 0), v3(2.5f, 2.5f, 0), red, 12});
    picture shot = shoot(f, front_view());
    assert_near(find_hue(shot, green).area, 6 * (MIDDLE + 1), 20);
    assert_near(find_hue(shot, green).x, MIDDLE, 0.1);
    assert_near(find_hue(shot, red).area, PL_PI * 36, 15);
    assert_near(find_hue(shot, red).y, MIDDLE + 32, 0.3);

    place(f, add_shape(f, ball, FINISH_PLAIN), v3_zero(), red);
    renderer_add_stroke(f->painter, &(render_stroke){v3(-9, 0, -4), v3(9, 0, -4), green, 6});
    shot = shoot(f, front_view());
    assert_near(pixel_at(shot, 10, MIDDLE).y, 255, 1);
    assert_between(pixel_at(shot, MIDDLE, MIDDLE).y, 60, 130);
}

static void a_corner_is_darker_than_an_open_wall(void **state)
{
    render_view view = front_view();
    view.sun = v3(0, 0, -1);
    place(*state,
          add_shape(*state, (plumb_shape){PLUMB_SHAPE_BOX, .size = {20, 20, 0.1f}}, FINISH_PLAIN),
          v3_zero(), white);
    place(*state,
          add_shape(*state, (plumb_shape){PLUMB_SHAPE_BOX, .size = {2, 20, 4}}, FINISH_PLAIN),
          v3(1.02f, 0, 0), white);
    picture shot = shoot(*state, view);
    float open = pixel_at(shot, MIDDLE - 30, MIDDLE).y;
    assert_near(pixel_at(shot, MIDDLE - 18, MIDDLE).y / open, 1, 0.02);
    assert_at_most(pixel_at(shot, MIDDLE - 1, MIDDLE).y / open, 0.97);
}

static void a_rope_has_its_width_and_a_thread_never_breaks_up(void **state)
{
    fixture *f = *state;
    place_rope(f, v3(-8, 2, 0), v3(8, 2, 0), (render_rope){green, .radius = 0.5f});
    picture shot = shoot(f, front_view());
    assert_between(find_hue(shot, green).area / (SIZE * SIZE / 10.0), 0.8, 1.05);
    place_rope(f, v3(-8, -1, 0), v3(8, -4, 0), (render_rope){red, .radius = 0.001f});
    shot = shoot(f, front_view());
    for (int x = 0; x < SIZE; x++) {
        float least_blue = INFINITY;
        for (int y = 16; y < MIDDLE; y++) {
            least_blue = pl_min(least_blue, pixel_at(shot, x, y).z);
        }
        assert_at_most(least_blue, 130);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_covers_the_disc_that_geometry_says),
        cmocka_unit_test(instances_have_their_own_places_and_colours),
        cmocka_unit_test(a_shadow_falls_away_from_the_sun),
        cmocka_unit_test(the_picture_is_the_same_any_way_up_and_far_from_the_origin),
        cmocka_unit_test(the_night_side_is_readable_and_patterned),
        cmocka_unit_test(a_ceiling_is_bright_to_one_who_stands_on_it),
        cmocka_unit_test(a_hollow_sphere_shows_its_inside),
        cmocka_unit_test(a_rope_shows_its_strands_and_its_fibres),
        cmocka_unit_test(a_stroke_has_its_width_at_any_depth_and_is_dim_when_hidden),
        cmocka_unit_test(a_corner_is_darker_than_an_open_wall),
        cmocka_unit_test(a_rope_has_its_width_and_a_thread_never_breaks_up)};
    return cmocka_run_group_tests(tests, start, stop);
}
