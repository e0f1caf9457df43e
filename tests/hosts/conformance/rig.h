/* A subject's world, and short ways to fill it and to ask its host things. */
#ifndef PLUMB_TESTS_RIG_H
#define PLUMB_TESTS_RIG_H

#include "support/test.h"

#ifdef __cplusplus
extern "C" {
#endif

#include "conformance/conformance.h"

#define DT (1.0f / 60)
#define HOST(host, function, ...) (host)->function((host)->context, __VA_ARGS__)
#define RIG_TEST(test) cmocka_unit_test_prestate_setup_teardown(test, rig_up, rig_down, subject)
#define assert_same_body(a, b) assert_int_equal((a).bits, (b).bits)

typedef struct rig {
    const host_subject *subject;
    void *world;
    const plumb_host *host;
} rig;

rig rig_open(const host_subject *subject, uint32_t threads);
/* cmocka's fixtures: the state is a subject before the test, and a rig during it. */
int rig_up(void **state);
int rig_down(void **state);

int run_body_tests(void *subject);
int run_query_tests(void *subject);
int run_gather_tests(void *subject);
int run_hook_tests(void *subject);

plumb_pose placed(plumb_vec3 position);
plumb_part ball_part(float radius);
plumb_part box_part(float x, float y, float z);
plumb_part rod_part(uint32_t type, float radius, float length);
/* The hull of a cube of edge 1, with a corner on the origin. */
plumb_part cube_hull_part(void);

/* A level square, open upward, of cells 1 m wide. No two triangles share a point. */
#define GRID_CELLS 16
typedef struct grid {
    plumb_vec3 points[6 * GRID_CELLS * GRID_CELLS];
    uint32_t triangles[6 * GRID_CELLS * GRID_CELLS];
} grid;
plumb_part grid_part(grid *mesh, plumb_vec3 center);

plumb_engine_body_def body_def(const plumb_part *part, uint32_t motion, plumb_vec3 position);
plumb_body_id add_def(rig *r, const plumb_engine_body_def *def);
plumb_body_id add(rig *r, plumb_part part, uint32_t motion, plumb_vec3 position);
/* A slab 100 m wide, whose top is at y = 0. */
plumb_body_id add_floor(rig *r);
void remove_body(rig *r, plumb_body_id body);

void run(rig *r, int steps);
void run_pulled(rig *r, plumb_body_id body, plumb_vec3 acceleration, int steps);
/* Steps until nothing is awake. */
void let_sleep(rig *r);

plumb_body_state state_of(const plumb_host *host, plumb_body_id body);
plumb_body_traits traits_of(const plumb_host *host, plumb_body_id body);
/* The hit's body is null for a miss. */
plumb_hit ray_hit(const plumb_host *host, plumb_vec3 origin, plumb_vec3 motion, uint32_t mask);

/* Everything that a gather gave. */
enum { MOST_PIECES = 64, MOST_CORNERS = 3 * 1024 };
typedef struct piece {
    uint32_t request, kind, part; /* the kind is a PLUMB_PART_... */
    plumb_body_id body;
    plumb_shape shape;
    plumb_pose pose;
    uint32_t first_corner, corner_count;
} piece;

typedef struct haul {
    piece current;
    uint32_t body_count, piece_count, corner_count;
    piece pieces[MOST_PIECES];
    plumb_vec3 corners[MOST_CORNERS];
} haul;

void gather_into(haul *found, const plumb_host *host, const plumb_gather_request *requests,
                 uint32_t count);
plumb_gather_request request_around(plumb_vec3 center, float reach);
/* Positive if the piece is a closed surface that is anticlockwise from outside. */
float enclosed_volume(const haul *found, const piece *hull);

#ifdef __cplusplus
}
#endif

#endif
