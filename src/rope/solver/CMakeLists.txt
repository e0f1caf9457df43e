plumb_add_wide_sources(
  batch_wide.c bending_wide.c contact_pose_wide.c contact_solve_wide.c detect_wide.c guard_wide.c
  guides_wide.c keep_wide.c lengths_wide.c pairs_wide.c simple_wide.c touching_wide.c
  transfer_wide.c)
