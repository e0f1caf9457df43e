add_library(plumb_test_meshing STATIC meshing.c)
target_link_libraries(plumb_test_meshing PUBLIC plumb_test_rig)
plumb_set_options(plumb_test_meshing)

foreach(name calls frames surface)
  plumb_add_test(tube_${name} SOURCES ${name}.c LIBRARIES plumb_test_meshing)
endforeach()
