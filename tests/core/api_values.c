/* A bad value is refused by name, and leaves the world as it was. */
#include <string.h>

#include "core/fields.h"

/* One bad value for one field of a def. */
typedef struct mistake {
    const char *name;
    size_t offset;
    float real;
    uint32_t whole; /* used in place of `real` unless it is 0 */
    uint32_t type;  /* of the gravity field that it is tried on */
} mistake;

#define ROPE(field) #field, offsetof(plumb_rope_def, field)
#define FIELD(field) #field, offsetof(plumb_field_def, field)

static void commit(const mistake *m, void *def)
{
    memcpy((char *)def + m->offset, m->whole ? (const void *)&m->whole : &m->real, 4);
}

static void check_refusal(const rig *r, uint64_t hash, plumb_status status, plumb_status want,
                          const char *name)
{
    const plumb_error *error = plumb_world_last_error(r->world);
    if (status != want || error->status != want || strcmp(error->field, name) != 0 ||
        !strstr(error->message, name)) {
        fail_msg("a bad %s gave status %d, and \"%s\"", name, status, error->message);
    }
    assert_int_equal(rig_hash(r), hash);
}

#define assert_refused(r, call, want, name)                                                        \
    do {                                                                                           \
        uint64_t before = rig_hash(r);                                                             \
        check_refusal(r, before, call, want, name);                                                \
    } while (0)

static plumb_rope_def good_rope(void)
{
    static const plumb_vec3 path[] = {{0, 0, 0}, {2, 0, 0}};
    plumb_rope_def def = default_rope();
    def.path = path;
    def.path_count = 2;
    return def;
}

static void check_rope_mistake(rig *r, plumb_rope_id rope, mistake m)
{
    plumb_rope_def def = good_rope();
    commit(&m, &def);
    plumb_rope_id made = {1};
    assert_refused(r, plumb_rope_create(r->world, &def, &made), PLUMB_ERROR_VALUE, m.name);
    assert_int_equal(made.bits, 0);
    assert_refused(r, plumb_rope_set_def(r->world, rope, &def), PLUMB_ERROR_VALUE, m.name);
}

static void a_ropes_settings(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {ROPE(length), .real = 1e-4f},
        {ROPE(length), .real = 2e5f},
        {ROPE(nodes), .whole = 1},
        {ROPE(nodes), .whole = PLUMB_MAX_ROPE_NODES + 1},
        {ROPE(start), .whole = 99},
        {ROPE(end), .whole = 99},
        {ROPE(radius), .real = 0},
        {ROPE(radius), .real = 11},
        {ROPE(density), .real = 0},
        {ROPE(density), .real = INFINITY},
        {ROPE(stiffness), .real = 0},
        {ROPE(bend), .real = INFINITY},
        {ROPE(damping), .real = INFINITY},
        {ROPE(drag), .real = INFINITY},
        {ROPE(friction), .real = INFINITY},
        {ROPE(strength), .real = 0},
        {ROPE(sleep), .whole = 2},
        {ROPE(pushes_bodies), .whole = 2},
        {ROPE(reports_contacts), .whole = 2},
        {ROPE(substeps), .real = 0},
        {ROPE(substeps), .whole = 65},
        {ROPE(coarse_distance), .real = -0.1f},
        {ROPE(ghost_distance), .real = -0.1f},
        {ROPE(freeze_distance), .real = -0.1f},
    };
    rig *r = rig_open();
    plumb_rope_def def = good_rope();
    plumb_rope_id rope = rig_add_rope(r, &def);
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        mistake m = mistakes[i];
        check_rope_mistake(r, rope, m);
        check_rope_mistake(r, rope, (mistake){m.name, m.offset, .real = NAN});
        check_rope_mistake(r, rope, (mistake){m.name, m.offset, .real = -1});
    }
    rig_close(r);
}

static void a_ropes_path(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_id made;
    const plumb_vec3 ends[] = {{0, 0, 0}, {NAN, 0, 0}, {0, INFINITY, 0}, {0, 0, 2e5f}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        plumb_rope_def def = good_rope();
        def.path = (plumb_vec3[]){v3_zero(), ends[i]};
        assert_refused(r, plumb_rope_create(r->world, &def, &made), PLUMB_ERROR_VALUE, "path");
    }
    static const mistake mistakes[] = {
        {"path", offsetof(plumb_rope_def, path_count), .whole = 1},
        {"path", offsetof(plumb_rope_def, path_count), .whole = PLUMB_MAX_PATH_POINTS + 1},
        {ROPE(curve), .whole = 2},
        {ROPE(velocity), .real = NAN},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        plumb_rope_def def = good_rope();
        commit(&mistakes[i], &def);
        assert_refused(r, plumb_rope_create(r->world, &def, &made), PLUMB_ERROR_VALUE,
                       mistakes[i].name);
    }
    plumb_rope_def def = good_rope();
    def.path = NULL;
    assert_refused(r, plumb_rope_create(r->world, &def, &made), PLUMB_ERROR_NULL, "path");
    rig_close(r);
}

