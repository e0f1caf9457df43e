/* The host's bodies under the fields. A step visits only those that the host lists as awake. */
#ifndef PL_BODY_BODY_H
#define PL_BODY_BODY_H

#include "body/index.h"
#include "gravity/gravity.h"
#include "plumb/body.h"

#define PL_MAX_SUPPORTS 12

/* Three cache lines, since the host's step leaves none of it in the cache: the first serves the
 * pre-step, the second holds the poses, and the third is for bodies that are coming to rest. */
typedef struct pl_body {
    plumb_body_id id;
    uint32_t started, ended;  /* the last steps that it moved in, and that it was awake after */
    plumb_vec3 gravity;       /* scaled; while it floats or sleeps, the last that it felt */
    plumb_vec3 free_velocity; /* what this step would leave it with, if it touched nothing */
    float timer_age;          /* seconds since we restarted the host's sleep timer */
    uint8_t dynamic, falling, floating, support_count;
    plumb_body_def def;

    plumb_pose before, after;

    plumb_vec3 center; /* where it sleeps */
    float still_time;
    plumb_body_id supports[PL_MAX_SUPPORTS]; /* while it floats: what could move from under it */
} pl_body;

/* Zeroed, it has no bodies. */
typedef struct pl_bodies {
    PL_ARRAY(pl_body) all;
    pl_body_index index;
    uint32_t step, ended_step;
    uint32_t any_floated;      /* in the last step */
    uint32_t gravity_revision; /* that the sleepers were last checked against */

    /* For use within a step; each has room for every body. */
    PL_ARRAY(uint32_t) stepping;  /* places in `all`, */
    PL_ARRAY(uint32_t) states_at; /* and in the context's awake list */
    PL_ARRAY(plumb_vec3) vectors;
    PL_ARRAY(plumb_body_id) pulled;
    PL_ARRAY(plumb_body_id) roused;
} pl_bodies;

/* Null for a body that was not added. Good until a body is added or released. */
static inline pl_body *pl_body_find(const pl_bodies *bodies, plumb_body_id id)
{
    uint32_t place = pl_body_index_find(&bodies->index, id);
    return place == PL_NO_PLACE ? NULL : &bodies->all.items[place];
}

plumb_body_def pl_body_defaults(void);
plumb_status pl_body_add(pl_bodies *bodies, pl_context *context, plumb_body_id id,
                         const plumb_body_def *def);
plumb_status pl_body_set(pl_bodies *bodies, pl_context *context, pl_body *body,
                         const plumb_body_def *def);
void pl_body_release(pl_bodies *bodies, const pl_context *context, pl_body *body);
uint32_t pl_body_activity(const pl_bodies *bodies, const pl_body *body);
plumb_pose pl_body_pose(const pl_bodies *bodies, const pl_body *body, float blend);

/* These two take any body of the host. */
void pl_bodies_wake_around(pl_bodies *bodies, const pl_context *context, plumb_body_id id);
void pl_bodies_teleport(pl_bodies *bodies, const pl_context *context, plumb_body_id id,
                        plumb_pose pose);

void pl_bodies_shift_origin(pl_bodies *bodies, plumb_vec3 offset);
void pl_bodies_visit(pl_bodies *bodies, pl_visitor *visitor);
void pl_bodies_free(pl_bodies *bodies, pl_context *context);

/* The stages of a step, in order. Each needs the context's awake list to be fresh. */
void pl_bodies_wake_for_fields(pl_bodies *bodies, pl_context *context, const pl_gravity *gravity);
void pl_bodies_apply_gravity(pl_bodies *bodies, const pl_context *context,
                             const pl_gravity *gravity, float dt);
void pl_bodies_read_results(pl_bodies *bodies, const pl_context *context, float dt);

/* Until a step has shown that something holds it, a body that was disturbed counts as falling. */
static inline void pl_body_disturb(pl_body *body)
{
    body->floating = 0;
    body->still_time = 0;
    body->falling = 1;
}

/* Whether gravity has changed enough to disturb something that came to rest under `felt`. */
static inline bool pl_gravity_disturbs(plumb_vec3 felt, plumb_vec3 now)
{
    return v3_distance(felt, now) > 0.03f * v3_length(felt) + 1e-6f;
}

#endif
