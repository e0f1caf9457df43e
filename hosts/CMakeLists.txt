set(plumb_sources ${PROJECT_SOURCE_DIR})
set(plumb_headers ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/hosts/include)
include(HostLibrary.cmake)

if(PLUMB_BULLET)
  add_subdirectory(bullet)
endif()

if(PLUMB_ENGINES)
  plumb_add_host_library(plumb_engine engine/engine.cpp engine/find_jolt.cpp engine/parts.cpp)
  target_link_libraries(plumb_engine PRIVATE plumb_bullet_engine)
  # It calls Jolt's backend, which has no RTTI for a sanitizer to check.
  target_compile_options(plumb_engine PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-rtti>)
  plumb_offer(engine plumb_engine HEADERS hosts/include ONLY engine NEEDS plumb)
endif()

if(PLUMB_JOLT)
  add_subdirectory(jolt)
endif()
