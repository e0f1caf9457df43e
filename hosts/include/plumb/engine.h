/* Makes a host's world and its bodies, the same way on every engine.
 *
 * A game has its own world, and needs none of this. It is for scene files, examples and tests. An
 * engine's own gravity is off, and its bodies have no damping. A dynamic body has an even density;
 * a kinematic one turns about its frame's origin. A pair bounces by the greater restitution. One
 * thread at a time. */
#ifndef PLUMB_ENGINE_H
#define PLUMB_ENGINE_H

#include <stddef.h>

#include "plumb/host.h"

typedef struct plumb_engine plumb_engine;

enum {
    PLUMB_PART_SHAPE = 0,
    PLUMB_PART_HULL = 1, /* the convex hull of `points` */
    PLUMB_PART_MESH = 2  /* `triangles` over `points`; not for dynamic bodies */
};

/* One piece of a body. Its arrays are copied. */
typedef struct plumb_part {
    uint32_t kind;   /* PLUMB_PART_... */
    plumb_pose pose; /* in the body's frame */
    plumb_shape shape;
    uint32_t point_count, triangle_count;
    const plumb_vec3 *points;
    const uint32_t *triangles; /* three indices each, anticlockwise from the open side */
} plumb_part;

typedef struct plumb_engine_def {
    uint32_t size;
    uint32_t threads;    /* 0, the default, is one for each core */
    uint32_t max_bodies; /* 16,384 */
} plumb_engine_def;

typedef struct plumb_engine_body_def {
    uint32_t size;
    uint32_t part_count; /* at least 1; more make a compound */
    const plumb_part *parts;
    uint32_t motion; /* PLUMB_MOTION_...; static */
    float mass;      /* of a dynamic body, above 0; 1 */
    plumb_pose pose;
    plumb_vec3 velocity;     /* a kinematic body keeps its velocity and spin until they are set */
    plumb_vec3 spin;         /* radians a second */
    float friction;          /* at least 0; 0.5 */
    float restitution;       /* 0 to 1; 0 */
    uint32_t continuous;     /* 1 sweeps it, so that it cannot pass through thin things; 0 */
    uint32_t upright;        /* 1 lets nothing turn it but set_pose, as a character needs; 0 */
    uint32_t layer;          /* 0 to 31; 0 */
    uint32_t collision_mask; /* two bodies collide if each is in the other's mask; all */
    uint32_t reserved;       /* 0 */
} plumb_engine_body_def;

/* The name of each engine that this build can run on this CPU, the default first: "jolt", "bullet".
 * Null past the last. The strings are static. */
PLUMB_API const char *plumb_engine_name(uint32_t index);

PLUMB_API plumb_status plumb_engine_def_init(plumb_engine_def *def, uint32_t size);
/* A null name is the default engine. `out_error` may be null, here and below. */
PLUMB_API plumb_status plumb_engine_create(const char *name, const plumb_engine_def *def,
                                           plumb_engine **out_engine, plumb_error *out_error);
/* Destroy any world that uses its host first. Null is ignored. */
PLUMB_API void plumb_engine_destroy(plumb_engine *engine);

/* The adapter round this engine's world, for plumb_world_def. The engine owns it. */
PLUMB_API const plumb_host *plumb_engine_host(plumb_engine *engine);

PLUMB_API plumb_status plumb_engine_body_def_init(plumb_engine_body_def *def, uint32_t size);
PLUMB_API plumb_status plumb_engine_add_body(plumb_engine *engine, const plumb_engine_body_def *def,
                                             plumb_body_id *out_body, plumb_error *out_error);
/* Call plumb_body_will_be_removed first. */
PLUMB_API plumb_status plumb_engine_remove_body(plumb_engine *engine, plumb_body_id body);

/* Makes queries quick after many bodies were added, as the next step would. Call it before making
 * many ropes, since each asks what is near it. */
PLUMB_API plumb_status plumb_engine_sort_bodies(plumb_engine *engine);

/* PLUMB_ERROR_LIMIT means that the step ran, but out of room for contacts: raise max_bodies. */
PLUMB_API plumb_status plumb_engine_step(plumb_engine *engine, float dt);

/* Writes how every body lies, moves and sleeps. The sizes go as for plumb_world_save. */
PLUMB_API plumb_status plumb_engine_save(plumb_engine *engine, void *out_state, size_t capacity,
                                         size_t *out_size);
/* A state has no shapes in it, so the engine must be of the same kind and have the same bodies as
 * when it was saved. If not, or if the state is damaged, the status is PLUMB_ERROR_STATE. Jolt then
 * goes on bit for bit as it did. Bullet finds its contacts anew, and so only nearly does.
 *
 * Jolt trusts what it reads, and a checksum stops only accidents: take no state from a stranger. */
PLUMB_API plumb_status plumb_engine_restore(plumb_engine *engine, const void *state, size_t size,
                                            plumb_error *out_error);

#endif