static void a_fields_settings(void **state)
{
    (void)state;
    static const mistake mistakes[] = {
        {FIELD(type), .whole = 8},
        {FIELD(position), .real = NAN},
        {FIELD(position), .real = 2e9f},
        {FIELD(rotation), .real = INFINITY},
        {"rotation", offsetof(plumb_field_def, rotation.w), .real = 0},
        {FIELD(strength), .real = NAN},
        {FIELD(strength), .real = -INFINITY},
        {FIELD(enabled), .whole = 2},
        {FIELD(volume), .whole = PLUMB_SHAPE_BOX},
        {FIELD(volume), .whole = PLUMB_SHAPE_CAPSULE},
        {FIELD(volume), .whole = 5},
        {FIELD(inner), .real = -1},
        {FIELD(inner), .real = NAN},
        {FIELD(inner_falloff), .real = 3},
        {FIELD(inner_falloff), .real = 1, .type = PLUMB_FIELD_BOX},
        {FIELD(inner_falloff), .real = NAN},
        {FIELD(outer), .real = 1},
        {FIELD(outer), .real = NAN},
        {FIELD(outer_falloff), .real = 4},
        {FIELD(outer_falloff), .real = INFINITY},
        {FIELD(inverse_square), .real = -1},
        {FIELD(direction), .real = NAN},
        {"direction", offsetof(plumb_field_def, direction.y), .real = 0},
        {FIELD(box_size), .real = 0, .type = PLUMB_FIELD_BOX},
        {FIELD(radius), .real = 0, .type = PLUMB_FIELD_RING},
        {FIELD(radius), .real = NAN, .type = PLUMB_FIELD_DISC},
        {"points", offsetof(plumb_field_def, point_count), .whole = 1, .type = PLUMB_FIELD_LINE},
    };
    rig *r = rig_open();
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        const char *name = mistakes[i].name;
        plumb_field_def def = field_of(mistakes[i].type);
        def.inner = 2;
        def.outer = 5;
        def.box_size = v3_all(9);
        commit(&mistakes[i], &def);
        plumb_field_id made = {1};
        assert_refused(r, plumb_field_create(r->world, &def, &made), PLUMB_ERROR_VALUE, name);
        assert_int_equal(made.bits, 0);
        assert_refused(r, plumb_field_set_def(r->world, r->gravity, &def), PLUMB_ERROR_VALUE, name);
    }
    plumb_field_def def = field_of(PLUMB_FIELD_CALLBACK);
    assert_refused(r, plumb_field_set_def(r->world, r->gravity, &def), PLUMB_ERROR_NULL,
                   "callback");
    def = field_of(PLUMB_FIELD_SPHERE);
    def.outer_falloff = 3;
    assert_refused(r, plumb_field_set_def(r->world, r->gravity, &def), PLUMB_ERROR_VALUE,
                   "outer_falloff");
    rig_close(r);
}

static void arguments(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_world *world = r->world;
    plumb_rope_def def = good_rope();
    plumb_rope_id rope = rig_add_rope(r, &def);
    plumb_pin_id pin = rig_add_pin(r, rope, 0.1f, NO_BODY);
    const plumb_status bad = PLUMB_ERROR_VALUE;
    const float outside[] = {NAN, -1, 11, INFINITY, 0};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        plumb_rope_id other;
        plumb_pin_id made;
        plumb_pin_def at = {.size = sizeof at, .at = outside[i]};
        assert_refused(r, plumb_world_pre_step(world, outside[i]), bad, "dt");
        assert_refused(r, plumb_rope_cut(world, rope, outside[i], &other), bad, "at");
        assert_refused(r, plumb_pin_create(world, rope, &at, &made), bad, "at");
    }
    def.nodes = 3;
    assert_refused(r, plumb_rope_set_def(world, rope, &def), bad, "nodes");

    plumb_vec3 wrong = v3(0, NAN, 0);
    plumb_vec3 right = v3_zero();
    assert_refused(r, plumb_world_set_wind(world, &wrong), bad, "wind");
    assert_refused(r, plumb_world_set_viewer(world, &wrong), bad, "position");
    assert_refused(r, plumb_world_shift_origin(world, &wrong), bad, "offset");
    assert_refused(r, plumb_pin_set_target(world, pin, &wrong), bad, "target");

    uint32_t total = 0;
    plumb_rope_point point = {.size = sizeof point};
    assert_int_equal(plumb_gravity_at(world, &wrong, &right, NULL), bad);
    assert_int_equal(plumb_rope_read_points(world, rope, 1.5f, NULL, 0, &total), bad);
    assert_int_equal(plumb_rope_sample(world, rope, NAN, &point), bad);
    assert_int_equal(plumb_rope_closest_to_point(world, rope, &wrong, &point), bad);
    assert_int_equal(plumb_rope_closest_to_ray(world, rope, &right, &wrong, &point), bad);
    rig_close(r);
}

