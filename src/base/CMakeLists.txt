target_sources(plumb PRIVATE
  context.c cpu.c memory.c names.c pool.c sort.c tasks.c thread.c thread_pool.c visit.c)
