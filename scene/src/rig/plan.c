#include "rig/plan.h"

#include <string.h>

#include "base/vec.h"
#include "read/names.h"

#define SHARED_LOAD "it shares a load with a rope whose bake is missing, stale or from another time"

static uint32_t rope_count(const sc_rig_plan *plan) { return plan->scene->lists[SC_ROPE].count; }

void sc_forget_groups(sc_rig_plan *plan)
{
    for (uint32_t i = 0; i < rope_count(plan); i++) {
        plan->ropes[i].joined_to = i;
        plan->ropes[i].first_load = PLUMB_SCENE_NONE;
    }
    for (uint32_t i = 0; i < plan->scene->lists[SC_BODY].count; i++) {
        plan->bodies[i].rope = PLUMB_SCENE_NONE;
    }
}

/* Each look halves the way for the next. */
uint32_t sc_group_of(const sc_rig_plan *plan, uint32_t rope)
{
    sc_rope_plan *ropes = plan->ropes;
    while (ropes[rope].joined_to != rope) {
        ropes[rope].joined_to = ropes[ropes[rope].joined_to].joined_to;
        rope = ropes[rope].joined_to;
    }
    return rope;
}

void sc_claim_load(sc_rig_plan *plan, uint32_t rope, uint32_t body)
{
    sc_body_plan *load = &plan->bodies[body];
    if (load->rope == PLUMB_SCENE_NONE) {
        load->rope = rope;
        load->next_load = plan->ropes[rope].first_load;
        plan->ropes[rope].first_load = body;
    }
    uint32_t group = sc_group_of(plan, load->rope);
    plan->ropes[sc_group_of(plan, rope)].joined_to = group;
}

plumb_status sc_plan_plainly(sc_rig_plan *plan, const sc_description *scene,
                             plumb_scene_error *error)
{
    *plan = (sc_rig_plan){.scene = scene};
    plan->ropes = sc_arena_take(&plan->arena, rope_count(plan), sizeof *plan->ropes);
    plan->bodies = sc_arena_take(&plan->arena, scene->lists[SC_BODY].count, sizeof *plan->bodies);
    if (!plan->ropes || !plan->bodies) {
        return SC_NO_MEMORY(error);
    }
    sc_forget_groups(plan);
    return PLUMB_OK;
}

static void spoil(sc_rope_plan *rope, const char *why)
{
    if (rope->bake == PLUMB_BAKE_USED) {
        rope->bake = PLUMB_BAKE_STALE;
        rope->why_stale = why;
    }
}

/* Judges a bake by itself, and puts its loads where it says. */
static void take_bake(sc_rig_plan *plan, uint32_t place)
{
    const sc_rope *rope = sc_item_at(plan->scene, SC_ROPE, place);
    if (!rope->bake.nodes) {
        return;
    }
    const char *why = sc_why_stale(plan, rope);
    plan->ropes[place].bake = why ? PLUMB_BAKE_STALE : PLUMB_BAKE_USED;
    plan->ropes[place].why_stale = why;
    for (uint32_t i = 0; !why && i < rope->bake.body_count; i++) {
        const sc_baked_body *baked = &rope->bake.bodies[i];
        uint32_t body = sc_find_name(plan->scene, SC_BODY, baked->name, strlen(baked->name));
        const plumb_pose **pose = &plan->bodies[body].baked;
        if (!baked->is_load) {
            continue;
        }
        if (*pose && v3_distance((*pose)->position, baked->pose.position) > 0) {
            spoil(&plan->ropes[place], SHARED_LOAD);
        }
        *pose = &baked->pose;
        sc_claim_load(plan, place, body);
    }
}

/* A rope on its path is tied to where the file has its load, so no bake may move that load. */
static void spoil_mixed_groups(sc_rig_plan *plan)
{
    for (uint32_t i = 0; i < rope_count(plan); i++) {
        const sc_rope *rope = sc_item_at(plan->scene, SC_ROPE, i);
        for (uint32_t j = 0; j < sc_hold_count(rope); j++) {
            sc_link hold = sc_hold_at(rope, j);
            if (hold.kind == SC_BODY && plan->bodies[hold.place].baked) {
                sc_claim_load(plan, i, hold.place);
            }
        }
    }
    for (uint32_t i = 0; i < rope_count(plan); i++) {
        if (plan->ropes[i].bake != PLUMB_BAKE_USED) {
            spoil(&plan->ropes[sc_group_of(plan, i)], SHARED_LOAD);
        }
    }
    for (uint32_t i = 0; i < rope_count(plan); i++) {
        if (plan->ropes[sc_group_of(plan, i)].bake != PLUMB_BAKE_USED) {
            spoil(&plan->ropes[i], SHARED_LOAD);
            for (uint32_t load = plan->ropes[i].first_load; load != PLUMB_SCENE_NONE;
                 load = plan->bodies[load].next_load) {
                plan->bodies[load].baked = NULL;
            }
        }
    }
}

plumb_status sc_plan_bakes(sc_rig_plan *plan, const sc_description *scene, plumb_scene_error *error)
{
    PL_TRY(sc_plan_plainly(plan, scene, error));
    for (uint32_t i = 0; i < rope_count(plan); i++) {
        take_bake(plan, i);
    }
    spoil_mixed_groups(plan);
    return PLUMB_OK;
}
