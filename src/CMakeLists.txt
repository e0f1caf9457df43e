find_package(Threads REQUIRED)

function(plumb_set_core_options target)
  plumb_set_options(${target})
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wconversion -Wdouble-promotion)
  endif()
  if(MINGW) # its own isnan sets this off
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# Vectors, checks and seals, which the adapters and the scene library share with the core.
add_library(plumb_base OBJECT base/check.c base/seal.c)
target_include_directories(plumb_base PUBLIC . ../include)
target_link_libraries(plumb_base PUBLIC $<$<BOOL:${UNIX}>:m>)
plumb_set_core_options(plumb_base)

add_library(plumb STATIC)
add_library(plumb::static ALIAS plumb)
target_include_directories(plumb PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_link_libraries(plumb PRIVATE $<BUILD_INTERFACE:plumb_base> Threads::Threads $<$<BOOL:${UNIX}>:m>)
plumb_set_core_options(plumb)

include(${PROJECT_SOURCE_DIR}/cmake/Wide.cmake)
foreach(subject base geometry gravity body character camera rope tube world)
  add_subdirectory(${subject})
endforeach()

plumb_offer(plumb plumb HEADERS include)
