target_sources(plumb PRIVATE
  camera.c camera_def.c obstruction.c)
