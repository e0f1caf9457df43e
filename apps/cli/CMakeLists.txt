add_executable(plumb_cli
  arguments.c bake.c commands.c export.c help.c main.c output.c progress.c relocate.c
  render.c run.c show.c trace.c trace_events.c trace_state.c)
set_target_properties(plumb_cli PROPERTIES
  OUTPUT_NAME plumb RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(plumb_cli PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(plumb_cli PRIVATE plumb_sandbox plumb_scene plumb_text plumb_base)
plumb_set_options(plumb_cli)
