target_sources(plumb PRIVATE
  bake.c corners.c cut.c divide.c edit.c finish.c gather.c guides.c jobs.c jumps.c movers.c nodes.c
  own_motion.c pace.c passes.c prepare.c query.c renew.c rest.c rope_def.c ropes.c step.c
  surroundings.c tension.c visit.c
  anchor/anchors.c anchor/dormant.c anchor/drawing.c anchor/grips.c
  anchor/path.c anchor/press.c anchor/probe.c
  anchor/readings.c anchor/slide.c
  anchor/trace.c anchor/wraps.c
  load/band.c load/chain.c load/complement.c load/damper.c load/damping.c load/gates.c
  load/hands.c load/limits.c load/load.c load/spans.c)
plumb_add_wide_sources(bounds_wide.c)
add_subdirectory(solver)
