/* The host: the game's rigid-body engine, as a table of functions.
 *
 * Games use a ready adapter (plumb/jolt.h, plumb/bullet.h); this header is for writing another.
 * The library calls the table only from inside calls that take a non-const world, on the caller's
 * thread, and never while the host steps. Everything is in world space unless it says otherwise.
 * A host ignores an id that it does not know. Its results and their order must depend only on the
 * calls made so far, never on addresses or timing. Sensors are invisible to every query. */
#ifndef PLUMB_HOST_H
#define PLUMB_HOST_H

#include "plumb/shape.h"

enum {
    PLUMB_MOTION_MISSING = 0, /* the host has no such body */
    PLUMB_MOTION_STATIC = 1,
    PLUMB_MOTION_KINEMATIC = 2,
    PLUMB_MOTION_DYNAMIC = 3
};

/* What changes as a body moves. A missing body reads as all zeros, with the identity rotation. */
typedef struct plumb_body_state {
    plumb_pose pose;     /* of the frame that its shape was given in */
    plumb_vec3 center;   /* of mass */
    plumb_vec3 velocity; /* of the centre of mass */
    plumb_vec3 spin;     /* radians a second */
    uint32_t motion;     /* PLUMB_MOTION_... */
    uint32_t awake;      /* 1 if the host is moving it; 0 if it is asleep or static */
} plumb_body_state;

/* What is needed less often. */
typedef struct plumb_body_traits {
    plumb_bounds bounds;           /* holds the whole body as it now lies */
    float inverse_mass;            /* 0 unless dynamic */
    plumb_vec3 inverse_inertia[3]; /* rows, in world axes; 0 unless dynamic and free to turn */
    float friction;                /* Coulomb; a pair of bodies uses the root of their product */
    uint32_t layer;                /* 0 to 31 */
} plumb_body_traits;

/* Which bodies a query sees. */
typedef struct plumb_query_filter {
    uint32_t mask;        /* of layers */
    plumb_body_id ignore; /* may be null */
} plumb_query_filter;

typedef struct plumb_hit {
    plumb_body_id body;
    plumb_vec3 position; /* on the body's surface */
    plumb_vec3 normal;   /* unit; from the body toward the ray or the shape */
    float distance; /* a cast: metres travelled. An overlap: the gap, negative when they overlap */
} plumb_hit;

/* One request of a gather: the solids that may reach into a box. Extras are allowed. */
typedef struct plumb_gather_request {
    plumb_bounds bounds;
    uint32_t mask;      /* of layers */
    plumb_body_id body; /* only this body; or, when null, every body that is not awake */
} plumb_gather_request;

/* Takes what a gather finds. For each request, in order, the host calls `body` for each body found
 * and then the others for that body's parts, in the frame of the body's pose and with any scale
 * applied. Solids are sharp, without the engine's collision margin. `part` tells a body's parts
 * apart, and is the same in every gather. Arrays are copied. */
typedef struct plumb_gather_sink {
    void *context;
    void (*body)(void *context, uint32_t request, plumb_body_id body);
    void (*shape)(void *context, uint32_t part, const plumb_shape *shape, const plumb_pose *pose);
    /* A convex hull, as its surface: three corners a triangle, anticlockwise from outside. */
    void (*hull)(void *context, uint32_t part, const plumb_vec3 *corners, uint32_t triangle_count);
    /* Some triangles of a mesh or of any other surface: three corners each. */
    void (*triangles)(void *context, uint32_t part, const plumb_vec3 *corners,
                      uint32_t triangle_count);
} plumb_gather_sink;

typedef struct plumb_body_velocity {
    plumb_vec3 linear; /* of the centre of mass */
    plumb_vec3 angular;
} plumb_body_velocity;

/* Dynamic bodies that the library's constraints join. No body is in two groups. */
typedef struct plumb_solver_group {
    uint32_t first, count; /* a range of the hook's bodies; count is at least 1 */
} plumb_solver_group;

