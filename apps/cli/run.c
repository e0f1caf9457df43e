/* Simulating with no display. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#include "plumb/body.h"
#include "plumb/rope.h"
#include "plumb/scene_state.h"
#include "progress.h"
#include "trace.h"

exit_code cli_step(plumb_scene *scene, progress *bar)
{
    float dt = (float)(1 / plumb_scene_read(scene)->rate);
    plumb_scene_error error;
    if (plumb_scene_step(scene, &error) == PLUMB_OK &&
        plumb_scene_update_cameras(scene, dt, 1, &error) == PLUMB_OK) {
        return EXIT_DONE;
    }
    progress_end(bar);
    return cli_report(&error);
}

exit_code cli_simulate(const arguments *given, plumb_scene *scene, trace *log,
                       double *out_stepping_seconds)
{
    double rate = plumb_scene_read(scene)->rate;
    uint64_t steps = (uint64_t)floor(given->seconds * rate + 0.5);
    progress bar = progress_begin(!log || !isatty(fileno(log->out.file)));
    exit_code code = EXIT_DONE;
    for (uint64_t step = 1; step <= steps && code == EXIT_DONE; step++) {
        double began = progress_clock();
        TRY(cli_step(scene, &bar));
        if (out_stepping_seconds) {
            *out_stepping_seconds += progress_clock() - began;
        }
        progress_show(&bar, (double)step / rate, (double)steps / rate);
        code = log ? trace_step(log, scene) : EXIT_DONE;
    }
    progress_end(&bar);
    return code;
}

static void print_sleepers(FILE *to, const plumb_scene *scene)
{
    const plumb_world *world = plumb_scene_world(scene);
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    unsigned long dynamic = 0;
    unsigned long bodies = 0;
    unsigned long ropes = 0;
    for (uint32_t i = 0; i < contents->body_count; i++) {
        const plumb_scene_body *body = &contents->bodies[i];
        uint32_t activity = PLUMB_BODY_AWAKE;
        if (body->motion == PLUMB_MOTION_DYNAMIC && !body->removed) {
            (void)plumb_body_read_activity(world, body->id, &activity);
            dynamic++;
        }
        bodies += activity == PLUMB_BODY_ASLEEP;
    }
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        plumb_rope_info info = {.size = sizeof info};
        (void)plumb_rope_read_info(world, contents->ropes[i].id, &info);
        ropes += info.asleep;
    }
    (void)fprintf(to, "asleep     %lu of %lu dynamic bodies, %lu of %lu ropes\n", bodies, dynamic,
                  ropes, (unsigned long)contents->rope_count);
}

static void print_summary(FILE *to, const plumb_scene *scene, uint64_t first_step,
                          double stepping_seconds)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    plumb_world_info info = {.size = sizeof info};
    uint64_t hash = 0;
    (void)plumb_world_read_info(plumb_scene_world(scene), &info);
    (void)plumb_scene_hash(scene, &hash);
    (void)fputs("scene      ", to);
    cli_print_contents(to, scene);
    (void)fprintf(to, "\nsimulated  %g s in %" PRIu64 " step%s, on %s with %s and %lu thread%s\n",
                  (double)contents->steps / contents->rate, contents->steps,
                  contents->steps == 1 ? "" : "s", contents->host, cli_simd_names[info.simd],
                  (unsigned long)info.threads, info.threads == 1 ? "" : "s");
    if (contents->steps > first_step) {
        (void)fprintf(to, "took       %.3f s, %.3f ms a step\n", stepping_seconds,
                      1000 * stepping_seconds / (double)(contents->steps - first_step));
    }
    print_sleepers(to, scene);
    (void)fprintf(to, "hash       %016" PRIx64 "\n", hash);
}

static exit_code write_state(plumb_scene *scene, FILE *file)
{
    plumb_scene_error error;
    size_t size = 0;
    if (plumb_scene_save(scene, NULL, 0, &size, &error) != PLUMB_OK) {
        return cli_report(&error);
    }
    void *state = malloc(size);
    if (!state) {
        return cli_complain(EXIT_FAILED, "no memory for a state of %zu bytes", size);
    }
    bool saved = plumb_scene_save(scene, state, size, &size, &error) == PLUMB_OK;
    (void)fwrite(state, 1, saved ? size : 0, file);
    free(state);
    return saved ? EXIT_DONE : cli_report(&error);
}

static exit_code run_and_trace(const arguments *given, plumb_scene *scene, FILE **summary,
                               double *stepping_seconds)
{
    if (!given->trace) {
        return cli_simulate(given, scene, NULL, stepping_seconds);
    }
    trace log;
    TRY(trace_open(&log, given, scene, false));
    *summary = log.out.file == stdout ? stderr : *summary;
    return trace_close(&log, scene, cli_simulate(given, scene, &log, stepping_seconds));
}

/* The state's file is opened first, so that a bad path does not waste a long run. */
static exit_code run_scene(const arguments *given, plumb_scene *scene)
{
    output state = {0};
    if (given->save) {
        TRY(output_open(&state, given->save, false));
    }
    FILE *summary = output_beside(&state);
    uint64_t first_step = plumb_scene_read(scene)->steps;
    double stepping_seconds = 0;
    exit_code code = run_and_trace(given, scene, &summary, &stepping_seconds);
    if (given->save) {
        code = output_close(&state, code == EXIT_DONE ? write_state(scene, state.file) : code);
    }
    TRY(code);
    print_summary(summary, scene, first_step, stepping_seconds);
    return EXIT_DONE;
}

exit_code cli_run(const arguments *given)
{
    if (given->save) {
        TRY(output_keep_apart(given->save, given->scene, "the scene itself"));
        TRY(output_keep_apart(given->save, given->trace, "the trace too"));
    }
    return cli_with_scene(given, run_scene);
}
