/* The least that can be a host, in plain C, so that the core's tests have bodies on any platform.
 *
 * Ropes see every body. Dynamic bodies are spheres, which meet only the plane y = 0, and that is
 * all that casts and overlaps see. A copy of the struct is its saved state. Unless it is
 * lenient, it fails the test if the library gives it a number that is not finite. */
#ifndef PLUMB_TESTS_TOY_HOST_H
#define PLUMB_TESTS_TOY_HOST_H

#include "plumb/host.h"
#include "support/test.h"

/* Each is its own id. */
enum {
    TOY_FLOOR = 1, /* a box, whose top is that plane */
    TOY_BAR,       /* a capsule along Z, through (0, 3, 0) */
    TOY_DRUM,      /* a cylinder that stands at (4, 0, 0) */
    TOY_SPIKE,     /* a hull at (8, 0, 0) */
    TOY_RAMP,      /* the same, as triangles, at (12, 0, 0) */
    TOY_PADDLE,    /* a kinematic box that turns, at (16, 1, 0) */
    TOY_LIGHT,     /* 5 kg, under one side of the bar */
    TOY_HEAVY,     /* 12 kg, under the other */
    TOY_BALL,      /* 2 kg, at (20, 2, 0) */
    TOY_WALKER,    /* 70 kg, on the floor at (0, 0.5, 5) */
    TOY_END
};

typedef struct toy_body {
    plumb_body_state state;
    plumb_shape shape; /* none for the spike and the ramp */
    float inverse_mass;
    plumb_vec3 acceleration;
    bool lacks_own_gravity;
} toy_body;

typedef struct toy_host {
    toy_body bodies[TOY_END]; /* the first is the missing one */
    bool is_lenient;          /* it takes zero for a number that is not finite */
} toy_host;

static inline plumb_body_id toy_id(uint32_t body) { return (plumb_body_id){body}; }

/* Returns its table, which has no solver hook. */
plumb_host toy_host_init(toy_host *toy);
void toy_host_step(toy_host *toy, float dt);

#endif
