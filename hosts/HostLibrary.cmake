# plumb_add_host_library(NAME file...), with the files beside the caller's own. It is also used by
# the installed package, which has `plumb_headers` in another place.
function(plumb_add_host_library name)
  list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_LIST_DIR}/")
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name}
    PUBLIC ${plumb_headers} PRIVATE "${plumb_sources}/hosts")
  target_link_libraries(${name} PRIVATE plumb_base)
  plumb_set_options(${name})
endfunction()
