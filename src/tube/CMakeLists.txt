target_sources(plumb PRIVATE
  fibres.c frames.c knots.c loft.c tube_def.c tubes.c)
plumb_add_wide_sources(rings_wide.c spline_wide.c)
