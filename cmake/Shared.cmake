# Every library is compiled once, as a static one. Its shared twin is linked from that, and exports
# just the functions that its headers declare.

set(plumb_prefers_shared ${BUILD_SHARED_LIBS})
set(BUILD_SHARED_LIBS OFF)

function(plumb_list_functions out_names)
  set(names)
  foreach(header IN LISTS ARGN)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nPLUMB_API [^(]*" declarations "${text}")
    list(TRANSFORM declarations REPLACE "^.*[ *\n]" "")
    list(APPEND names ${declarations})
  endforeach()
  set(${out_names} ${names} PARENT_SCOPE)
endfunction()

# Has the linker take these functions from the target's static libraries, and export no other.
function(plumb_export_only target)
  set(list ${CMAKE_CURRENT_BINARY_DIR}/${target})
  if(WIN32)
    list(JOIN ARGN "\n" names)
    file(CONFIGURE OUTPUT ${list}.def CONTENT "EXPORTS\n${names}\n")
    target_sources(${target} PRIVATE ${list}.def)
  elseif(APPLE)
    list(JOIN ARGN "\n_" names)
    file(CONFIGURE OUTPUT ${list}.txt CONTENT "_${names}\n")
    target_link_options(${target} PRIVATE LINKER:-exported_symbols_list,${list}.txt)
  else()
    list(JOIN ARGN "; " names)
    file(CONFIGURE OUTPUT ${list}.map CONTENT "{ global: ${names}; local: *; };\n")
    list(TRANSFORM ARGN PREPEND -Wl,-u, OUTPUT_VARIABLE wanted)
    target_link_options(${target} PRIVATE LINKER:--version-script=${list}.map ${wanted})
  endif()
endfunction()

# plumb_offer(NAME static_library HEADERS folder [ONLY header] [NEEDS name...]): makes plumb::NAME,
# and the shared library plumb_shared_NAME if one is wanted.
function(plumb_offer name library)
  cmake_parse_arguments(PARSE_ARGV 2 offer "" "HEADERS;ONLY" "NEEDS")
  set(twin plumb_shared_${name})
  if(PLUMB_INSTALL OR plumb_prefers_shared)
    set(stub ${PROJECT_BINARY_DIR}/shared.c)
    file(CONFIGURE OUTPUT ${stub} CONTENT "typedef int a_library_needs_a_source;\n")
    add_library(${twin} SHARED ${stub})
    string(REGEX REPLACE "-plumb$" "" file_name plumb-${name})
    set_target_properties(${twin} PROPERTIES
      EXPORT_NAME ${name} OUTPUT_NAME ${file_name}
      LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
      ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    set(folder ${PROJECT_SOURCE_DIR}/${offer_HEADERS})
    target_include_directories(${twin} INTERFACE $<BUILD_INTERFACE:${folder}>)
    # The other twins come first, so that no copy of them is taken from the static libraries.
    list(TRANSFORM offer_NEEDS PREPEND plumb_shared_)
    target_link_libraries(${twin} PUBLIC ${offer_NEEDS} PRIVATE ${library})

    file(GLOB headers ${folder}/plumb/${offer_ONLY}*.h)
    plumb_list_functions(functions ${headers})
    plumb_export_only(${twin} ${functions})
  endif()
  if(TARGET plumb::${name})
  elseif(plumb_prefers_shared)
    add_library(plumb::${name} ALIAS ${twin})
  else()
    add_library(plumb::${name} ALIAS ${library})
  endif()
endfunction()
