/* Fields together: priorities, changes, queries, and what must make no difference. */
#include "core/fields.h"

enum { FIELD_TYPES = PLUMB_FIELD_CALLBACK + 1, POINTS = 203 };

static plumb_vec3 gravity_at(const plumb_world *world, plumb_vec3 point)
{
    assert_ok(plumb_gravity_at(world, &point, &point, NULL));
    return point;
}

static plumb_field_def uniform(plumb_vec3 gravity, int32_t priority)
{
    plumb_field_def def = field_of(PLUMB_FIELD_UNIFORM);
    def.direction = gravity;
    def.strength = v3_length(gravity);
    def.priority = priority;
    return def;
}

/* Pulls along -Y, fading from the floor to nothing at `height`. */
static plumb_field_def fading_floor(float strength, float height, int32_t priority)
{
    plumb_field_def def = field_of(PLUMB_FIELD_PLANE);
    def.strength = strength;
    def.outer = 0;
    def.outer_falloff = height;
    def.priority = priority;
    return def;
}

static plumb_world *world_of(const plumb_field_def *defs, size_t count)
{
    plumb_world *world = world_on_path(PLUMB_SIMD_AUTO);
    for (size_t i = 0; i < count; i++) {
        add_field(world, &defs[i]);
    }
    return world;
}

static void equal_priorities_add_and_the_highest_hides_the_rest(void **state)
{
    (void)state;
    plumb_field_def defs[] = {uniform(v3(1, 0, 0), -3), uniform(v3(0, 0, 7), INT32_MIN),
                              uniform(v3(0, 2, 0), -3), uniform(v3(0, 0, 1), INT32_MAX),
                              uniform(v3(5, 5, 5), 9)};
    defs[3].volume = (plumb_shape){.type = PLUMB_SHAPE_SPHERE, .radius = 2};
    defs[3].strength = 0;
    defs[4].enabled = 0;
    plumb_world *world = world_of(defs, COUNT_OF(defs));
    assert_vec3_near(gravity_at(world, v3(3, 0, 0)), v3(1, 2, 0), 1e-6);
    assert_vec3_near(gravity_at(world, v3(2, 0, 0)), v3_zero(), 0);
    plumb_world_destroy(world);
}

static void a_faded_priority_lets_those_below_through_in_proportion(void **state)
{
    (void)state;
    plumb_field_def defs[] = {fading_floor(4, 2, 2), uniform(v3(16, 0, 0), 0),
                              fading_floor(64, 8, 1), fading_floor(8, 4, 2)};
    plumb_world *world = world_of(defs, COUNT_OF(defs));
    assert_vec3_near(gravity_at(world, v3(0, 0, 0)), v3(0, -12, 0), 1e-5);
    /* The top two are at 1/2 and 3/4, so 1/4 gets through; the next is at 7/8. */
    assert_vec3_near(gravity_at(world, v3(0, 1, 0)), v3(0.5f, -2 - 6 - 14, 0), 1e-5);
    assert_vec3_near(gravity_at(world, v3(0, 6, 0)), v3(12, -16, 0), 1e-5);
    assert_vec3_near(gravity_at(world, v3(0, 9, 0)), v3(16, 0, 0), 1e-5);
    plumb_world_destroy(world);
}

static void an_inverse_square_is_not_a_fade(void **state)
{
    (void)state;
    plumb_field_def defs[] = {field_of(PLUMB_FIELD_SPHERE), uniform(v3(5, 0, 0), -1)};
    defs[0].inverse_square = 1;
    plumb_world *world = world_of(defs, COUNT_OF(defs));
    assert_vec3_near(gravity_at(world, v3(0, 10, 0)), v3(0, -0.0981f, 0), 1e-6);
    plumb_world_destroy(world);
}

static void fields_are_changed_and_removed_at_once(void **state)
{
    (void)state;
    plumb_world *world = world_of(NULL, 0);
    assert_vec3_near(gravity_at(world, v3_zero()), v3_zero(), 0);
    plumb_field_def def = uniform(v3(0, -2, 0), 0);
    plumb_field_id field = add_field(world, &def);
    def.rotation = quat_of(v3(0, 0, 5), 5);
    assert_ok(plumb_field_set_def(world, field, &def));
    assert_vec3_near(gravity_at(world, v3_zero()), v3(2, 0, 0), 1e-6);
    def.type = PLUMB_FIELD_SPHERE;
    def.position = v3(0, 0, 9);
    assert_ok(plumb_field_set_def(world, field, &def));
    assert_vec3_near(gravity_at(world, v3_zero()), v3(0, 0, 2), 1e-6);
    def.enabled = 0;
    assert_ok(plumb_field_set_def(world, field, &def));
    assert_vec3_near(gravity_at(world, v3_zero()), v3_zero(), 0);
    def.enabled = 1;
    assert_ok(plumb_field_set_def(world, field, &def));
    assert_ok(plumb_field_destroy(world, field));
    assert_vec3_near(gravity_at(world, v3_zero()), v3_zero(), 0);
    plumb_world_destroy(world);
}

