/* Checks a host against plumb/host.h.
 *
 * To run it on your own adapter, fill a subject with functions that build your engine's world, link
 * plumb_conformance, and return run_conformance from main. */
#ifndef PLUMB_TESTS_CONFORMANCE_H
#define PLUMB_TESTS_CONFORMANCE_H

#include "plumb/engine.h"

/* A world has no gravity or damping, and its bodies sleep within two seconds of coming to rest. */
typedef struct host_subject {
    const char *name;
    void *(*create)(const char *name, uint32_t threads);
    void (*destroy)(void *world);
    const plumb_host *(*host)(void *world);
    plumb_body_id (*add_body)(void *world, const plumb_engine_body_def *def);
    void (*remove_body)(void *world, plumb_body_id body); /* it calls the host's `forget` */
    void (*step)(void *world, float dt);
} host_subject;

/* Returns how many tests failed. */
int run_conformance(const host_subject *subject);

#endif