static void bodies_without_a_host(void **state)
{
    (void)state;
    rig *r = rig_open();
    plumb_rope_def def = good_rope();
    plumb_rope_id rope = rig_add_rope(r, &def);
    const plumb_body_id body = {1};
    const plumb_status no_host = PLUMB_ERROR_NO_HOST;
    def.frame = def.end_body = body;
    assert_refused(r, plumb_rope_set_def(r->world, rope, &def), no_host, "frame");
    def.end = PLUMB_END_BODY;
    assert_refused(r, plumb_rope_set_def(r->world, rope, &def), no_host, "end_body");
    plumb_pin_def pin = {.size = sizeof pin, .at = 1, .body = body};
    assert_refused(r, plumb_pin_create(r->world, rope, &pin, &(plumb_pin_id){0}), no_host, "body");
    plumb_field_def field = field_of(PLUMB_FIELD_SPHERE);
    field.frame = body;
    assert_refused(r, plumb_field_set_def(r->world, r->gravity, &field), no_host, "frame");
    assert_refused(r, plumb_body_will_be_removed(r->world, body), no_host, "body");
    rig_close(r);
}

static void check_world_refused(const plumb_world_def *def, plumb_status want, const char *name)
{
    plumb_error error;
    plumb_world *world = (plumb_world *)&error;
    assert_int_equal(plumb_world_create(def, &world, &error), want);
    assert_null(world);
    assert_string_equal(error.field, name);
    assert_int_equal(plumb_world_create(def, &world, NULL), want);
}

static void wait_for_nothing(void *context, void *handle)
{
    (void)context;
    (void)handle;
}

static void a_worlds_settings(void **state)
{
    (void)state;
    plumb_world_def def = rig_world_def();
    def.threads = PLUMB_MAX_THREADS + 1;
    check_world_refused(&def, PLUMB_ERROR_VALUE, "threads");
    def = rig_world_def();
    def.reserved = 1;
    check_world_refused(&def, PLUMB_ERROR_VALUE, "reserved");
    def = rig_world_def();
    def.simd = 5;
    check_world_refused(&def, PLUMB_ERROR_VALUE, "simd");
    def = rig_world_def();
    def.wait_tasks = wait_for_nothing;
    check_world_refused(&def, PLUMB_ERROR_NULL, "start_tasks");
    def = rig_world_def();
    def.host = &(plumb_host){.size = sizeof(plumb_host)};
    check_world_refused(&def, PLUMB_ERROR_NULL, "host");
    check_world_refused(NULL, PLUMB_ERROR_NULL, "def");
}

static float either(uint64_t *seed, float low, float usual, float high)
{
    return (float[]){low, usual, high}[random_below(seed, 3)];
}

/* What is not refused must work. */
static void the_ends_of_every_range_stay_finite(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (int trial = 0; trial < 150; trial++) {
        rig *r = rig_open();
        rig_set_gravity(r, v3(0, -either(&seed, 0, 10, 1e6f), 0));
        plumb_rope_def def = default_rope();
        def.nodes = (uint32_t)either(&seed, 2, 3, 30);
        def.end = random_below(&seed, 2);
        def.length = either(&seed, 1e-3f, 0, 1e5f);
        def.density = either(&seed, 1e-6f, 0.1f, 1e6f);
        def.stiffness = either(&seed, 1e-3f, 2e7f, 1e15f);
        def.bend = either(&seed, 0, 1, 1e12f);
        def.damping = either(&seed, 0, 0.1f, 1e4f);
        def.drag = either(&seed, 0, 0.1f, 1e4f);
        plumb_vec3 end = v3(either(&seed, 1.1e-3f, 2, 9.9e4f), 0, 0);
        plumb_rope_id rope = rig_add_line(r, &def, v3_zero(), end);
        r->dt = either(&seed, 1e-5f, 1.0f / 60, 0.1f);
        rig_run(r, 20 * r->dt);
        plumb_rope_info info = rig_rope_info(r, rope);
        assert_true(isfinite(rig_length(r, rope)));
        assert_true(isfinite(info.tension[0]) && isfinite(info.tension[1]));
        assert_true(v3_is_finite(rig_tip(r, rope).velocity));
        assert_between(info.slack, 0, 1);
        rig_close(r);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ropes_settings),
        cmocka_unit_test(a_ropes_path),
        cmocka_unit_test(a_fields_settings),
        cmocka_unit_test(arguments),
        cmocka_unit_test(bodies_without_a_host),
        cmocka_unit_test(a_worlds_settings),
        cmocka_unit_test(the_ends_of_every_range_stay_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
