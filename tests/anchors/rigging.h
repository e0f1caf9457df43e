/* Paths, posts and hands for the tests of anchors. All is in the rig's frame. */
#ifndef PLUMB_TESTS_RIGGING_H
#define PLUMB_TESTS_RIGGING_H

#include "contact/obstacles.h"

#define LINE_RADIUS 0.01f
#define TURN (2 * PL_PI)

typedef struct route {
    uint32_t count;
    plumb_vec3 points[1024];
} route;

void route_to(route *path, plumb_vec3 point);
/* Round a bar along Z, just clear of its radius, between two angles from +X. It goes `pitch` along
 * Z in each turn. */
void route_round(route *path, plumb_vec3 center, float radius, float from, float to, float pitch);
plumb_vec3 route_end(const route *path);

/* Thin and light. */
plumb_rope_def light_line(void);
/* Ties each end to its body, where there is one, and finds the bends. */
plumb_rope_id add_route(rig *r, const plumb_rope_def *def, const route *path, plumb_body_id start,
                        plumb_body_id end);

plumb_quat along_z(void);
/* A static cylinder along Z, 2 m long. */
obstacle add_bar(rig *r, plumb_vec3 center, float radius, float friction);
/* A dynamic sphere that no body collides with. */
plumb_body_id add_load(rig *r, plumb_vec3 position, float mass);
/* A kinematic one. */
plumb_body_id add_mover(rig *r, plumb_vec3 position);
/* Takes a kinematic body there in the next step. */
void move_to(rig *r, plumb_body_id body, plumb_vec3 position);
plumb_vec3 place_of(const rig *r, plumb_body_id body);

plumb_grip_def default_grip(void);
/* The def's point is in the rig's frame for a tracked hand. */
plumb_grip_id grab(rig *r, plumb_rope_id rope, const plumb_grip_def *def);
plumb_grip_id grab_by_hand(rig *r, plumb_rope_id rope, plumb_vec3 point);
void aim_hand(rig *r, plumb_grip_id hand, plumb_vec3 target);
plumb_grip_info grip_info(const rig *r, plumb_grip_id grip);

/* How far a point is from a drawn line. */
float distance_to_shape(const rope_shape *shape, plumb_vec3 point);
/* Steps once, and returns how far from its last drawn line any of the rope now is. */
float step_and_measure_jolt(rig *r, plumb_rope_id rope);

#endif
