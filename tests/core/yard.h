/* A world on the toy host with some of everything in it, and a script that keeps it busy. It calls
 * no inexact function of libm, so it is the same on every platform. */
#ifndef PLUMB_TESTS_YARD_H
#define PLUMB_TESTS_YARD_H

#include "core/toy_host.h"
#include "support/rig.h"

enum { YARD_STEPS = 150, YARD_LABEL = 7 };

enum { OVER_BAR, ON_DRUM, ON_SPIKE, ON_RAMP, PADDLED, TETHER, SLEEPER, SWING, YARD_ROPES };

typedef struct yard {
    toy_host toy;
    plumb_world *world;
    plumb_field_id pull, whirl;
    plumb_rope_id ropes[YARD_ROPES];
    plumb_pin_id pin;
    plumb_grip_id hand;
    plumb_character_id walker;
    plumb_camera_id camera;
} yard;

/* The def's host is ignored. Do not move the yard afterwards. */
void yard_open(yard *y, const plumb_world_def *def);
void yard_close(yard *y);

/* One step, after whatever the script does at the world's count of steps. */
void yard_step(yard *y);
void yard_run_to(yard *y, uint64_t steps);
/* Of the world, of its events, of what is drawn, and of the host's bodies. */
uint64_t yard_hash(const yard *y);

typedef struct saved_state {
    char *bytes; /* to be freed */
    size_t size;
} saved_state;

saved_state save_world(const plumb_world *world);

#endif
