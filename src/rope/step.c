/* The ropes' step: get each ready, solve them in batches on the workers, and take the results. */
#include "rope/jobs.h"

void pl_ropes_hold_bodies(pl_ropes *ropes, const pl_falling *falling, float dt)
{
    if (dt != ropes->setting.dt) {
        pl_ropes_unready(ropes);
    }
    pl_ropes_find_bends(ropes);
    pl_loads_begin(&ropes->loads, falling->bodies);
    const pl_outlines *lists[] = {&ropes->active, &ropes->watched};
    for (uint32_t list = 0; list < 2; list++) {
        PL_FOR_UNREADY (*lists[list], outline) {
            pl_prefetch_ropes(lists[list], outline);
            pl_loads_add_rope(&ropes->loads, ropes->context, &ropes->grips, outline->rope, dt);
        }
    }
    pl_limits_submit(&ropes->loads.limits, ropes->context, falling, dt);
}

void pl_ropes_begin(pl_ropes *ropes, float dt, bool is_split)
{
    ropes->setting = (pl_batch_setting){.gravity = ropes->gravity, .wind = ropes->wind, .dt = dt};
    ropes->is_split = is_split;
    pl_loads_collect(&ropes->loads, ropes->context, &ropes->grips, dt);
    pl_ropes_rouse(ropes, dt);
    pl_ropes_meet_movers(ropes, dt);
    pl_ropes_refresh_lists(ropes);
    PL_FOR_UNREADY (ropes->active, outline) {
        pl_prefetch_ropes(&ropes->active, outline);
        outline->rope->is_routine = false;
        pl_rope_prepare(ropes, outline->rope, dt);
        pl_outline_renew(outline, outline->rope);
    }
    pl_ropes_gather(ropes, dt);
    pl_jobs_begin(ropes);
}

void pl_ropes_finish(pl_ropes *ropes)
{
    bool are_solved = pl_jobs_finish(ropes);
    PL_FOR_OUTLINES (ropes->watched, outline) {
        pl_rope_carry(outline->rope, ropes->context);
    }
    if (!are_solved) {
        pl_ropes_unready(ropes);
        return;
    }
    /* By index, since a rope that breaks may move the list. */
    for (uint32_t i = 0; i < ropes->active.count; i++) {
        const pl_outline *outline = &ropes->active.items[i];
        if (outline->progress != PL_STEP_DONE) {
            pl_prefetch_ropes(&ropes->active, outline);
            pl_rope_finish(ropes, outline->rope, outline->progress, ropes->setting.dt);
        }
    }
}
