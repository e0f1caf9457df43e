/* The fixture for bodies, characters and cameras: an engine, a world and one field, in a frame that
 * may be turned and moved. Tests speak in that frame, where up is +Y; each runs on every engine,
 * with up pointing several ways. */
#ifndef PLUMB_TESTS_STAGE_H
#define PLUMB_TESTS_STAGE_H

#include "plumb/engine.h"
#include "plumb/plumb.h"
#include "support/test.h"

#define G EARTH_GRAVITY

typedef struct stage {
    const char *engine_name;
    plumb_pose frame;

    plumb_engine *engine;
    const plumb_host *host; /* the engine's own, whose calls are not counted */
    plumb_host counting_host;
    plumb_world *world;
    plumb_field_id field;
    float dt;

    plumb_character_id hero;
    plumb_body_id hero_body;
    uint32_t jumps, landings;
    plumb_event last_jump, last_landing;
} stage;

/* A test listed like this finds a fresh stage in `*state`. */
#define STAGE_TEST(test) cmocka_unit_test_setup_teardown(test, stage_setup, stage_teardown)
int stage_setup(void **state);
int stage_teardown(void **state);
/* Runs tests on every engine and in every frame. Returns an exit status. */
int run_on_every_stage(const struct CMUnitTest *tests, size_t count);
/* Starts again with an empty world, at so many steps a second. */
void restart(stage *s, float rate);

/* What the world has asked of its allocator and of its host since the last restart. */
typedef struct stage_costs {
    uint32_t allocations, queries, states_read, bodies_accelerated;
} stage_costs;
stage_costs costs_so_far(void);
/* The world's allocator refuses from its nth allocation on, counting from now; -1 for never. */
void refuse_allocations_after(int count);

plumb_vec3 point_in(const stage *s, plumb_vec3 local);
plumb_vec3 vector_in(const stage *s, plumb_vec3 local);
plumb_vec3 point_out(const stage *s, plumb_vec3 world);
plumb_vec3 vector_out(const stage *s, plumb_vec3 world);
float degrees_between(plumb_vec3 a, plumb_vec3 b);

void step(stage *s);
void run_for(stage *s, float seconds);

/* The field starts uniform, along -Y. A box field is a cube of 10 m. */
void set_field(stage *s, uint32_t type, float strength);
void set_gravity(stage *s, plumb_vec3 gravity);

plumb_shape box(float x, float y, float z);
plumb_shape ball(float radius);

/* What is left out is zero: a static body at the origin, unturned. */
typedef struct solid {
    plumb_shape shape;
    const plumb_part *parts; /* in place of the shape */
    uint32_t part_count;
    plumb_vec3 at, turn, velocity, spin;
    float mass; /* above 0 makes it dynamic */
    bool kinematic;
    uint32_t layer;
} solid;

plumb_body_id add_solid(stage *s, solid def);
/* 400 m square, with its top at y = 0. */
plumb_body_id add_floor(stage *s);
/* A slab whose top passes through the origin, and rises toward +X. */
plumb_body_id add_ramp(stage *s, float degrees);
/* A static box, from one corner to the other. */
plumb_body_id add_block(stage *s, plumb_vec3 low, plumb_vec3 high);
/* A square mesh about the origin; `height` gives y at each vertex. */
plumb_body_id add_terrain(stage *s, uint32_t cells, float cell_size,
                          float (*height)(void *context, float x, float z), void *context);
plumb_body_def body_defaults(void);
/* Adds a solid, and puts it under the fields. */
plumb_body_id add_body(stage *s, solid def, plumb_body_def settings);
void remove_solid(stage *s, plumb_body_id body);
void teleport(stage *s, plumb_body_id body, plumb_vec3 to);
void set_velocity(stage *s, plumb_body_id body, plumb_vec3 velocity);
plumb_vec3 position_of(const stage *s, plumb_body_id body);
plumb_vec3 velocity_of(const stage *s, plumb_body_id body);
uint32_t activity_of(const stage *s, plumb_body_id body);

plumb_character_def hero_defaults(void);
plumb_body_id add_character_body(stage *s, const plumb_character_def *def, plumb_vec3 feet);
/* Makes the stage's hero, with its lowest point at `feet`. */
void add_hero(stage *s, plumb_character_def def, plumb_vec3 feet);
void hold_stick(stage *s, float right, float forward);
void press_jump(stage *s);
/* In the stage's frame. */
plumb_character_info hero(const stage *s);

plumb_camera_def camera_defaults(void);
plumb_camera_id add_camera(stage *s, plumb_camera_def def);

#endif
