include(Adapter.cmake)

if(PLUMB_ENGINES)
  plumb_add_host_library(plumb_bullet_engine engine.cpp engine_contacts.cpp engine_shapes.cpp)
  target_link_libraries(plumb_bullet_engine PRIVATE plumb_bullet)
endif()
