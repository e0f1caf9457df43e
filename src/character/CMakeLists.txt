target_sources(plumb PRIVATE
  character.c character_def.c character_step.c contacts.c edges.c guide.c jump.c stance.c steer.c
  support.c)
