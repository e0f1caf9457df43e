/* What the public calls share. */
#ifndef SC_HANDLE_H
#define SC_HANDLE_H

#include "run/simulation.h"

struct plumb_scene {
    sc_description description;
    plumb_scene_options options;
    sc_simulation run;
    uint64_t digest; /* of the description; 0 until a state needs it */
};

/* The scene may be null. */
static inline plumb_scene_error *sc_error_for(const plumb_scene *scene, plumb_scene_error *theirs,
                                              plumb_scene_error *spare)
{
    return sc_prepare_error(theirs, spare, scene ? scene->description.path : NULL);
}

static inline plumb_status sc_check_between_steps(const plumb_scene *scene,
                                                  plumb_scene_error *error)
{
    if (!scene) {
        return SC_NULL(error);
    }
    return scene->run.is_stepping
               ? SC_FAIL(error, PLUMB_ERROR_ORDER, "a step has begun; finish it first")
               : PLUMB_OK;
}

/* The same, for calls that need ropes to have been set up, or need them not to. */
static inline plumb_status sc_check_rigging(const plumb_scene *scene, bool wanted,
                                            plumb_scene_error *error)
{
    PL_TRY(sc_check_between_steps(scene, error));
    return scene->run.plan.is_rigging == wanted
               ? PLUMB_OK
               : SC_FAIL(error, PLUMB_ERROR_ORDER, "%s",
                         wanted ? "no ropes are set up; set them up first"
                                : "ropes are being rigged; reset the scene first");
}

/* Keeps a simulation in place of the scene's, if it was built; and demolishes the other. */
static inline plumb_status sc_replace_run(plumb_scene *scene, sc_simulation *fresh,
                                          plumb_status built)
{
    sc_demolish(built == PLUMB_OK ? &scene->run : fresh);
    if (built == PLUMB_OK) {
        scene->run = *fresh;
    }
    return built;
}

/* Null if there is no such item. The top level is SC_NONE's one. */
static inline const sc_item *sc_find_item(const plumb_scene *scene, uint32_t kind, uint32_t index)
{
    if (kind == SC_NONE) {
        return index == 0 ? &scene->description.settings.item : NULL;
    }
    bool is_there = kind < SC_PIN && index < scene->description.lists[kind].count;
    return is_there ? scene->description.lists[kind].items[index] : NULL;
}

#endif
