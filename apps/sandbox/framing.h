/* Chooses a view of a scene that gives none. */
#ifndef SANDBOX_FRAMING_H
#define SANDBOX_FRAMING_H

#include "plumb/scene.h"
#include "sandbox/turntable.h"

/* Takes in what moves, where it is headed, and the scenery of about its size; upright under the
 * gravity there. `aspect` is the picture's width over its height. */
plumb_status frame_scene(const plumb_scene *scene, float aspect, turntable *out_table,
                         plumb_error *error);

#endif
