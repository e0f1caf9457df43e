/* Which way each kind of field pulls, and how hard at each distance. */
#include "core/fields.h"

/* The gravity of this field alone, all in its own frame, which is turned and moved. */
static plumb_vec3 pull_of(const plumb_field_def *def, plumb_vec3 point, plumb_pose pose)
{
    plumb_world *world = world_on_path(PLUMB_SIMD_AUTO);
    plumb_field_def placed = *def;
    placed.position = pose.position;
    placed.rotation = pose.rotation;
    add_field(world, &placed);
    point = pose_apply(pose, point);
    plumb_vec3 gravity;
    assert_ok(plumb_gravity_at(world, &point, &gravity, NULL));
    plumb_world_destroy(world);
    return quat_unrotate(pose.rotation, gravity);
}

/* In a frame with no rounding, for points that lie exactly on something. */
static plumb_vec3 exact_pull(const plumb_field_def *def, float x, float y, float z)
{
    return pull_of(def, v3(x, y, z), pose_identity());
}

static float share_at(const plumb_field_def *def, float x, float y, float z)
{
    return v3_length(exact_pull(def, x, y, z)) / def->strength;
}

static plumb_pose random_pose(uint64_t *seed)
{
    plumb_vec3 position = random_point(seed, 10);
    return pose_of(position, random_rotation(seed));
}

static void uniform_and_plane_fields_pull_one_way(void **state)
{
    (void)state;
    uint64_t seed = 1;
    plumb_field_def uniform = field_of(PLUMB_FIELD_UNIFORM);
    plumb_field_def plane = field_of(PLUMB_FIELD_PLANE);
    assert_vec3_near(exact_pull(&uniform, 1, 2, 3), v3(0, -9.81f, 0), 0);
    uniform.direction = v3(30, 0, -40);
    uniform.strength = 5;
    for (int i = 0; i < 50; i++) {
        plumb_vec3 point = random_point(&seed, 100);
        assert_vec3_near(pull_of(&uniform, point, random_pose(&seed)), v3(3, 0, -4), 1e-5);
        assert_vec3_near(pull_of(&plane, point, random_pose(&seed)), v3(0, -9.81f, 0), 2e-5);
    }
}

static void a_planes_distance_is_height_and_zero_below(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_PLANE);
    def.outer = 0;
    def.outer_falloff = 4;
    assert_near(share_at(&def, 50, 1, -9), 0.75, 1e-6);
    assert_near(share_at(&def, 0, 4, 0), 0, 0);
    assert_near(share_at(&def, 0, -100, 0), 1, 1e-6);
}

/* The point of a field's shape at (u, v, w) in the unit cube, which covers all of it. */
static plumb_vec3 point_of_shape(const plumb_field_def *def, plumb_vec3 at)
{
    float reach = def->type == PLUMB_FIELD_RING ? def->radius : def->radius * at.y;
    float along = at.x * (float)(def->point_count - 1);
    uint32_t edge = pl_min_u32((uint32_t)along, def->point_count - 2);
    plumb_vec3 size = def->box_size;
    switch (def->type) {
    case PLUMB_FIELD_BOX:
        return v3(size.x * (at.x - 0.5f), size.y * (at.y - 0.5f), size.z * (at.z - 0.5f));
    case PLUMB_FIELD_LINE:
        return v3_lerp(def->points[edge], def->points[edge + 1], along - (float)edge);
    case PLUMB_FIELD_RING:
    case PLUMB_FIELD_DISC:
        return v3(reach * cosf(7 * at.x), 0, reach * sinf(7 * at.x));
    default:
        return v3_zero();
    }
}

/* Tries each coordinate in turn at fine strides, and so knows nothing of the shape's geometry. */
static plumb_vec3 search_nearest(const plumb_field_def *def, plumb_vec3 point)
{
    enum { STRIDES = 4000 };
    float best[3] = {0.5f, 0.5f, 0.5f};
    float least = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        float at[3] = {best[0], best[1], best[2]};
        for (int i = 0; i <= STRIDES; i++) {
            at[axis] = (float)i / STRIDES;
            float distance = v3_distance(point, point_of_shape(def, v3(at[0], at[1], at[2])));
            best[axis] = distance < least ? at[axis] : best[axis];
            least = pl_min(distance, least);
        }
    }
    return point_of_shape(def, v3(best[0], best[1], best[2]));
}

