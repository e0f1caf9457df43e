# Somebody else's project. It takes Plumbline from PLUMB_URL, or else from an installed package.
cmake_minimum_required(VERSION 3.21)
project(consumer C)
enable_testing()

if(PLUMB_URL)
  include(FetchContent)
  FetchContent_Declare(plumb GIT_REPOSITORY ${PLUMB_URL} GIT_TAG main)
  FetchContent_MakeAvailable(plumb)
  get_property(packages GLOBAL PROPERTY PACKAGES_FOUND)
  get_property(missing GLOBAL PROPERTY PACKAGES_NOT_FOUND)
  list(REMOVE_ITEM packages Git) # which FetchContent asked for
  if(NOT "${packages}${missing}" STREQUAL Threads OR CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "The core asked for C++, or for more than threads: ${packages} ${missing}")
  endif()
else()
  find_package(plumb 0.1 REQUIRED COMPONENTS engine scene bullet ${ALSO})
  add_executable(no_host_static ../../examples/no_host.c)
  target_link_libraries(no_host_static PRIVATE plumb::static)
  add_test(NAME no_host_static COMMAND no_host_static)
endif()

add_subdirectory(../../examples examples)