/* Lets the library's constraints take part in the host's own solver.
 *
 * The host puts each group's bodies in one island, so that they sleep and wake together. For each
 * awake group it calls `solve` once in every velocity iteration, after it has applied forces and
 * before it moves anything, with `iteration` counting from 0 in each step. `velocities` holds the
 * group's bodies in order, and the host takes back what `solve` leaves there. Different groups may
 * be solved on different threads at once. A body that has gone reads as still. */
typedef struct plumb_solver_hook {
    const plumb_body_id *bodies;
    const plumb_solver_group *groups;
    uint32_t body_count, group_count;
    void *context;
    void (*solve)(void *context, uint32_t group, uint32_t iteration,
                  plumb_body_velocity *velocities);
} plumb_solver_hook;

/* Every function is required unless it says otherwise. */
typedef struct plumb_host {
    uint32_t size;     /* sizeof(plumb_host) */
    uint32_t reserved; /* 0 */
    void *context;     /* the first argument of every function */

    void (*read_states)(void *context, const plumb_body_id *bodies, uint32_t count,
                        plumb_body_state *out_states);
    void (*read_traits)(void *context, const plumb_body_id *bodies, uint32_t count,
                        plumb_body_traits *out_traits);
    /* Writes up to `capacity` awake bodies, dynamic or kinematic. Returns how many there are. */
    uint32_t (*list_awake)(void *context, plumb_body_id *out_bodies, uint32_t capacity);

    /* Switches the engine's own gravity off for a body, or back to what it was. */
    void (*use_own_gravity)(void *context, plumb_body_id body, uint32_t enabled);
    /* Accelerates bodies through the coming step. It wakes none, skips those asleep, and leaves
     * their sleep timers running. */
    void (*accelerate)(void *context, const plumb_body_id *bodies, const plumb_vec3 *accelerations,
                       uint32_t count);
    /* These three wake the body. One that is already awake keeps its sleep timer. */
    void (*set_velocity)(void *context, plumb_body_id body, const plumb_body_velocity *velocity);
    void (*set_pose)(void *context, plumb_body_id body, const plumb_pose *pose);
    /* N·s at the centre of mass, and N·m·s about it. */
    void (*apply_impulse)(void *context, plumb_body_id body, const plumb_vec3 *linear,
                          const plumb_vec3 *angular);

    /* Wakes bodies, and restarts their sleep timers. */
    void (*wake)(void *context, const plumb_body_id *bodies, uint32_t count);
    /* Does the same for every dynamic body whose bounds meet the box. */
    void (*wake_within)(void *context, const plumb_bounds *bounds);
    /* The game is about to remove this body: drop whatever the adapter keeps for it. */
    void (*forget)(void *context, plumb_body_id body);

    /* The casts find the first hit along `motion`, and return 1, or 0 for none. Triangles are hit
     * from both sides. A ray ignores a convex solid that it starts in. A shape that starts in a
     * solid hits it at distance 0, unless it is moving out. */
    uint32_t (*cast_ray)(void *context, const plumb_vec3 *origin, const plumb_vec3 *motion,
                         const plumb_query_filter *filter, plumb_hit *out_hit);
    uint32_t (*cast_shape)(void *context, const plumb_shape *shape, const plumb_pose *pose,
                           const plumb_vec3 *motion, const plumb_query_filter *filter,
                           plumb_hit *out_hit);
    /* Finds the nearest point of each convex part or triangle within `margin` of the shape. Writes
     * the nearest `capacity` of them, nearest first, and returns how many it wrote. The depth of a
     * deep overlap may be a tenth off. */
    uint32_t (*overlap)(void *context, const plumb_shape *shape, const plumb_pose *pose,
                        float margin, const plumb_query_filter *filter, plumb_hit *out_hits,
                        uint32_t capacity);
    void (*gather)(void *context, const plumb_gather_request *requests, uint32_t count,
                   const plumb_gather_sink *sink);

    /* Replaces the hook; null clears it. The hook's arrays are copied. Returns 1, or 0 if the host
     * is out of memory. May be null: the library then solves by itself, and applies impulses. */
    uint32_t (*set_solver_hook)(void *context, const plumb_solver_hook *hook);
} plumb_host;

#endif
