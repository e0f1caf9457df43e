add_library(plumb_test_rigging STATIC rigging.c)
target_link_libraries(plumb_test_rigging PUBLIC plumb_test_obstacles)
plumb_set_options(plumb_test_rigging)

foreach(name bends climbers grabs hands own_motion restoring rigs spools tackle ties)
  plumb_add_test(anchors_${name} SOURCES ${name}.c LIBRARIES plumb_test_rigging)
endforeach()
