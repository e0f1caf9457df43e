#include "editor/workflow.h"

#include <math.h>

#define SETTLING_PACE 4.0 /* times faster than life, and yet slow enough to follow */

uint32_t workflow_target(const session *work, item selected)
{
    return selected.kind == PLUMB_ITEM_ROPE && item_is_editable(work, selected) ? selected.index
                                                                                : PLUMB_SCENE_NONE;
}

bool workflow_set_up(workflow *flow, session *work, uint32_t rope)
{
    plumb_scene_error error;
    if (!session_commit(work) || !session_restart(work)) {
        return false;
    }
    if (plumb_scene_set_up(work->scene, rope, &error) != PLUMB_OK) {
        return session_report(work, &error);
    }
    *flow = (workflow){.rope = rope};
    work->rigging = RIG_SET_UP;
    work->paused = true;
    session_tell(work, "The nodes lie along the path");
    return true;
}

bool workflow_settle(workflow *flow, session *work, uint32_t rope)
{
    if ((work->rigging == RIG_NONE || flow->rope != rope) && !workflow_set_up(flow, work, rope)) {
        return false;
    }
    flow->started = flow->progress.seconds;
    work->rigging = RIG_SETTLING;
    session_tell(work, "Settling...");
    return true;
}

void workflow_advance(workflow *flow, session *work, double seconds)
{
    if (work->rigging != RIG_SETTLING) {
        return;
    }
    plumb_scene_settling *progress = &flow->progress;
    progress->size = sizeof *progress;
    double steps = ceil(seconds * SETTLING_PACE * plumb_scene_read(work->scene)->rate);
    plumb_scene_error error;
    if (plumb_scene_settle(work->scene, (uint32_t)steps, progress, &error) != PLUMB_OK) {
        work->rigging = RIG_SET_UP;
        (void)session_report(work, &error);
    } else if (progress->moving == 0) {
        work->rigging = RIG_AT_REST;
        session_tell(work, "At rest after %.1f s", progress->seconds);
    } else if (progress->seconds - flow->started >= PLUMB_SETTLING_SECONDS) {
        work->rigging = RIG_SET_UP;
        (void)session_complain(work,
                               "%s still moves at %.2g m/s after %.0f s. Check that something "
                               "holds it, or settle again to go on.",
                               item_name(work, (item){PLUMB_ITEM_ROPE, progress->fastest}),
                               progress->speed, progress->seconds);
    }
}

bool workflow_can_bake(const workflow *flow, const session *work)
{
    return work->rigging != RIG_NONE && work->rigging != RIG_SETTLING &&
           flow->progress.moving < flow->progress.ropes;
}

bool workflow_bake(workflow *flow, session *work)
{
    if (!workflow_can_bake(flow, work)) {
        return session_complain(work, "No rope is at rest; settle first");
    }
    uint32_t count = 0;
    plumb_scene_error error;
    session_begin(work, "the bake");
    session_note(work, plumb_scene_bake(work->scene, work->document, &count, &error), &error);
    /* The same bake again changes no text, and so does not start the scene afresh by itself. */
    if (!session_commit(work) || (work->rigging != RIG_NONE && !session_restart(work))) {
        return false;
    }
    if (count < flow->progress.ropes) {
        session_tell(work, "Baked the %lu of %lu ropes that came to rest", (unsigned long)count,
                     (unsigned long)flow->progress.ropes);
    } else {
        session_tell(work, "Baked. Save, and %s will start at rest", count == 1 ? "it" : "they");
    }
    return true;
}

bool workflow_remove_bake(session *work, uint32_t rope)
{
    (void)session_commit(work);
    session_begin(work, "removing a bake");
    session_remove(work, item_place((item){PLUMB_ITEM_ROPE, rope}, NULL, "baked").text);
    session_tell(work, "The rope starts from its path again");
    return session_commit(work);
}
