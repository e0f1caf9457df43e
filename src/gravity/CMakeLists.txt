target_sources(plumb PRIVATE
  field_def.c gravity.c)
plumb_add_wide_sources(sample_wide.c)
