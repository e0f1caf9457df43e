# It uses only what an installed Plumbline offers, so tests/package builds it against that too.

# add_example(source output library...): the example is a test, and must print `output`.
function(add_example source output)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN} plumb::plumb)
  if(COMMAND plumb_set_options)
    plumb_set_options(${name})
  endif()
  add_test(NAME example_${name} COMMAND ${name})
  set_tests_properties(example_${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "${output}" FAIL_REGULAR_EXPRESSION "Sanitizer|runtime error")
endfunction()

set(readme ${CMAKE_CURRENT_SOURCE_DIR}/../README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${readme})
file(READ ${readme} text)
string(REGEX REPLACE ".*```c\n([^`]*)```.*" "\\1" code "${text}")
file(CONFIGURE OUTPUT readme.c CONTENT "${code}" @ONLY)
add_example(${CMAKE_CURRENT_BINARY_DIR}/readme.c "")

string(REPEAT "a tip is 10\\.0 m from the centre[^a]+" 4 tips)
add_example(no_host.c "${tips}[0-9] triangles")

string(REPEAT "[^\n]* drawn 0\\.0[01] m behind, rumble  1.%\n" 5 hauls)
add_example(two_hands.c "${hauls}.* 0\\.00 m in the spool, drawn 0\\.50 m behind, rumble (99|10[01])%")

if(TARGET plumb::engine)
  add_example(walk_a_planet.c
    " 7 s: on the ground at \\[ *-?0\\.., -10\\..,.*14 s: on the ground at \\[ *-?0\\..,  10\\..,"
    plumb::engine)
endif()

find_package(Threads REQUIRED)
set(game_output "rests 10\\.5 m.*hangs 2\\.00 m.*heard: 1\n.*ropes: [1-9]")
if(TARGET plumb::bullet)
  add_example(bullet_game.cpp "${game_output}" plumb::bullet Threads::Threads)
endif()
# ThreadSanitizer cannot see how a prebuilt Jolt orders its workers.
if(TARGET plumb::jolt AND NOT PLUMB_SANITIZE MATCHES thread)
  add_example(jolt_game.cpp "${game_output}" plumb::jolt)
  target_compile_options(jolt_game PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-rtti>) # as Jolt is
endif()
