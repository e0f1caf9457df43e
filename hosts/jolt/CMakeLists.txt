include(Adapter.cmake)
if(NOT TARGET plumb_jolt OR NOT PLUMB_ENGINES)
  return()
endif()

plumb_add_host_library(plumb_jolt_engine
  engine.cpp engine_contacts.cpp engine_shapes.cpp engine_state.cpp)
target_link_libraries(plumb_jolt_engine PUBLIC plumb_jolt plumb_jolt_headers)
if(PLUMB_SANITIZE MATCHES thread)
  target_compile_definitions(plumb_jolt_engine PRIVATE PL_THREAD_SANITIZER)
endif()

add_library(plumb_jolt_module MODULE module.cpp)
target_include_directories(plumb_jolt_module PRIVATE ..)
target_link_libraries(plumb_jolt_module PRIVATE plumb_jolt_engine plumb_base)
plumb_export_only(plumb_jolt_module plumb_make_jolt_backend)
plumb_set_options(plumb_jolt_module)

get_target_property(jolt_options ${plumb_jolt_target} INTERFACE_COMPILE_OPTIONS)
add_dependencies(plumb_engine plumb_jolt_module)
target_link_libraries(plumb_engine PRIVATE ${CMAKE_DL_LIBS})
if(jolt_options MATCHES "avx|AVX")
  target_compile_definitions(plumb_engine PRIVATE PL_JOLT_NEEDS_AVX2)
endif()
target_compile_definitions(plumb_engine PRIVATE
  PL_JOLT_MODULE="$<TARGET_FILE_NAME:plumb_jolt_module>"
  PL_JOLT_MODULE_FOLDER="$<TARGET_FILE_DIR:plumb_jolt_module>")
