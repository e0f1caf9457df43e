plumb_add_test(clock SOURCES test_clock.c LIBRARIES plumb_sandbox)
plumb_add_test(input SOURCES test_input.c LIBRARIES plumb_sandbox PkgConfig::sdl2)
plumb_add_test(hands SOURCES test_hands.c LIBRARIES plumb_sandbox PkgConfig::sdl2)
plumb_add_test(meshes SOURCES test_meshes.c LIBRARIES plumb_render)
plumb_add_test(renderer SOURCES test_renderer.c LIBRARIES plumb_render)
plumb_add_test(viewer SOURCES test_viewer.c LIBRARIES plumb_sandbox)
plumb_add_test(picture SOURCES test_picture.c LIBRARIES plumb_sandbox PkgConfig::stb)
plumb_add_test(shipped_scenes SOURCES test_shipped_scenes.c LIBRARIES plumb_sandbox)
target_compile_definitions(test_picture PRIVATE _XOPEN_SOURCE=700)
target_compile_definitions(test_shipped_scenes PRIVATE
  _XOPEN_SOURCE=700 SCENES="${PROJECT_SOURCE_DIR}/scenes")

add_test(NAME window
  COMMAND xvfb-run --auto-servernum --server-args "-screen 0 640x480x24 -noreset"
          bash ${CMAKE_CURRENT_SOURCE_DIR}/window.sh $<TARGET_FILE:plumb_cli>)

if(PLUMB_SANITIZE MATCHES address)
  foreach(program plumb_cli test_renderer test_picture)
    target_sources(${program} PRIVATE system_leaks.c)
  endforeach()
elseif(PLUMB_SANITIZE MATCHES thread)
  # The sanitizer cannot see how Mesa's own threads synchronise, so do without them.
  set_tests_properties(renderer picture window PROPERTIES
    ENVIRONMENT "LP_NUM_THREADS=0;MESA_SHADER_CACHE_DISABLE=true")
endif()
