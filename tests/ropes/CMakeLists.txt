add_library(plumb_test_rig_bodies STATIC ../support/rig_bodies.c)
target_link_libraries(plumb_test_rig_bodies PUBLIC plumb_test_rig plumb_engine)
plumb_set_options(plumb_test_rig_bodies)

foreach(subject carriers loads)
  plumb_add_test(ropes_${subject} SOURCES ${subject}.c LIBRARIES plumb_test_rig_bodies)
endforeach()