/* A world that was edited at random, against one that is made afresh from the defs that are left.
 */
static void a_history_of_edits_leaves_no_trace(void **state)
{
    (void)state;
    enum { SLOTS = 12 };
    uint64_t seed = 2;
    plumb_world *edited = world_of(NULL, 0);
    plumb_field_id fields[SLOTS] = {0};
    plumb_field_def defs[SLOTS];
    for (int i = 0; i < SLOTS; i++) {
        defs[i] = field_of(PLUMB_FIELD_UNIFORM);
        defs[i].enabled = 0;
    }
    for (int edit = 0; edit < 600; edit++) {
        uint32_t i = random_below(&seed, SLOTS);
        bool is_plain = edit / 100 % 2;
        defs[i] = random_field(&seed, is_plain ? 0 : random_below(&seed, FIELD_TYPES));
        defs[i].volume.type = is_plain ? PLUMB_SHAPE_NONE : defs[i].volume.type;
        defs[i].enabled = random_below(&seed, 4) > 0;
        if (!fields[i].bits) {
            fields[i] = add_field(edited, &defs[i]);
        } else if (random_below(&seed, 3) > 0) {
            assert_ok(plumb_field_set_def(edited, fields[i], &defs[i]));
        } else {
            assert_ok(plumb_field_destroy(edited, fields[i]));
            fields[i].bits = defs[i].enabled = 0;
        }
        plumb_world *fresh = world_of(defs, SLOTS);
        plumb_vec3 point = random_point(&seed, 4);
        assert_vec3_near(gravity_at(edited, point), gravity_at(fresh, point), 1e-4);
        plumb_world_destroy(fresh);
    }
    plumb_world_destroy(edited);
}

static void a_lines_points_are_copied(void **state)
{
    (void)state;
    plumb_vec3 points[] = {{0, 0, 0}, {4, 0, 0}, {4, 0, 4}};
    plumb_field_def def = field_of(PLUMB_FIELD_LINE);
    def.points = points;
    def.point_count = 3;
    def.strength = 5;
    plumb_world *world = world_of(NULL, 0);
    plumb_field_id field = add_field(world, &def);
    points[0] = v3_all(NAN);
    assert_vec3_near(gravity_at(world, v3(1, 4, 0)), v3(0, -5, 0), 1e-6);
    assert_ok(plumb_field_get_def(world, field, &def));
    def.points++;
    def.point_count--;
    assert_ok(plumb_field_set_def(world, field, &def));
    assert_vec3_near(gravity_at(world, v3(1, 4, 0)), v3(3, -4, 0), 1e-6);
    plumb_world_destroy(world);
}

static void setting_the_def_just_got_changes_nothing(void **state)
{
    (void)state;
    uint64_t seed = 1;
    rig *r = rig_open();
    for (uint32_t i = 0; i < 200; i++) {
        plumb_field_def def = random_field(&seed, i % FIELD_TYPES);
        def.direction = random_point(&seed, 9);
        def.rotation.w += 1.5f;
        assert_ok(plumb_field_set_def(r->world, r->gravity, &def));
        uint64_t hash = rig_hash(r);
        assert_ok(plumb_field_get_def(r->world, r->gravity, &def));
        assert_ok(plumb_field_set_def(r->world, r->gravity, &def));
        assert_int_equal(rig_hash(r), hash);
    }
    rig_close(r);
}

static void up_is_opposite_to_gravity_and_zero_without_it(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_SPHERE);
    def.inverse_square = 1;
    plumb_world *world = world_of(&def, 1);
    const plumb_vec3 points[] = {{3, 0, -4}, {0, 0, 0}, {0, 300, 0}, {0, 330, 0}};
    const plumb_vec3 want[] = {{0.6f, 0, -0.8f}, {0, 0, 0}, {0, 1, 0}, {0, 0, 0}};
    plumb_vec3 gravity[4];
    plumb_vec3 up[4];
    plumb_vec3 up_alone[4];
    assert_ok(plumb_gravity_sample(world, points, 4, gravity, up));
    assert_ok(plumb_gravity_sample(world, points, 4, NULL, up_alone));
    assert_ok(plumb_gravity_sample(world, NULL, 0, NULL, NULL));
    for (int i = 0; i < 4; i++) {
        assert_vec3_near(up[i], want[i], 1e-6);
        assert_vec3_near(up_alone[i], up[i], 0);
        assert_vec3_near(gravity[i], gravity_at(world, points[i]), 0);
    }
    plumb_world_destroy(world);
}

