/* A rig on an engine, and its bodies. Poses and velocities are in the rig's frame. */
#ifndef PLUMB_TESTS_RIG_BODIES_H
#define PLUMB_TESTS_RIG_BODIES_H

#include "plumb/engine.h"
#include "support/rig.h"

/* Runs cmocka's tests once for each engine, with the engine's name as their state. */
int run_on_every_engine(const struct CMUnitTest *tests, size_t count);

rig *rig_open_on(const char *engine);
/* The host is the engine's. With `hooked` false it has no solver hook. */
rig *rig_open_on_with(const char *engine, const plumb_world_def *def, bool hooked);
const plumb_host *rig_host(const rig *r);

plumb_part sphere_part(float radius);
plumb_part box_part(plumb_vec3 size);
plumb_part capsule_part(float radius, float length);
plumb_part cylinder_part(float radius, float length);

/* With no parts yet. */
plumb_engine_body_def body_at(uint32_t motion, plumb_vec3 position);
/* A dynamic body is put under the fields. */
plumb_body_id rig_add_body(rig *r, const plumb_engine_body_def *def);
/* The same, with this as its only part. */
plumb_body_id rig_add_solid(rig *r, const plumb_engine_body_def *def, plumb_part part);
/* A dynamic sphere, 10 cm in radius. */
plumb_body_id rig_add_weight(rig *r, plumb_vec3 position, float mass);
void rig_remove_body(rig *r, plumb_body_id body);

plumb_body_state rig_body(const rig *r, plumb_body_id body);
void rig_set_velocity(rig *r, plumb_body_id body, plumb_vec3 velocity, plumb_vec3 spin);
void rig_teleport(rig *r, plumb_body_id body, plumb_pose pose);

#endif
