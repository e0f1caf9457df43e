add_library(plumb_engine_subject STATIC engine_subject.c)
target_link_libraries(plumb_engine_subject PUBLIC plumb_conformance plumb_engine)
plumb_set_options(plumb_engine_subject)

plumb_add_test(conformance SOURCES test_conformance.c LIBRARIES plumb_engine_subject)
target_compile_definitions(test_conformance PRIVATE ENGINES_BUILT=$<IF:$<TARGET_EXISTS:plumb_jolt>,2,1>)
plumb_add_test(engines SOURCES test_engines.c test_engine_errors.c LIBRARIES plumb_engine_subject)
plumb_add_test(bullet_game SOURCES test_bullet_game.cpp
               LIBRARIES plumb_conformance plumb_bullet)
if(TARGET plumb_jolt)
  plumb_add_test(jolt_game SOURCES test_jolt_game.cpp
                 LIBRARIES plumb_conformance plumb_jolt plumb_jolt_headers)
endif()

plumb_add_test(hookless SOURCES hookless.c LIBRARIES plumb_test_rig_bodies)
plumb_add_test(rollback SOURCES rollback.c LIBRARIES plumb_test_rig_bodies)

include(CheckSymbolExists)
check_symbol_exists(mallinfo2 malloc.h PLUMB_HAS_MALLINFO2)
if(PLUMB_APPS AND PLUMB_HAS_MALLINFO2)
  plumb_add_test(endurance SOURCES endurance.c LIBRARIES plumb_scene)
  target_compile_definitions(test_endurance PRIVATE
    SHOWCASE="${PROJECT_SOURCE_DIR}/scenes/showcase.yaml")
endif()
