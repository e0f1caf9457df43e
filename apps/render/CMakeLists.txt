find_package(PkgConfig REQUIRED)
pkg_check_modules(drawing REQUIRED IMPORTED_TARGET epoxy cglm)

set(shaders common.glsl mesh.vert rope.vert finishes.glsl surface.frag depth.frag screen.vert
            occlusion.frag stroke.vert stroke.frag sky.vert sky.frag stars.vert stars.frag)
list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/shaders/)
add_custom_command(OUTPUT shaders.c
  COMMAND ${CMAKE_COMMAND} "-DFILES=${shaders}" -DOUTPUT=shaders.c
          -P ${CMAKE_CURRENT_SOURCE_DIR}/EmbedShaders.cmake
  DEPENDS ${shaders} EmbedShaders.cmake
  VERBATIM)

add_library(plumb_render STATIC
  buffer.c gpu_mesh.c headless.c mesh.c passes.c program.c renderer.c smooth.c target.c
  textures.c uniforms.c ${CMAKE_CURRENT_BINARY_DIR}/shaders.c)
target_include_directories(plumb_render PUBLIC ..)
target_compile_definitions(plumb_render PRIVATE _XOPEN_SOURCE=700 EGL_NO_X11)
target_link_libraries(plumb_render PUBLIC plumb plumb_base PRIVATE PkgConfig::drawing)
plumb_set_options(plumb_render)
