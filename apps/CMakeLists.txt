find_package(PkgConfig REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2)

add_subdirectory(render)
add_subdirectory(editor)
add_subdirectory(sandbox)
add_subdirectory(cli)
