target_sources(plumb PRIVATE
  body.c body_step.c index.c)
