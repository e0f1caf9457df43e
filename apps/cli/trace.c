#include "trace.h"

#include <inttypes.h>

static exit_code complain(const plumb_scene *scene, const char *cause)
{
    return cli_complain(EXIT_FAILED, "cannot trace step %" PRIu64 ": %s",
                        plumb_scene_read(scene)->steps, cause);
}

static exit_code write_line(trace *log, const plumb_scene *scene)
{
    plumb_status status = trace_compose_line(log, scene);
    if (status != PLUMB_OK || log->line.met_non_finite) {
        return complain(scene, status ? plumb_status_message(status) : "the state is not finite");
    }
    (void)fwrite(log->line.text.bytes, 1, log->line.text.size, log->out.file);
    if (log->live) {
        (void)fflush(log->out.file);
    }
    sc_json_clear(&log->events);
    log->is_up_to_date = true;
    return output_check(&log->out);
}

exit_code trace_open(trace *log, const arguments *given, const plumb_scene *scene, bool live)
{
    *log = (trace){.every = given->every, .live = live};
    TRY(output_spare(given->trace, given));
    TRY(output_open(&log->out, given->trace, live));
    exit_code code = write_line(log, scene);
    return code == EXIT_DONE ? code : trace_close(log, scene, code);
}

exit_code trace_step(trace *log, const plumb_scene *scene)
{
    log->is_up_to_date = false;
    plumb_status status = trace_gather_events(log, scene);
    if (status != PLUMB_OK) {
        return complain(scene, plumb_status_message(status));
    }
    return plumb_scene_read(scene)->steps % log->every == 0 ? write_line(log, scene) : EXIT_DONE;
}

exit_code trace_close(trace *log, const plumb_scene *scene, exit_code outcome)
{
    if (outcome == EXIT_DONE && !log->is_up_to_date) {
        outcome = write_line(log, scene);
    }
    outcome = output_close(&log->out, outcome);
    sc_buffer_free(&log->line.text);
    sc_buffer_free(&log->events.text);
    sc_buffer_free(&log->scratch);
    *log = (trace){0};
    return outcome;
}
