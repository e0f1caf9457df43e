/* The editor's panels. Each draws itself for one frame, and does what the user asks of it. */
#ifndef EDITOR_PANELS_H
#define EDITOR_PANELS_H

#include "editor/editor.h"
#include "editor/panels/ui.h"

/* All that there is to see: the panels while the editor is open, two buttons while it is not, and
 * any question. Returns what is left of the window for the scene. */
ui_box panels_show(editor *tools);

/* The selection's handles, over the scene. */
void panels_draw_handles(const editor *tools, const lens *camera);

/* The parts of panels_show. */
float panels_bar(editor *tools);
void panels_corner(editor *tools);
void panels_workflow(editor *tools);
void panels_outline(editor *tools);
void panels_inspector(editor *tools);
void panels_events(editor *tools);
void panels_timings(const editor *tools);
void panels_dialogs(editor *tools);

#endif
