/* Saving a world, and going back to what was saved: for saved games, replays and rollback.
 *
 * A state holds every field, added body, character, camera and rope, with their ids and the events
 * of the last step. It is the same on every platform. The host's own state is not in it: save that
 * between the same two steps, and restore the host first. */
#ifndef PLUMB_STATE_H
#define PLUMB_STATE_H

#include <stddef.h>

#include "plumb/base.h"

/* Writes the state, between steps. `*out_size` is how many bytes it has; with less `capacity` than
 * that, the status is PLUMB_ERROR_LIMIT and the buffer holds no state. To ask only for the size,
 * pass a null `out_state` and a capacity of 0. The buffer needs no alignment. `label` is any number
 * that stands for the level, such as a hash of its file. It allocates nothing. */
PLUMB_API plumb_status plumb_world_save(const plumb_world *world, uint64_t label, void *out_state,
                                        size_t capacity, size_t *out_size);

/* Replaces all that the world holds, between steps. Ids are as they were at the save: those made
 * since are stale, and the same calls will give them out again.
 *
 * A state that is cut off or damaged, of another format or of another `label` is refused with
 * PLUMB_ERROR_STATE. So is one that needs a body which the host lacks. A callback cannot be saved,
 * so each callback field takes its function from the field that has its id now. */
PLUMB_API plumb_status plumb_world_restore(plumb_world *world, uint64_t label, const void *state,
                                           size_t size);

#endif