/* The same seed gives the same fields, here on a pose. */
static void add_random_fields(plumb_world *world, uint64_t seed, plumb_pose pose)
{
    for (uint32_t type = 0; type < FIELD_TYPES; type++) {
        plumb_field_def def = random_field(&seed, type);
        def.position = pose_apply(pose, def.position);
        def.rotation = quat_mul(pose.rotation, def.rotation);
        add_field(world, &def);
    }
}

static void a_scene_turned_moved_or_shifted_behaves_the_same(void **state)
{
    (void)state;
    for (uint64_t scene = 0; scene < 30; scene++) {
        uint64_t seed = scene + 100;
        plumb_vec3 offset = random_point(&seed, 10);
        plumb_pose pose = pose_of(offset, random_rotation(&seed));
        plumb_world *plain = world_of(NULL, 0);
        plumb_world *turned = world_of(NULL, 0);
        add_random_fields(plain, scene, pose_identity());
        add_random_fields(turned, scene, pose_of(v3_zero(), pose.rotation));
        assert_ok(plumb_world_shift_origin(turned, &offset));
        for (int i = 0; i < POINTS; i++) {
            plumb_vec3 point = random_point(&seed, 5);
            assert_vec3_near(gravity_at(turned, pose_apply(pose, point)),
                             quat_rotate(pose.rotation, gravity_at(plain, point)), 1e-3);
        }
        plumb_world_destroy(plain);
        plumb_world_destroy(turned);
    }
}

static void every_path_gives_the_bits_of_a_single_query(void **state)
{
    (void)state;
    for (uint64_t scene = 0; scene < 30; scene++) {
        for (uint32_t simd = PLUMB_SIMD_SCALAR; simd <= PLUMB_SIMD_NEON; simd++) {
            plumb_world *world = world_on_path(simd);
            if (!world) {
                continue;
            }
            add_random_fields(world, scene, pose_identity());
            uint64_t seed = scene;
            plumb_vec3 points[POINTS];
            plumb_vec3 want[POINTS];
            for (int i = 0; i < POINTS; i++) {
                points[i] = random_point(&seed, 6);
                want[i] = gravity_at(world, points[i]);
            }
            assert_ok(plumb_gravity_sample(world, points, POINTS, points, NULL));
            assert_memory_equal(points, want, sizeof want);
            plumb_world_destroy(world);
        }
    }
}

static float count_call(void *context, const plumb_vec3 *point, plumb_vec3 *out_pull)
{
    *(int *)context += 1;
    *out_pull = *point;
    return 0;
}

static void a_callback_is_asked_only_inside_its_volume(void **state)
{
    (void)state;
    int calls = 0;
    plumb_field_def def = field_of(PLUMB_FIELD_CALLBACK);
    def.callback = count_call;
    def.callback_context = &calls;
    def.volume = (plumb_shape){.type = PLUMB_SHAPE_SPHERE, .radius = 2};
    plumb_world *world = world_of(&def, 1);
    plumb_vec3 points[] = {{1, 0, 0}, {3, 0, 0}, {0, 1, 0}};
    assert_ok(plumb_gravity_sample(world, points, 3, points, NULL));
    assert_int_equal(calls, 2);
    plumb_world_destroy(world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_priorities_add_and_the_highest_hides_the_rest),
        cmocka_unit_test(a_faded_priority_lets_those_below_through_in_proportion),
        cmocka_unit_test(an_inverse_square_is_not_a_fade),
        cmocka_unit_test(fields_are_changed_and_removed_at_once),
        cmocka_unit_test(a_history_of_edits_leaves_no_trace),
        cmocka_unit_test(a_lines_points_are_copied),
        cmocka_unit_test(setting_the_def_just_got_changes_nothing),
        cmocka_unit_test(up_is_opposite_to_gravity_and_zero_without_it),
        cmocka_unit_test(a_scene_turned_moved_or_shifted_behaves_the_same),
        cmocka_unit_test(every_path_gives_the_bits_of_a_single_query),
        cmocka_unit_test(a_callback_is_asked_only_inside_its_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
