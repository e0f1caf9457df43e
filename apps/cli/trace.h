/* The trace: a line of JSON for the state as loaded, for every Nth step, and for the last. */
#ifndef PLUMB_CLI_TRACE_H
#define PLUMB_CLI_TRACE_H

#include "output.h"
#include "text/json.h"

typedef struct trace {
    output out;
    uint32_t every;
    bool live;          /* each line is flushed, for a reader that follows along */
    bool is_up_to_date; /* the last step has its line */
    sc_json line;
    sc_json events;    /* since the last line */
    sc_buffer scratch; /* for whatever is being read from the world */
} trace;

/* Opens --trace, and writes the first line. After a failure there is nothing to close. */
exit_code trace_open(trace *log, const arguments *given, const plumb_scene *scene, bool live);

/* Call it after every step. */
exit_code trace_step(trace *log, const plumb_scene *scene);

/* Keeps the trace only if `outcome` is EXIT_DONE. Returns the outcome, or its own failure. */
exit_code trace_close(trace *log, const plumb_scene *scene, exit_code outcome);

/* trace_state.c: writes the present state, and the events gathered, into `line`. */
plumb_status trace_compose_line(trace *log, const plumb_scene *scene);

/* trace_events.c: adds the last step's to `events`. */
plumb_status trace_gather_events(trace *log, const plumb_scene *scene);

/* Room for so many items, until the next call; or null. */
static inline void *trace_scratch(trace *log, uint32_t count, size_t size)
{
    log->scratch.size = 0;
    return sc_extend(&log->scratch, count * size);
}

#endif
