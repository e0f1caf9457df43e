/* Saving a running scene, and going back to what was saved.
 *
 * A state holds the world's, the engine's, and where the timeline stands. It fits the scene that it
 * came from, however that file's comments, spacing or encoding have changed since, on the same
 * host. Jolt goes on bit for bit; Bullet only nearly does. These calls are for between steps, and
 * not for a scene whose ropes are being rigged. */
#ifndef PLUMB_SCENE_STATE_H
#define PLUMB_SCENE_STATE_H

#include "plumb/scene.h"

/* `*out_size` is how many bytes the state has; with less `capacity`, the status is
 * PLUMB_ERROR_LIMIT. To ask only for the size, pass a null `out_state` and a capacity of 0. */
PLUMB_API plumb_status plumb_scene_save(plumb_scene *scene, void *out_state, size_t capacity,
                                        size_t *out_size, plumb_scene_error *out_error);

/* A state that is damaged, or of another scene, host or version, is refused with PLUMB_ERROR_STATE,
 * and changes nothing. Its checksum stops only accidents: take no state from a stranger.
 *
 * The contents' lists are new afterward. So are the world and the host, if a body has been removed
 * between then and now. */
PLUMB_API plumb_status plumb_scene_restore(plumb_scene *scene, const void *state, size_t size,
                                           plumb_scene_error *out_error);

/* The same, from a file of up to 2 GiB, which errors then name. */
PLUMB_API plumb_status plumb_scene_restore_file(plumb_scene *scene, const char *path,
                                                plumb_scene_error *out_error);

#endif
