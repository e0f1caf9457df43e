pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET GLOBAL stb)

add_library(plumb_sandbox STATIC
  clock.c default_scene.c figure.c framing.c input.c lighting.c models.c overlay.c overlay_fields.c
  picture.c play.c rigging.c stage.c turntable.c viewer.c window.c
  commands.c hand.c hud.c player.c)
target_include_directories(plumb_sandbox PUBLIC . ..)
target_compile_definitions(plumb_sandbox PRIVATE SOURCE_SCENES="${PROJECT_SOURCE_DIR}/scenes")
target_link_libraries(plumb_sandbox
  PUBLIC plumb_editor
  PRIVATE plumb_panels PkgConfig::epoxy PkgConfig::sdl2 PkgConfig::stb)
plumb_set_options(plumb_sandbox)
