add_library(plumb_scene_write OBJECT
  document.c draft.c edit.c layout.c outline.c pen.c save.c source.c value.c)
target_include_directories(plumb_scene_write PRIVATE .. ../../include)
target_compile_definitions(plumb_scene_write PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(plumb_scene_write PRIVATE plumb_engine plumb_base PkgConfig::yaml)
plumb_set_options(plumb_scene_write)
target_sources(plumb_scene PRIVATE $<TARGET_OBJECTS:plumb_scene_write>)
