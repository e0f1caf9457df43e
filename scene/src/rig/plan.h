/* How each rope and body of a simulation starts: as the file lays it out, from a bake, or set up to
 * settle. Ropes that share a load are a group, which starts in one way or the other as a whole. */
#ifndef SC_RIG_PLAN_H
#define SC_RIG_PLAN_H

#include "description.h"
#include "plumb/scene_rigging.h"

typedef struct sc_rope_plan {
    uint32_t bake;         /* PLUMB_BAKE_... */
    const char *why_stale; /* as in "its path has changed" */
    uint32_t joined_to;    /* another of its group, or itself: see sc_group_of */
    bool is_set_up;
    uint32_t first_load; /* of those that it claimed first; PLUMB_SCENE_NONE ends the chain */
} sc_rope_plan;

typedef struct sc_body_plan {
    const plumb_pose *baked;  /* null to start where the file has it */
    uint32_t rope, next_load; /* who claimed it first as a load, or PLUMB_SCENE_NONE */
    uint64_t digest;          /* of its shape; 0 until it is needed */
} sc_body_plan;

typedef struct sc_rig_plan {
    sc_arena arena;
    const sc_description *scene;
    sc_rope_plan *ropes;
    sc_body_plan *bodies;
    bool is_rigging; /* all holds still, but the ropes that are set up and their loads */
} sc_rig_plan;

/* ---- plan.c. Free the plan's arena afterward, even on a failure. ---- */

/* One that uses no bake, and has no groups. */
plumb_status sc_plan_plainly(sc_rig_plan *plan, const sc_description *scene,
                             plumb_scene_error *error);
/* One that uses each bake that matches. */
plumb_status sc_plan_bakes(sc_rig_plan *plan, const sc_description *scene,
                           plumb_scene_error *error);

void sc_forget_groups(sc_rig_plan *plan);
/* Makes a body a rope's load, and so joins that rope to any other that has it. */
void sc_claim_load(sc_rig_plan *plan, uint32_t rope, uint32_t body);
/* The one rope that stands for all in its group. */
uint32_t sc_group_of(const sc_rig_plan *plan, uint32_t rope);

static inline bool sc_is_settling_load(const sc_rig_plan *plan, uint32_t body)
{
    uint32_t rope = plan->bodies[body].rope;
    return rope != PLUMB_SCENE_NONE && plan->ropes[rope].is_set_up;
}

/* What holds a rope: its two ends, and then its pins. */
static inline uint32_t sc_hold_count(const sc_rope *rope) { return 2 + rope->pins.count; }

static inline sc_link sc_hold_at(const sc_rope *rope, uint32_t i)
{
    return i == 0 ? rope->start : i == 1 ? rope->end : rope->pins.items[i - 2].body;
}

/* ---- match.c ---- */

typedef struct sc_bake_digest {
    char text[48];
} sc_bake_digest;

/* Of all that a bake depends on: the rope's settings, and these bodies, which must exist. */
sc_bake_digest sc_digest_bake(const sc_rig_plan *plan, const sc_rope *rope,
                              const sc_baked_body *bodies, uint32_t body_count);

/* Null if the rope's bake matches. */
const char *sc_why_stale(const sc_rig_plan *plan, const sc_rope *rope);

#endif
