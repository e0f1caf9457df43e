# What `cmake --install` and CPack deliver. docs/install.md lists it.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(private_libraries ${CMAKE_INSTALL_LIBDIR}/plumb)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/plumb)
set(data_folder ${CMAKE_INSTALL_DATADIR}/plumb)

# Lets a file that is installed in `folder` find our libraries, wherever the prefix is moved to.
function(plumb_find_libraries_from target folder)
  cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH way ${folder} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(libraries $<IF:$<BOOL:${APPLE}>,@loader_path,$ORIGIN>/${way})
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${libraries};${libraries}/plumb")
  # Otherwise CMake pads the path with empty entries, each of which means the working directory.
  if(NOT target STREQUAL plumb_jolt_module)
    set_target_properties(${target} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
  endif()
endfunction()

function(plumb_install_library name description requires)
  set(twin plumb_shared_${name})
  plumb_find_libraries_from(${twin} ${CMAKE_INSTALL_LIBDIR})
  install(TARGETS ${twin} EXPORT plumb INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

  get_target_property(library ${twin} OUTPUT_NAME)
  file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/plumb.pc.in ${library}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${library}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

plumb_install_library(plumb "${PROJECT_DESCRIPTION}" "")
set_target_properties(plumb PROPERTIES EXPORT_NAME static)
if(MSVC) # or it would have the name of the import library
  set_target_properties(plumb PROPERTIES OUTPUT_NAME plumb-static)
endif()
install(TARGETS plumb EXPORT plumb INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/ hosts/include/ TYPE INCLUDE)

find_program(PLUMB_CLANG clang)
find_program(PLUMB_PYTHON python3)
if(PLUMB_CLANG AND PLUMB_PYTHON)
  file(GLOB headers include/plumb/*.h)
  set(describe ${PROJECT_SOURCE_DIR}/cmake/describe_api.py)
  add_custom_command(OUTPUT api.json DEPENDS ${describe} ${headers} VERBATIM
    COMMAND ${PLUMB_PYTHON} ${describe} ${PLUMB_CLANG} api.json ${PROJECT_SOURCE_DIR}/include)
  add_custom_target(plumb_api_json ALL DEPENDS api.json)
  install(FILES ${PROJECT_BINARY_DIR}/api.json DESTINATION ${data_folder})
else()
  message(STATUS "api.json needs clang and python3, so it is left out")
endif()

# The adapters go as sources, since each must be compiled as the game's own engine is.
install(DIRECTORY hosts/bullet hosts/common hosts/jolt DESTINATION ${data_folder}/adapters/hosts
        PATTERN engine* EXCLUDE PATTERN module.cpp EXCLUDE PATTERN CMakeLists.txt EXCLUDE)
install(FILES src/base/check.c src/base/check.h src/base/scalar.h src/base/vec.h
        DESTINATION ${data_folder}/adapters/src/base)
install(FILES cmake/Options.cmake hosts/HostLibrary.cmake DESTINATION ${config_folder})

if(PLUMB_ENGINES)
  plumb_install_library(engine "Rigid-body worlds for Plumbline, on Jolt or Bullet" plumb)
endif()
if(TARGET plumb_jolt_module)
  plumb_find_libraries_from(plumb_jolt_module ${private_libraries})
  install(TARGETS plumb_jolt_module LIBRARY DESTINATION ${private_libraries})
  if(TARGET Jolt::Jolt)
    get_target_property(jolt_type Jolt::Jolt TYPE)
    if(jolt_type STREQUAL SHARED_LIBRARY)
      install(IMPORTED_RUNTIME_ARTIFACTS Jolt::Jolt LIBRARY DESTINATION ${private_libraries})
    endif()
  endif()
  # Jolt has our licence, under its own copyright.
  file(READ LICENSE licence)
  string(REGEX REPLACE "Copyright \\(c\\)[^\n]*" "Copyright 2021 Jorrit Rouwe" licence "${licence}")
  file(CONFIGURE OUTPUT LICENSE-Jolt CONTENT "${licence}")
  install(FILES ${PROJECT_BINARY_DIR}/LICENSE-Jolt TYPE DOC)
endif()
if(PLUMB_APPS)
  plumb_install_library(scene "Plumbline's scene files" "plumb plumb-engine")
  plumb_find_libraries_from(plumb_cli ${CMAKE_INSTALL_BINDIR})
  install(TARGETS plumb_cli)
  install(DIRECTORY scene/include/ TYPE INCLUDE)
  install(DIRECTORY scenes DESTINATION ${data_folder})
endif()
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT plumb NAMESPACE plumb:: FILE plumbTargets.cmake DESTINATION ${config_folder})
configure_package_config_file(cmake/plumbConfig.cmake.in plumbConfig.cmake
  INSTALL_DESTINATION ${config_folder} PATH_VARS data_folder CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(plumbConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/plumbConfig.cmake ${PROJECT_BINARY_DIR}/plumbConfigVersion.cmake
        DESTINATION ${config_folder})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_NAME plumbline)
  set(CPACK_PACKAGE_VENDOR "The Plumbline authors")
  set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
  set(CPACK_PACKAGE_DESCRIPTION
      "A C library for gravity fields, characters, cameras and ropes, with a sandbox and editor.")
  set(CPACK_PACKAGE_FILE_NAME
      plumbline-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
  # Loaded as the program runs, so that no library names them.
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
      "libegl1, libegl-mesa0, libgl1, libgl1-mesa-dri, libglx-mesa0, fonts-dejavu-core")
  include(CPack)
endif()
