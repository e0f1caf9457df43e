/* All the ropes of a world, and their part of a step. */
#ifndef PL_ROPE_ROPES_H
#define PL_ROPE_ROPES_H

#include "base/pool.h"
#include "base/tasks.h"
#include "rope/divide.h"
#include "rope/gather.h"
#include "rope/load/load.h"
#include "rope/solver/batch.h"

typedef struct pl_ropes {
    pl_context *context;
    const pl_gravity *gravity;
    pl_tasks *tasks;

    pl_pool pool;
    pl_pool pins; /* each is the id of its rope */
    pl_pool grips;
    plumb_vec3 wind;
    plumb_vec3 viewer;
    uint32_t has_viewer;

    /* A step walks these lists, in slot order, and never the pool: other sleepers cost nothing.
     * Each has room for every rope. */
    pl_outlines active;
    pl_outlines watched; /* not active, and may have to move or wake by itself */
    bool lists_are_stale;
    uint32_t wind_changed;     /* since sleepers last felt it */
    uint32_t gravity_revision; /* that they last felt */

    pl_loads loads;
    pl_divisions divisions;
    pl_movers movers;
    pl_gather gather;

    pl_batch_setting setting;
    bool is_split; /* the game may read the ropes while they are solved */
    PL_ARRAY(uint64_t) order;
    PL_ARRAY(pl_batch_job) jobs;
    PL_ARRAY(uint8_t) scratch;
    size_t scratch_per_worker;
} pl_ropes;

void pl_ropes_init(pl_ropes *ropes, pl_context *context, const pl_gravity *gravity,
                   pl_tasks *tasks);
void pl_ropes_free(pl_ropes *ropes);
void pl_ropes_visit(pl_ropes *ropes, pl_visitor *visitor);
void pl_ropes_shift_origin(pl_ropes *ropes, plumb_vec3 offset);
void pl_ropes_forget_body(pl_ropes *ropes, plumb_body_id body);
/* After a body was moved at once, from within the given bounds. */
void pl_ropes_follow_teleport(pl_ropes *ropes, plumb_body_id body, plumb_bounds left);
void pl_ropes_refresh_lists(pl_ropes *ropes);
/* After anything that a ready rope was prepared by has changed; see outline.h. */
void pl_rope_unready(pl_ropes *ropes, pl_rope *rope);
void pl_ropes_unready(pl_ropes *ropes);

/* Makes room in the lists for so many ropes. */
bool pl_ropes_reserve(pl_ropes *ropes, uint32_t count);
/* Moves a whole rope into the pool. On failure it frees what the rope owns. */
plumb_status pl_ropes_adopt(pl_ropes *ropes, pl_rope *made, plumb_rope_id *out_rope);
plumb_status pl_rope_create(pl_ropes *ropes, const plumb_rope_def *def, plumb_rope_id *out_rope);
plumb_status pl_rope_set(pl_ropes *ropes, pl_rope *rope, const plumb_rope_def *def);
void pl_rope_destroy(pl_ropes *ropes, pl_rope *rope);
plumb_status pl_rope_cut(pl_ropes *ropes, pl_rope *rope, float at, plumb_rope_id *out_other);
bool pl_rope_is_overloaded(const pl_rope *rope);
void pl_rope_break_if_overloaded(pl_ropes *ropes, pl_rope *rope);

plumb_status pl_pin_create(pl_ropes *ropes, pl_rope *rope, const plumb_pin_def *def,
                           plumb_pin_id *out_pin);
/* Null for a stale id. */
pl_anchor *pl_pin_find(const pl_ropes *ropes, plumb_pin_id pin, pl_rope **out_rope);
/* Lets go of any hold. */
void pl_rope_let_go(pl_ropes *ropes, pl_rope *rope, pl_anchor *hold);

/* Makes a rope active. pl_rope_disturb also wakes the bodies that hold it, for a change that they
 * would feel. */
void pl_rope_wake(pl_ropes *ropes, pl_rope *rope);
void pl_rope_wake_holders(pl_ropes *ropes, const pl_rope *rope);
void pl_rope_disturb(pl_ropes *ropes, pl_rope *rope);
/* Sets the ropes' detail levels, and wakes those that have cause to. */
void pl_ropes_rouse(pl_ropes *ropes, float dt);
plumb_vec3 pl_rope_mean_gravity(const pl_rope *rope, const pl_gravity *gravity);
/* Counts how long it has been still, unless that would be long enough to sleep. */
bool pl_rope_stays_awake(const pl_ropes *ropes, pl_rope *rope, float dt);
void pl_rope_sleep_if_still(pl_ropes *ropes, pl_rope *rope, float dt);
/* Takes a rope that is not active along with its frame. */
void pl_rope_carry(pl_rope *rope, const pl_context *context);

/* Wakes the sleepers that awake bodies pass, and notes how fast those are. */
void pl_ropes_meet_movers(pl_ropes *ropes, float dt);
/* Each active rope joins once its guides have their targets. The gather then gives each its
 * neighbours, and the substeps that it needs among them. */
void pl_rope_join_gather(const pl_ropes *ropes, pl_rope *rope, float dt);
void pl_ropes_gather(pl_ropes *ropes, float dt);
/* Between steps, with the awake bodies freshly read: traces the paths that are stale. */
void pl_ropes_find_bends(pl_ropes *ropes);
/* Pushes its neighbours back and raises its contact events, before it takes its new nodes. */
void pl_rope_hand_over_contacts(pl_ropes *ropes, pl_rope *rope, float dt);
/* Whether something that moves against its frame is close by: of an active rope, and of a sleeper.
 */
bool pl_rope_is_disturbed(const pl_rope *rope);
bool pl_rope_is_carried_into_something(const pl_ropes *ropes, const pl_rope *rope, float dt);

/* A worker may prepare a routine rope, since that calls no host and allocates nothing. */
void pl_rope_prepare(pl_ropes *ropes, pl_rope *rope, float dt);
/* For a worker: goes as far as it can without the host, memory or events, and renews the rope's
 * outline. The stepping thread takes it on from there. */
void pl_rope_finish_alone(pl_ropes *ropes, pl_rope *rope, float dt);
void pl_rope_finish(pl_ropes *ropes, pl_rope *rope, uint8_t progress, float dt);

/* The stages of a step: before the host's, after it, and at the finish. */
void pl_ropes_hold_bodies(pl_ropes *ropes, const pl_falling *falling, float dt);
void pl_ropes_begin(pl_ropes *ropes, float dt, bool is_split);
void pl_ropes_finish(pl_ropes *ropes);

#endif
