/* A widget for each form that a setting's value can have. */
#ifndef EDITOR_WIDGETS_H
#define EDITOR_WIDGETS_H

#include "editor/items.h"

/* When the user has changed it, returns true, and puts the new value in `out_value` as YAML. */
bool widget_edit(const session *work, item which, const plumb_scene_setting *setting, float width,
                 buffer *out_value);

/* What a number that is automatic, or has no limit, starts from when the user first gives one. */
double widget_first_guess(const session *work, item which, const plumb_scene_setting *setting);

/* `step` is what a pixel of dragging adds. */
bool widget_vector(double numbers[3], double step, float width);

#endif
