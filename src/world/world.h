/* The world owns the subjects. The files beside this one are the public API: each checks its
 * arguments and the step's phase, and hands over to a subject. */
#ifndef PL_WORLD_WORLD_H
#define PL_WORLD_WORLD_H

#include "base/tasks.h"
#include "body/body.h"
#include "camera/camera.h"
#include "character/character.h"
#include "gravity/gravity.h"
#include "plumb/world.h"
#include "rope/ropes.h"
#include "tube/tubes.h"

typedef enum pl_phase {
    PL_BETWEEN_STEPS,
    PL_HOST_STEPPING,  /* after the pre-step */
    PL_ROPES_IN_FLIGHT /* after the post-step's beginning */
} pl_phase;

struct plumb_world {
    pl_context context;
    pl_tasks tasks;
    pl_phase phase;
    float dt; /* of this step, or of the last */
    uint64_t steps;
    pl_events events; /* of the last finished step */

    pl_gravity gravity;
    pl_bodies bodies;
    pl_characters characters;
    pl_pool cameras;
    pl_ropes ropes;
    pl_tubes tubes; /* only drawn, and so no part of the state */
};

static inline pl_surroundings pl_surroundings_in(const plumb_world *world)
{
    return (pl_surroundings){&world->gravity, &world->bodies, &world->cameras};
}

/* Switches the host's own gravity for every added body and every character. */
void pl_world_set_own_gravity(const plumb_world *world, bool enabled);
/* Frees the subjects and the events, and leaves the host's bodies as they are. */
void pl_world_free_contents(plumb_world *world, pl_context *context);

/* Says what call the step is waiting for. */
void pl_describe_phase(plumb_world *world);

static inline plumb_status pl_check_phase(plumb_world *world, pl_phase phase)
{
    if (!world) {
        return PLUMB_ERROR_NULL;
    }
    if (world->phase != phase) {
        pl_describe_phase(world);
        return PLUMB_ERROR_ORDER;
    }
    return PLUMB_OK;
}

/* What every call that changes the world begins with. */
static inline plumb_status pl_check_idle(plumb_world *world)
{
    return pl_check_phase(world, PL_BETWEEN_STEPS);
}

#endif
