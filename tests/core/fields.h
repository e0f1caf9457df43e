/* Fields for tests: plain ones, and seeded ones of every kind. */
#ifndef PLUMB_TESTS_FIELDS_H
#define PLUMB_TESTS_FIELDS_H

#include "support/rig.h"

static inline plumb_field_def field_of(uint32_t type)
{
    plumb_field_def def;
    assert_ok(plumb_field_def_init(&def, sizeof def));
    def.type = type;
    return def;
}

static inline plumb_field_id add_field(plumb_world *world, const plumb_field_def *def)
{
    plumb_field_id field = {0};
    assert_ok(plumb_field_create(world, def, &field));
    return field;
}

/* A whirl about Y, whose distance is that from the axis. */
static inline float whirl(void *context, const plumb_vec3 *point, plumb_vec3 *out_pull)
{
    (void)context;
    *out_pull = v3(0.1f * point->z, 0, -0.1f * point->x);
    return sqrtf(point->x * point->x + point->z * point->z);
}

/* Within a few metres of the origin. */
static inline plumb_field_def random_field(uint64_t *seed, uint32_t type)
{
    static const plumb_vec3 zigzag[] = {{-2, 0, 1}, {0, 1, 0}, {0, 1, 0}, {1, -2, 0}, {3, 0, 2}};
    plumb_field_def def = field_of(type);
    def.position = random_point(seed, 2);
    def.rotation = random_rotation(seed);
    def.strength = random_between(seed, -5, 12);
    def.priority = (int32_t)random_below(seed, 3) - 1;
    def.direction = random_direction(seed);
    def.box_size = v3_add(v3_all(3), random_point(seed, 2));
    def.radius = random_between(seed, 1, 3);
    def.points = zigzag;
    def.point_count = COUNT_OF(zigzag);
    def.callback = whirl;
    def.volume = (plumb_shape){random_below(seed, 5), 4, 3, {7, 8, 9}};
    def.inverse_square = (float)random_below(seed, 3);
    if (random_below(seed, 2)) {
        def.inner = 1;
        def.inner_falloff = type == PLUMB_FIELD_BOX ? 2 : 0.25f;
        def.outer = 2;
        def.outer_falloff = 5;
    }
    return def;
}

/* Null for a path that this CPU lacks. */
static inline plumb_world *world_on_path(uint32_t simd)
{
    plumb_world_def def = rig_world_def();
    def.simd = simd;
    plumb_world *world = NULL;
    plumb_status status = plumb_world_create(&def, &world, NULL);
    assert_int_equal(status, world ? PLUMB_OK : PLUMB_ERROR_SYSTEM);
    return world;
}

#endif
