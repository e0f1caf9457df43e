/* The showcase, played by a restless player for as many seconds as the argument says. Its memory
 * must level off, and its numbers stay finite. `./dev test hour` is the long form. */
#include <malloc.h>
#include <stdlib.h>

#include "plumb/plumb.h"
#include "plumb/scene.h"
#include "support/test.h"

static double seconds = 8;

typedef struct usage {
    double world, heap; /* bytes: from the world's allocator, and of the whole program */
} usage;

static usage usage_of(const plumb_scene *scene)
{
    plumb_world_info info = {.size = sizeof info};
    assert_ok(plumb_world_read_info(plumb_scene_world(scene), &info));
    struct mallinfo2 heap = mallinfo2();
    return (usage){(double)info.bytes, (double)(heap.uordblks + heap.hblkhd)};
}

static void assert_all_finite(const plumb_scene *scene)
{
    static plumb_vec3 points[PLUMB_MAX_ROPE_POINTS];
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    const plumb_world *world = plumb_scene_world(scene);
    const plumb_host *host = plumb_scene_host(scene);
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        uint32_t count = 0;
        assert_ok(plumb_rope_read_points(world, contents->ropes[i].id, 1, points, COUNT_OF(points),
                                         &count));
        for (uint32_t k = 0; k < count; k++) {
            assert_true(v3_is_finite(points[k]));
        }
    }
    for (uint32_t i = 0; i < contents->body_count + contents->character_count; i++) {
        plumb_body_id id = i < contents->body_count
                               ? contents->bodies[i].id
                               : contents->characters[i - contents->body_count].body;
        plumb_body_state body;
        host->read_states(host->context, &id, 1, &body);
        assert_true(v3_is_finite(v3_add(body.pose.position, v3_add(body.velocity, body.spin))));
    }
    for (uint32_t i = 0; i < contents->camera_count; i++) {
        plumb_camera_info camera = {.size = sizeof camera};
        assert_ok(plumb_camera_read_info(world, contents->cameras[i].id, &camera));
        assert_true(v3_is_finite(v3_add(camera.pose.position, camera.forward)));
    }
}

static void play_a_second(plumb_scene *scene, uint64_t *seed)
{
    plumb_vec3 stick = random_point(seed, 1);
    assert_ok(plumb_scene_set_move(scene, 0, stick.x, stick.y));
    assert_ok(plumb_scene_set_jump(scene, 0, stick.z > 0.5f));
    double rate = plumb_scene_read(scene)->rate;
    for (int step = 0; step < (int)rate; step++) {
        assert_ok(plumb_scene_step(scene, NULL));
        assert_ok(plumb_scene_update_cameras(scene, (float)(1 / rate), 1, NULL));
    }
    assert_all_finite(scene);
}

/* Arrays keep the room of the busiest step so far, and a later step may be busier still. A leak
 * would go on at the rate of the first half, and that is what this rules out. */
static void memory_levels_off_and_numbers_stay_finite(void **state)
{
    (void)state;
    plumb_scene *scene = NULL;
    assert_ok(plumb_scene_load(SHOWCASE, NULL, &scene, NULL));
    uint64_t seed = 1;
    usage quarters[4];
    for (int quarter = 0; quarter < 4; quarter++) {
        for (int second = 0; second < (int)(seconds / 4); second++) {
            play_a_second(scene, &seed);
        }
        quarters[quarter] = usage_of(scene);
        print_message("after %4.0f s: %.0f bytes in the world, %.0f in the heap\n",
                      seconds * (quarter + 1) / 4, quarters[quarter].world, quarters[quarter].heap);
    }
    double allowance = seconds >= 600 ? 1.1 : 2;
    assert_at_most(quarters[3].world, allowance * quarters[1].world);
    assert_at_most(quarters[3].heap - quarters[1].heap,
                   (allowance - 1) * quarters[1].world + 65536);
    plumb_scene_destroy(scene);
}

int main(int count, char **arguments)
{
    seconds = count > 1 ? strtod(arguments[1], NULL) : seconds;
    const struct CMUnitTest tests[] = {cmocka_unit_test(memory_levels_off_and_numbers_stay_finite)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
