find_package(PkgConfig REQUIRED)
pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-0.1)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

# Reading and writing text, which the command shares with the library.
add_library(plumb_text OBJECT
  src/text/buffer.c src/text/json.c src/text/number.c src/text/spelling.c)
target_include_directories(plumb_text PUBLIC src PRIVATE ${PROJECT_SOURCE_DIR}/include)
plumb_set_options(plumb_text)

add_library(plumb_scene
  src/actions.c src/arena.c src/index.c src/report.c src/scene.c src/settings.c src/state.c
  src/export/export.c src/export/glb.c src/export/obj.c
  src/read/actions.c src/read/description.c src/read/digest.c src/read/file.c src/read/import.c
  src/read/keys.c src/read/mesh.c src/read/names.c src/read/obj.c src/read/shapes.c
  src/read/syntax.c src/read/tree.c src/read/values.c
  src/read/schema/bake.c src/read/schema/body.c src/read/schema/camera.c
  src/read/schema/character.c src/read/schema/field.c src/read/schema/hand.c
  src/read/schema/rope.c src/read/schema/scene.c
  src/rig/bake.c src/rig/match.c src/rig/plan.c src/rig/set_up.c src/rig/settle.c
  src/run/build.c src/run/grips.c src/run/hands.c src/run/links.c src/run/record.c src/run/ropes.c
  src/run/step.c src/run/timeline.c)
add_library(plumb::scene ALIAS plumb_scene)
set_target_properties(plumb_scene PROPERTIES OUTPUT_NAME plumb-scene)
target_include_directories(plumb_scene PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(plumb_scene
  PUBLIC plumb plumb_engine
  PRIVATE $<BUILD_INTERFACE:plumb_base> $<BUILD_INTERFACE:plumb_text> PkgConfig::yaml PkgConfig::assimp
    PkgConfig::stb)
plumb_set_options(plumb_scene)

add_subdirectory(src/write)
