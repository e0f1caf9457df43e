/* Makes a game's Bullet world the host.
 *
 * The adapter sets no callback and uses no body's user pointer or index, so the game's own keep
 * working. Step the world with stepSimulation(dt, 0). While ropes hold bodies, the adapter keeps
 * m_leastSquaresResidualThreshold negative, so that the solver runs all its iterations. Ghost
 * objects and those without contact response are sensors; soft bodies count as missing. Compile the
 * adapter with the same precision as the game. One thread at a time. */
#ifndef PLUMB_BULLET_H
#define PLUMB_BULLET_H

#include "plumb/host.h"

#ifdef __cplusplus
class btCollisionObject;
class btDiscreteDynamicsWorld;
typedef btCollisionObject plumb_bullet_object;
typedef btDiscreteDynamicsWorld plumb_bullet_world;
#else
typedef void plumb_bullet_object;
typedef void plumb_bullet_world;
#endif

typedef struct plumb_bullet plumb_bullet;

typedef struct plumb_bullet_def {
    uint32_t size;
    uint32_t reserved;         /* 0 */
    plumb_bullet_world *world; /* it must outlive the adapter */
    /* Gives the library's layer for an object, on the thread that calls the library. Null, the
     * default, takes the lowest bit of its collision group. Anything above 31 counts as 31. */
    uint32_t (*layer_of)(void *context, const plumb_bullet_object *object);
    void *layer_context;
} plumb_bullet_def;

PLUMB_API plumb_status plumb_bullet_def_init(plumb_bullet_def *def, uint32_t size);
/* `out_error` may be null. */
PLUMB_API plumb_status plumb_bullet_create(const plumb_bullet_def *def, plumb_bullet **out_adapter,
                                           plumb_error *out_error);
/* Gives bodies their own gravity back, and takes the adapter's constraints out of the world.
 * Destroy any plumb_world that uses its host first. Null is ignored. */
PLUMB_API void plumb_bullet_destroy(plumb_bullet *adapter);

/* For plumb_world_def. The adapter owns it. */
PLUMB_API const plumb_host *plumb_bullet_host(plumb_bullet *adapter);

/* An object gets its id when it is first asked for, and keeps it while it is in the world. Null if
 * the object is not in the world, or there is no room: the limit is 1,048,575 ids at once. */
PLUMB_API plumb_body_id plumb_bullet_body_id(plumb_bullet *adapter, plumb_bullet_object *object);
/* Null if the id is null, its object is gone, or plumb_body_will_be_removed has been told of it. */
PLUMB_API plumb_bullet_object *plumb_bullet_object_of(plumb_bullet *adapter, plumb_body_id body);

/* Bullet puts a body's frame at its centre of mass. If the game thinks of the body in another, this
 * says where that one lies in Bullet's, and the library's poses and local points then use it. */
PLUMB_API plumb_status plumb_bullet_set_frame(plumb_bullet *adapter, plumb_body_id body,
                                              const plumb_pose *frame);

#endif
