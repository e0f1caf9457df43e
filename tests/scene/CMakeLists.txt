set(fixtures ${CMAKE_CURRENT_SOURCE_DIR}/fixtures)

add_library(scene_test_support STATIC support.c)
target_compile_definitions(scene_test_support PUBLIC _XOPEN_SOURCE=700 FIXTURES="${fixtures}/")
target_link_libraries(scene_test_support PUBLIC plumb_scene plumb_test_support)
target_include_directories(scene_test_support PUBLIC ${PROJECT_SOURCE_DIR}/scene/src)
plumb_set_options(scene_test_support)

foreach(subject spellings mistakes shapes timeline settings rigging)
  plumb_add_test(scene_${subject} SOURCES ${subject}.c LIBRARIES scene_test_support)
endforeach()
plumb_add_test(scene_state SOURCES state.c LIBRARIES scene_test_support plumb_base)

find_program(NODE_PROGRAM NAMES node nodejs)
if(NODE_PROGRAM)
  add_test(NAME glb_validator COMMAND ${NODE_PROGRAM} ${CMAKE_CURRENT_SOURCE_DIR}/validate_glb.js
    $<TARGET_FILE:plumb_cli> ${PROJECT_SOURCE_DIR}/.deps/gltf/node_modules/gltf-validator
    ${fixtures}/format1.yaml ${fixtures}/baked1.yaml)
  set_tests_properties(glb_validator PROPERTIES SKIP_RETURN_CODE 77)
endif()

plumb_add_test(scene_manual SOURCES manual.c LIBRARIES scene_test_support)
target_compile_definitions(test_scene_manual PRIVATE MANUAL="${PROJECT_SOURCE_DIR}/docs/scenes.md")

foreach(subject command command_files command_events)
  plumb_add_test(${subject} SOURCES ${subject}.c program.c LIBRARIES scene_test_support)
  target_compile_definitions(test_${subject} PRIVATE PLUMB="$<TARGET_FILE:plumb_cli>")
  add_dependencies(test_${subject} plumb_cli)
endforeach()
# ThreadSanitizer cannot see how Mesa's own threads synchronise.
set_tests_properties(command_files PROPERTIES
  ENVIRONMENT "LP_NUM_THREADS=0;MESA_SHADER_CACHE_DISABLE=true")
