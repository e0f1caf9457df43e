if(NOT TARGET plumb_jolt_engine)
  message(STATUS "The benchmark measures against Jolt, so it is left out")
  return()
endif()

add_executable(plumb_bench
  main.cpp harness.cpp levels.cpp ropes.cpp stage.cpp
  cases/against_peers.cpp cases/anchors.cpp cases/characters.cpp cases/crates.cpp
  cases/scaling.cpp cases/tubes.cpp
  output/chart.cpp output/json.cpp output/manual.cpp output/text.cpp
  peers/bullet_ropes.cpp peers/effort.cpp peers/jolt_capsules.cpp peers/jolt_characters.cpp
  peers/jolt_ropes.cpp peers/jolt_stage.cpp peers/verlet_ropes.cpp)
target_compile_definitions(plumb_bench PRIVATE
  PL_COMPILER="${CMAKE_C_COMPILER_ID} ${CMAKE_C_COMPILER_VERSION}")
target_include_directories(plumb_bench PRIVATE . ${PROJECT_SOURCE_DIR}/hosts)
target_link_libraries(plumb_bench PRIVATE
  plumb plumb_engine plumb_jolt_engine plumb_jolt_headers plumb_base PkgConfig::bullet)
set_target_properties(plumb_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
plumb_set_options(plumb_bench)
