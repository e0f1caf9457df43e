/* Where the file puts an item, as points in the world, and edits that move them. */
#ifndef EDITOR_SKETCH_H
#define EDITOR_SKETCH_H

#include "editor/items.h"

#define SKETCH_WHOLE PLUMB_SCENE_NONE /* in place of a point's index: the item itself */

/* All zeros is an empty one. */
typedef struct sketch {
    item subject;
    bool has_origin;
    plumb_vec3 origin; /* its position; for a rope, the middle of its points */
    buffer points;     /* plumb_vec3: a rope's path, or a line field's points */
    bool is_smooth;
    plumb_pose origin_frame, point_frame; /* what the file gives them in */
    const char *points_key;
    buffer curve;         /* plumb_vec3: the line through the points */
    buffer midpoints;     /* plumb_vec3: on the curve, between each two points */
    buffer traced;        /* the points that a smooth curve was last made from */
    plumb_world *scratch; /* where curves are laid out */
} sketch;

void sketch_read(sketch *shape, const session *work, item subject);
/* Brings the curve and the midpoints up to date with the points. */
void sketch_trace(sketch *shape);
void sketch_free(sketch *shape);

/* Where a field is, as the world now has it. */
plumb_pose field_pose(const session *work, uint32_t index, plumb_pose *out_frame);

/* False for one that is the same everywhere, so that its position means nothing. */
bool field_has_place(const session *work, uint32_t index);

/* Shows an item at another origin, within an edit, without starting the scene again. */
void sketch_preview_origin(const sketch *shape, session *work, plumb_vec3 origin);

/* Leaves its edit open. Moving a body also moves the ends of the ropes that are tied to it. */
void sketch_move(const sketch *shape, session *work, uint32_t index, plumb_vec3 offset);

/* These are whole edits. */
bool sketch_insert(const sketch *shape, session *work, uint32_t index, plumb_vec3 point);
bool sketch_delete(const sketch *shape, session *work, uint32_t index);

#endif
