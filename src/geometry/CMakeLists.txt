target_sources(plumb PRIVATE
  path.c solid.c)
plumb_add_wide_sources(solid_wide.c sweep_wide.c)
