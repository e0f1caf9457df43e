target_sources(plumb PRIVATE
  anchor_api.c body_api.c camera_api.c character_api.c climbing.c gravity_api.c rope_api.c state.c
  step.c tube_api.c world.c)
