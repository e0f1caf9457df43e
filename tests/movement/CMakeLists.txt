add_library(plumb_test_stage STATIC props.c stage.c)
target_link_libraries(plumb_test_stage PUBLIC plumb_engine plumb_test_support)
plumb_set_options(plumb_test_stage)

foreach(subject bodies camera contract ground jumps random_walk steering steps)
  plumb_add_test(movement_${subject} SOURCES ${subject}.c LIBRARIES plumb_test_stage)
endforeach()

if(TARGET plumb_scene)
  target_link_libraries(test_movement_random_walk PRIVATE plumb_scene)
  target_compile_definitions(test_movement_random_walk PRIVATE WITH_SCENES)
endif()
