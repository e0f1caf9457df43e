# plumb::bullet. A game that builds Bullet itself already has its targets; otherwise ask pkg-config.
add_library(plumb_bullet_headers INTERFACE)
if(TARGET BulletDynamics)
  get_target_property(plumb_bullet_folder BulletDynamics SOURCE_DIR)
  target_include_directories(plumb_bullet_headers SYSTEM INTERFACE "${plumb_bullet_folder}/..")
  target_link_libraries(plumb_bullet_headers INTERFACE BulletDynamics BulletCollision LinearMath)
else()
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet)
  target_link_libraries(plumb_bullet_headers INTERFACE PkgConfig::bullet)
endif()

plumb_add_host_library(plumb_bullet
  api.cpp bodies.cpp body_table.cpp distance.cpp gather.cpp hook.cpp queries.cpp solids.cpp)
target_link_libraries(plumb_bullet PUBLIC plumb_bullet_headers)
add_library(plumb::bullet ALIAS plumb_bullet)