static void shapes_pull_toward_their_nearest_point(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (uint32_t type = PLUMB_FIELD_SPHERE; type <= PLUMB_FIELD_DISC; type++) {
        for (int tried = 0; tried < 60;) {
            plumb_field_def sizes = random_field(&seed, type);
            plumb_field_def def = field_of(type);
            def.box_size = sizes.box_size;
            def.radius = sizes.radius;
            def.points = sizes.points;
            def.point_count = sizes.point_count;
            def.outer = 0;
            def.outer_falloff = 20;
            plumb_vec3 point = random_point(&seed, 4);
            plumb_vec3 way = v3_sub(search_nearest(&def, point), point);
            float distance = v3_length(way);
            if (distance > 0.5f) {
                plumb_vec3 got = pull_of(&def, point, random_pose(&seed));
                assert_vec3_near(v3_unit_or(got, v3_zero()), v3_scale(way, 1 / distance), 0.01);
                assert_near(v3_length(got), 9.81 * (1 - distance / 20), 1e-3);
                tried++;
            }
        }
    }
}

static void inside_a_box_the_pull_is_away_from_the_nearest_face(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_BOX);
    def.box_size = v3(4, 10, 20);
    def.strength = 2;
    assert_vec3_near(exact_pull(&def, 1, 3, 8), v3(-2, 0, 0), 0);
    assert_vec3_near(exact_pull(&def, 1, -4.5f, 8), v3(0, 2, 0), 0);
    assert_vec3_near(exact_pull(&def, -1, 3, -9.5f), v3(0, 0, 2), 0);
    assert_vec3_near(exact_pull(&def, 0, 5, 0), v3(0, -2, 0), 0);
    def.strength = -2;
    assert_vec3_near(exact_pull(&def, 1, -4.5f, 8), v3(0, -2, 0), 0);
}

static void inside_a_box_the_inner_distances_are_depths(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_BOX);
    def.box_size = v3_all(20);
    assert_near(share_at(&def, 0.5f, 0, 0), 1, 1e-6);
    def.inner = 2;
    assert_near(share_at(&def, 8, 0, 0), 1, 1e-6);
    assert_near(share_at(&def, 7.9f, 0, 0), 0, 0);
    def.inner_falloff = 6;
    def.outer = 1;
    def.outer_falloff = 3;
    assert_near(share_at(&def, 0, 7, 0), 0.75, 1e-6);
    assert_near(share_at(&def, 0, 3, 0), 0, 0);
    assert_near(share_at(&def, 0, 10.5f, 0), 1, 1e-6);
    assert_near(share_at(&def, 0, 12, 0), 0.5, 1e-6);
}

static void where_no_way_is_nearest_the_pull_is_balanced(void **state)
{
    (void)state;
    uint64_t seed = 3;
    plumb_field_def def = field_of(PLUMB_FIELD_SPHERE);
    assert_vec3_near(pull_of(&def, v3_zero(), random_pose(&seed)), v3_zero(), 0);
    def.type = PLUMB_FIELD_RING;
    def.radius = 3;
    def.strength = 5;
    assert_vec3_near(exact_pull(&def, 0, 0, 0), v3_zero(), 0);
    assert_vec3_near(exact_pull(&def, 3, 0, 0), v3_zero(), 0);
    assert_vec3_near(exact_pull(&def, 0, 4, 0), v3(0, -4, 0), 1e-6);
    def.type = PLUMB_FIELD_DISC;
    assert_vec3_near(exact_pull(&def, 1, 0, 1), v3_zero(), 0);
    assert_vec3_near(exact_pull(&def, 0, 4, 0), v3(0, -5, 0), 1e-6);
    def.type = PLUMB_FIELD_LINE;
    def.points = (plumb_vec3[]){v3(1, 0, 0), v3(1, 0, 0)};
    def.point_count = 2;
    assert_vec3_near(exact_pull(&def, 1, 0, 0), v3_zero(), 0);
    assert_vec3_near(exact_pull(&def, 3, 0, 0), v3(-5, 0, 0), 1e-6);
}

static void strength_is_full_between_inner_and_outer_and_fades_linearly(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_SPHERE);
    assert_near(share_at(&def, 1e-3f, 0, 0), 1, 1e-6);
    assert_near(share_at(&def, 1e9f, 1e9f, 1e9f), 1, 1e-6);
    def.inner = 4;
    def.outer = 8;
    const float distances[] = {1, 2, 3.5f, 4, 8, 8.5f, 11, 12, 13};
    const float hard[] = {0, 0, 0, 1, 1, 0, 0, 0, 0};
    const float soft[] = {0, 0, 0.75f, 1, 1, 0.875f, 0.25f, 0, 0};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        def.inner_falloff = def.outer_falloff = -1;
        assert_near(share_at(&def, 0, 0, distances[i]), hard[i], 1e-6);
        def.inner_falloff = def.inner;
        def.outer_falloff = def.outer;
        assert_near(share_at(&def, 0, 0, distances[i]), hard[i], 1e-6);
        def.inner_falloff = 2;
        def.outer_falloff = 12;
        assert_near(share_at(&def, 0, 0, distances[i]), soft[i], 1e-6);
    }
}

