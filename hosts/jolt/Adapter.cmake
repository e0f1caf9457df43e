# plumb::jolt. A game that builds Jolt itself already has the target. Otherwise look for a package:
# the one that ./dev installs, or the one that Jolt_DIR or CMAKE_PREFIX_PATH leads to.
if(TARGET Jolt)
  set(plumb_jolt_target Jolt)
else()
  if(NOT TARGET Jolt::Jolt)
    find_package(Jolt CONFIG QUIET HINTS "${plumb_sources}/.deps/jolt")
    if(Jolt_FOUND)
      set_target_properties(Jolt::Jolt PROPERTIES IMPORTED_GLOBAL ON)
    endif()
  endif()
  if(NOT TARGET Jolt::Jolt)
    message(STATUS "Jolt was not found, so there is no plumb::jolt")
    return()
  endif()
  set(plumb_jolt_target Jolt::Jolt)
  # conda-forge's package asks, in Release and Debug, for features that its library lacks.
  if(EXISTS "${Jolt_DIR}/../../../conda-meta")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS
      "JPH_SHARED_LIBRARY;JPH_CROSS_PLATFORM_DETERMINISTIC;JPH_OBJECT_STREAM;JPH_NO_DEBUG")
  endif()
endif()

# What any code that includes Jolt's headers is compiled with. Jolt has no RTTI to derive from.
add_library(plumb_jolt_headers INTERFACE)
target_link_libraries(plumb_jolt_headers INTERFACE ${plumb_jolt_target})
target_compile_options(plumb_jolt_headers INTERFACE $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang>:-fno-rtti>)

plumb_add_host_library(plumb_jolt api.cpp bodies.cpp gather.cpp hook.cpp mesh_patches.cpp queries.cpp)
target_link_libraries(plumb_jolt PUBLIC ${plumb_jolt_target} PRIVATE plumb_jolt_headers)
add_library(plumb::jolt ALIAS plumb_jolt)
