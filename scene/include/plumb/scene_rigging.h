/* Rigging ropes for an editor: set them up along their paths, let them settle, and bake them into
 * the scene's file, so that in a game they start at rest, already wrapped and tied.
 *
 * A rope's loads are the dynamic bodies that it is tied to, pinned to or bent round at first. They
 * settle with it, and its bake says where they start. These calls are for between steps, and
 * `out_error` may be null. */
#ifndef PLUMB_SCENE_RIGGING_H
#define PLUMB_SCENE_RIGGING_H

#include "plumb/scene_document.h"

/* Starts again as plumb_scene_reset does, but with one rope laid along its path whatever its bake,
 * together with those that share its loads; or with all, for PLUMB_SCENE_NONE. Until the next reset
 * the timeline is off, those ropes and their loads are damped, and all else holds still. */
PLUMB_API plumb_status plumb_scene_set_up(plumb_scene *scene, uint32_t rope,
                                          plumb_scene_error *out_error);

/* A rope that still moves after so many simulated seconds is not likely ever to settle. */
#define PLUMB_SETTLING_SECONDS 60

typedef struct plumb_scene_settling {
    uint32_t size;
    uint32_t ropes;   /* how many were set up */
    uint32_t moving;  /* how many of them are not yet at rest */
    uint32_t fastest; /* the place of the one that moves most; PLUMB_SCENE_NONE when none does */
    float speed;      /* its own, lately, in m/s */
    float seconds;    /* simulated since the set-up */
} plumb_scene_settling;

/* Takes up to `steps` steps, and stops once all are at rest. Call it a frame at a time, to keep a
 * window alive. PLUMB_ERROR_ORDER without a set-up. */
PLUMB_API plumb_status plumb_scene_settle(plumb_scene *scene, uint32_t steps,
                                          plumb_scene_settling *out_settling,
                                          plumb_scene_error *out_error);

/* 1 if a rope was set up and is not yet at rest, or shares a load with one that is not. */
PLUMB_API uint32_t plumb_scene_is_settling(const plumb_scene *scene, uint32_t rope);

/* Writes the key `baked` under each rope that was set up and has come to rest, and touches nothing
 * else. The document must hold the text that the scene was loaded from. `out_count`, which may be
 * null, is how many were baked. */
PLUMB_API plumb_status plumb_scene_bake(const plumb_scene *scene, plumb_document *document,
                                        uint32_t *out_count, plumb_scene_error *out_error);

enum {
    PLUMB_BAKE_NONE = 0, /* it has none, or is being set up */
    PLUMB_BAKE_USED = 1,
    PLUMB_BAKE_STALE = 2 /* it no longer matches, so the rope starts from its path */
};

/* What became of a rope's bake at the last load or reset. For a stale one, `out_why` has its place
 * in the file and says what has changed; it may be null. */
PLUMB_API uint32_t plumb_scene_check_bake(const plumb_scene *scene, uint32_t rope,
                                          plumb_scene_error *out_why);

#endif
