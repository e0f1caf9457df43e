/* The window. */
#include <limits.h>

#include "editor/session.h"
#include "sandbox.h"
#include "trace.h"

typedef struct recording {
    trace log;
    exit_code outcome;
} recording;

static bool record_step(void *context, plumb_scene *scene)
{
    recording *record = context;
    record->outcome = trace_step(&record->log, scene);
    return record->outcome == EXIT_DONE;
}

static exit_code play_session(const arguments *given, session *work)
{
    recording record = {.outcome = EXIT_DONE};
    sandbox_play_options options = {.width = given->width,
                                    .height = given->height,
                                    .overlays = given->overlays,
                                    .after_step = given->trace ? record_step : NULL,
                                    .context = &record};
    if (given->trace) {
        TRY(trace_open(&record.log, given, work->scene, true));
    }
    plumb_error error;
    exit_code code = cli_relay(sandbox_play(work, &options, &error), &error);
    code = code == EXIT_DONE ? record.outcome : code;
    return given->trace ? trace_close(&record.log, work->scene, code) : code;
}

exit_code cli_play(const arguments *given)
{
    arguments complete = *given;
    char path[PATH_MAX];
    if (!given->scene) {
        plumb_error error;
        TRY(cli_relay(sandbox_find_default_scene(path, sizeof path, &error), &error));
        complete.scene = path;
    }
    session work;
    plumb_scene_error error;
    exit_code code = session_open(&work, complete.scene, &given->load, &error) == PLUMB_OK
                         ? play_session(&complete, &work)
                         : cli_report(&error);
    session_close(&work);
    return code;
}
