add_library(plumb_test_obstacles STATIC obstacles.c)
target_link_libraries(plumb_test_obstacles PUBLIC plumb_test_rig_bodies)
plumb_set_options(plumb_test_obstacles)

foreach(name agreement friction neighbors pass_through paths searches trouble)
  plumb_add_test(contact_${name} SOURCES ${name}.c LIBRARIES plumb_test_obstacles)
endforeach()
