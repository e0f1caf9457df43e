# The model needs no window, so that it can be tested without one.
add_library(plumb_editor STATIC
  catalog.c editor.c gizmo.c history.c items.c journal.c keeper.c picking.c presets.c session.c
  sketch.c workflow.c)
target_compile_definitions(plumb_editor PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(plumb_editor PUBLIC plumb_scene plumb_render)
plumb_set_options(plumb_editor)

add_library(plumb_panels STATIC
  panels/bar.c panels/dialogs.c panels/handles.c panels/inspector.c panels/monitor.c
  panels/outline.c panels/panels.c panels/steps.c panels/widgets.c
  panels/ui_frame.cpp panels/ui_widgets.cpp)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
target_link_libraries(plumb_panels
  PUBLIC plumb_editor
  PRIVATE PkgConfig::imgui PkgConfig::sdl2 ${CMAKE_DL_LIBS})
plumb_set_options(plumb_panels)
