/* The middle of a rope's rigging: set up, settle and bake. */
#ifndef EDITOR_WORKFLOW_H
#define EDITOR_WORKFLOW_H

#include "editor/items.h"

/* The session says how far it has come. All zeros at first. */
typedef struct workflow {
    uint32_t rope; /* that was set up; PLUMB_SCENE_NONE for all */
    plumb_scene_settling progress;
    float started; /* the progress's seconds when this try began */
} workflow;

/* The rope that the steps would work on: the selected one, or else PLUMB_SCENE_NONE for all. */
uint32_t workflow_target(const session *work, item selected);

bool workflow_set_up(workflow *flow, session *work, uint32_t rope);
/* Starts settling, after setting up if that is still to do. */
bool workflow_settle(workflow *flow, session *work, uint32_t rope);
/* Settles for a frame of so many seconds, faster than life, and stops at rest or at the limit. */
void workflow_advance(workflow *flow, session *work, double seconds);
bool workflow_can_bake(const workflow *flow, const session *work);
bool workflow_bake(workflow *flow, session *work);
bool workflow_remove_bake(session *work, uint32_t rope);

#endif
