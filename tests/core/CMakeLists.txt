add_library(plumb_test_rig STATIC ../support/rig.c)
target_link_libraries(plumb_test_rig PUBLIC plumb_test_support)
plumb_set_options(plumb_test_rig)

foreach(subject api_calls api_memory api_values determinism gravity_shapes gravity_worlds
                rope_edits rope_length rope_physics rope_reads rope_rest)
  plumb_add_test(core_${subject} SOURCES ${subject}.c LIBRARIES plumb_test_rig)
endforeach()

add_library(plumb_test_yard STATIC toy_host.c yard.c)
target_link_libraries(plumb_test_yard PUBLIC plumb_test_rig)
plumb_set_options(plumb_test_yard)

foreach(subject hostile pinned state state_forged)
  plumb_add_test(core_${subject} SOURCES ${subject}.c LIBRARIES plumb_test_yard)
endforeach()
target_compile_definitions(test_core_pinned PRIVATE PINNED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/pinned")

plumb_add_test(core_algebra SOURCES algebra.c)
plumb_add_test(core_base SOURCES base.c)
plumb_add_test(core_tasks SOURCES tasks.c)
set_tests_properties(core_tasks PROPERTIES TIMEOUT 60)

# Each public header compiles alone. No struct in it has padding, which a binding could get wrong.
if(NOT MSVC AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/plumb/*.h)
  add_test(NAME core_headers
           COMMAND ${CMAKE_C_COMPILER} -std=c17 -fsyntax-only -Wall -Wextra -Wpedantic -Wpadded
                   -Werror -I${PROJECT_SOURCE_DIR}/include -x c ${headers})
endif()

if(CMAKE_CXX_COMPILER_LOADED)
  plumb_add_test(core_headers_in_cpp SOURCES headers.cpp)
endif()
