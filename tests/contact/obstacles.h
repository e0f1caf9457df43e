/* Obstacles of every kind of shape, and distances to them that owe nothing to the library. */
#ifndef PLUMB_TESTS_OBSTACLES_H
#define PLUMB_TESTS_OBSTACLES_H

#include "support/rig_bodies.h"

typedef enum obstacle_kind {
    BOX,
    HULL,
    MESH,
    COMPOUND, /* these four are all the same box */
    CYLINDER,
    CAPSULE,
    SPHERE,
    OBSTACLE_KINDS
} obstacle_kind;

typedef struct obstacle {
    obstacle_kind kind;
    plumb_vec3 size; /* a round one is size.x across, and size.y along its axis */
    plumb_body_id body;
} obstacle;

obstacle add_obstacle(rig *r, const plumb_engine_body_def *def, obstacle_kind kind,
                      plumb_vec3 size);
/* A static box with its top at y = 0. */
obstacle add_floor(rig *r, obstacle_kind kind, float friction);

/* Free at both ends, and with no drag. */
plumb_rope_def loose_rope(void);

/* From the obstacle as it now lies; negative inside. */
float distance_to_obstacle(const rig *r, const obstacle *solid, plumb_vec3 point);
/* Of the nearest point of the rope's centre line. */
float clearance_of_rope(const rig *r, const obstacle *solid, plumb_rope_id rope);

#endif
