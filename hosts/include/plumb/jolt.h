/* Makes a game's Jolt world the host.
 *
 * The adapter installs no listener, filter or job system, so the game's own keep working. It takes
 * no body locks: no other thread may change the system during a call into the library. Soft bodies,
 * and bodies that are not added to the system, count as missing. Compile the adapter with the same
 * Jolt settings as the game. */
#ifndef PLUMB_JOLT_H
#define PLUMB_JOLT_H

#include "plumb/host.h"

#ifdef __cplusplus
namespace JPH {
class PhysicsSystem;
}
typedef JPH::PhysicsSystem plumb_jolt_system;
#else
typedef void plumb_jolt_system;
#endif

typedef struct plumb_jolt plumb_jolt;

typedef struct plumb_jolt_def {
    uint32_t size;
    uint32_t reserved;         /* 0 */
    plumb_jolt_system *system; /* after its Init; it must outlive the adapter */
    /* Gives the library's layer for one of the game's object layers, on the thread that calls the
     * library. Null, the default, keeps the number. Anything above 31 counts as 31. */
    uint32_t (*layer_of)(void *context, uint32_t object_layer);
    void *layer_context;
} plumb_jolt_def;

PLUMB_API plumb_status plumb_jolt_def_init(plumb_jolt_def *def, uint32_t size);
/* `out_error` may be null. */
PLUMB_API plumb_status plumb_jolt_create(const plumb_jolt_def *def, plumb_jolt **out_adapter,
                                         plumb_error *out_error);
/* Gives bodies their own gravity back, and takes the adapter's constraints out of the system.
 * Destroy any world that uses its host first. Null is ignored. */
PLUMB_API void plumb_jolt_destroy(plumb_jolt *adapter);

/* For plumb_world_def. The adapter owns it. */
PLUMB_API const plumb_host *plumb_jolt_host(plumb_jolt *adapter);

/* From BodyID::GetIndexAndSequenceNumber(), and back to the argument of BodyID's constructor. The
 * invalid id and the null id stand for each other. Any thread may call these. */
PLUMB_API plumb_body_id plumb_jolt_body_id(uint32_t jolt_id);
PLUMB_API uint32_t plumb_jolt_native_id(plumb_body_id body);

#endif
