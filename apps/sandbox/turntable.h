/* A camera that circles a point, for scenes with nothing to follow. */
#ifndef SANDBOX_TURNTABLE_H
#define SANDBOX_TURNTABLE_H

#include "base/scalar.h"
#include "plumb/base.h"

#define TURNTABLE_FIELD_OF_VIEW (40 * PL_DEGREE)

typedef struct turntable {
    plumb_vec3 target;
    plumb_quat level; /* +Y is up, and -Z the way that it faces */
    float pitch;      /* positive looks down */
    float distance;
} turntable;

/* `up` is a unit vector. The eye and the target may lie along it. */
turntable turntable_between(plumb_vec3 eye, plumb_vec3 target, plumb_vec3 up);
/* Radians, right and down. */
void turntable_turn(turntable *table, float yaw, float pitch);
/* Slides the target across up, by shares of the distance. */
void turntable_pan(turntable *table, float right, float forward);
/* The same across the picture. */
void turntable_slide(turntable *table, float right, float up);
plumb_pose turntable_pose(const turntable *table);

#endif
