/* Ready-made things to add to a scene. */
#ifndef EDITOR_PRESETS_H
#define EDITOR_PRESETS_H

#include "editor/items.h"

typedef enum preset {
    PRESET_HANGING_LINE,
    PRESET_MOORING,
    PRESET_SAIL_CONTROL,
    PRESET_SWING,
    PRESET_ROPES_END,
    PRESET_POST = PRESET_ROPES_END,
    PRESET_CRATE,
    PRESET_FIELD,
    PRESET_COUNT
} preset;

const char *preset_title(preset which);
const char *preset_help(preset which);

/* Adds it as one edit, on the ground that the eye looks at, or else at `focus`; upright under the
 * gravity there, and side on to the eye. */
bool preset_add(session *work, preset which, plumb_pose eye, plumb_vec3 focus, item *out_added);

#endif
