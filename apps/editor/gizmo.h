/* Selecting and dragging in the 3D view. It needs no window: the pointer comes in as numbers. */
#ifndef EDITOR_GIZMO_H
#define EDITOR_GIZMO_H

#include "editor/picking.h"
#include "editor/sketch.h"

typedef enum handle_kind {
    HANDLE_NONE,
    HANDLE_POINT,    /* of the selection's sketch */
    HANDLE_MIDPOINT, /* dragging it adds a point after the one of its index */
    HANDLE_AXIS,     /* an arrow that moves the selection along X, Y or Z */
    HANDLE_ITEM      /* a rope, a body or a field, selected or not */
} handle_kind;

typedef struct handle {
    handle_kind kind;
    uint32_t index;
    item owner;
} handle;

typedef struct pointer {
    pixel at;
    bool is_inside;        /* the 3D view, and not over a panel */
    bool pressed, is_down; /* its first button */
    bool sticks;           /* what is dragged goes onto the surface under it */
    bool extends;          /* a press adds a point there */
} pointer;

/* All zeros has nothing selected. */
typedef struct gizmo {
    item selected;
    bool has_point;
    uint32_t point; /* which of the selection's, if it has one */
    sketch shape;   /* of the selection; during a drag, as it was before */
    sketch preview; /* during a drag, as it would be */
    handle hovered, held;
    bool is_dragging;
    pixel pointer_at, pressed_at;
    plumb_vec3 grip;   /* where the press met the handle */
    plumb_vec3 offset; /* of the drag so far */
} gizmo;

/* Call it once a frame. Returns whether it takes the pointer; if not, a drag may turn the view. */
bool gizmo_update(gizmo *tool, session *work, const lens *camera, pointer mouse);
void gizmo_select(gizmo *tool, item which);
/* Drops a selection that the scene no longer has, and reads the one that it has. */
void gizmo_refresh(gizmo *tool, const session *work);
/* Abandons the drag, or else lets go of the point, or else of the item. False if there is none. */
bool gizmo_back_out(gizmo *tool, session *work);
/* Deletes the selected point, or else the item. */
void gizmo_delete(gizmo *tool, session *work);
void gizmo_free(gizmo *tool);

/* What a drag would move, if anything: where it is now. */
bool gizmo_pivot(const gizmo *tool, plumb_vec3 *out_pivot);
plumb_vec3 gizmo_axis_tip(const lens *camera, plumb_vec3 pivot, uint32_t axis);
/* Whether a midpoint has room between its neighbours, on the screen. */
bool gizmo_shows_midpoint(const gizmo *tool, const lens *camera, uint32_t index);

#endif
