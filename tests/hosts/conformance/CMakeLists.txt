# The suite that any host must pass. See conformance.h for how to run it on your own.
add_library(plumb_conformance STATIC bodies.c gather.c hook.c queries.c rig.c)
target_include_directories(plumb_conformance PUBLIC .. ${PROJECT_SOURCE_DIR}/hosts/include)
target_link_libraries(plumb_conformance PUBLIC plumb_test_support)
plumb_set_options(plumb_conformance)