static void an_inverse_square_begins_at_its_distance(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_SPHERE);
    def.inverse_square = 5;
    assert_near(share_at(&def, 1, 0, 0), 1, 1e-6);
    assert_near(share_at(&def, 3, 4, 0), 1, 1e-6);
    assert_near(share_at(&def, 0, 0, 20), 1.0 / 16, 1e-6);
    def.outer = 5;
    def.outer_falloff = 15;
    assert_near(share_at(&def, 0, 10, 0), 0.5 / 4, 1e-6);
}

static bool is_inside(const plumb_shape *shape, plumb_vec3 point)
{
    plumb_vec3 p = v3_abs(point);
    float across = hypotf(p.x, p.z);
    switch (shape->type) {
    case PLUMB_SHAPE_SPHERE:
        return v3_length(p) <= shape->radius;
    case PLUMB_SHAPE_BOX:
        return v3_largest(v3_add_scaled(p, shape->size, -0.5f)) <= 0;
    case PLUMB_SHAPE_CAPSULE:
        return hypotf(across, pl_max(p.y - shape->length / 2, 0)) <= shape->radius;
    default:
        return across <= shape->radius && p.y <= shape->length / 2;
    }
}

static void a_field_is_absent_outside_its_volume(void **state)
{
    (void)state;
    uint64_t seed = 4;
    for (uint32_t i = 0; i < 1600; i++) {
        plumb_field_def def = field_of(i % 2 ? PLUMB_FIELD_UNIFORM : PLUMB_FIELD_SPHERE);
        def.volume = (plumb_shape){PLUMB_SHAPE_SPHERE + i / 2 % 4, 2, 1.5f, {2, 3, 5}};
        plumb_vec3 point = random_point(&seed, 2.8f);
        assert_near(v3_length(pull_of(&def, point, random_pose(&seed))),
                    is_inside(&def.volume, point) ? 9.81 : 0, 1e-4);
    }
}

static void a_callback_works_in_its_fields_frame(void **state)
{
    (void)state;
    uint64_t seed = 5;
    plumb_field_def def = field_of(PLUMB_FIELD_CALLBACK);
    def.callback = whirl;
    def.strength = 20;
    def.outer = 4;
    def.outer_falloff = 6;
    assert_vec3_near(pull_of(&def, v3(1, 7, 2), random_pose(&seed)), v3(4, 0, -2), 1e-4);
    assert_vec3_near(pull_of(&def, v3(3, 7, 4), random_pose(&seed)), v3(4, 0, -3), 1e-4);
}

/* Its context is the pull and then the distance. */
static float answer(void *context, const plumb_vec3 *point, plumb_vec3 *out_pull)
{
    (void)point;
    const float *numbers = context;
    *out_pull = v3(numbers[0], numbers[1], numbers[2]);
    return numbers[3];
}

static void a_callbacks_nonsense_pulls_nowhere(void **state)
{
    (void)state;
    plumb_field_def def = field_of(PLUMB_FIELD_CALLBACK);
    def.callback = answer;
    for (int i = 0; i < 8; i++) {
        float numbers[4] = {0, 1, 0, 1};
        def.callback_context = numbers;
        assert_near(share_at(&def, 0, 0, 0), 1, 1e-6);
        numbers[i % 4] = i < 4 ? NAN : INFINITY;
        assert_vec3_near(exact_pull(&def, 0, 0, 0), v3_zero(), 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(uniform_and_plane_fields_pull_one_way),
        cmocka_unit_test(a_planes_distance_is_height_and_zero_below),
        cmocka_unit_test(shapes_pull_toward_their_nearest_point),
        cmocka_unit_test(inside_a_box_the_pull_is_away_from_the_nearest_face),
        cmocka_unit_test(inside_a_box_the_inner_distances_are_depths),
        cmocka_unit_test(where_no_way_is_nearest_the_pull_is_balanced),
        cmocka_unit_test(strength_is_full_between_inner_and_outer_and_fades_linearly),
        cmocka_unit_test(an_inverse_square_begins_at_its_distance),
        cmocka_unit_test(a_field_is_absent_outside_its_volume),
        cmocka_unit_test(a_callback_works_in_its_fields_frame),
        cmocka_unit_test(a_callbacks_nonsense_pulls_nowhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
