/* The game loop. A frame is drawn from the last finished step while the next one's ropes run on the
 * workers, so bodies and ropes are always shown at the same instant. */
#include "base/vec.h"
#include "editor/panels/panels.h"
#include "plumb/gravity.h"
#include "sandbox/game.h"

#define SHORTEST_FRAME 0.003 /* seconds; where nothing waits for the screen, don't spin */

static double now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

static float aspect_of(const game *play) { return play->area.width / play->area.height; }

static plumb_status scene_failed(game *play, plumb_status status, const plumb_scene_error *why)
{
    /* Ending here would cost the user's work, or the chance to put the scene right. */
    if (play->tools.is_open || plumb_document_is_modified(play->work->document)) {
        play->work->paused = true;
        (void)session_report(play->work, why);
        return PLUMB_OK;
    }
    char text[sizeof play->error->message];
    return PL_FAIL(play->error, status, "", "%s", plumb_scene_error_text(why, text, sizeof text));
}

/* Catches up with a scene that was reset, edited or opened. In one file, the view and the sun stay.
 */
static plumb_status follow_session(game *play)
{
    const session *work = play->work;
    if (play->build == work->builds) {
        return PLUMB_OK;
    }
    bool is_new_file = play->build == 0 || play->file != work->files;
    viewer old = play->eye;
    play->build = work->builds;
    play->file = work->files;
    play->clock = (step_clock){.step = 1 / plumb_scene_read(work->scene)->rate};
    play->mouse = (hand){0};
    play->hero = (player){0};
    play->flipped = false;
    stage_close(&play->set);
    PL_TRY(stage_open(&play->set, work->scene, play->pane.painter, play->error));
    PL_TRY(viewer_for_play(&play->eye, work->scene, aspect_of(play), play->error));
    if (is_new_file) {
        play->first_view = play->tools.view = viewer_view(&play->eye);
        play->was_free = false;
    } else if (!old.camera.bits) {
        play->eye.table = old.table;
    }
    if (is_new_file || !play->was_free) {
        play->light = lighting_for(work->scene, &play->first_view);
    } else {
        lighting fresh = lighting_for(work->scene, &play->first_view);
        play->light = fresh.in_space == play->light.in_space ? play->light : fresh;
    }
    return PLUMB_OK;
}

/* The editor's view starts where the game's is; and a game with no camera takes it back. */
static viewer *choose_eye(game *play)
{
    bool is_free = game_has_free_eye(play);
    if (is_free && !play->was_free) {
        play->free_eye = viewer_detached(&play->eye);
    } else if (!is_free && play->was_free) {
        play->eye.table = play->free_eye.table;
    }
    play->was_free = is_free;
    plumb_bounds bounds;
    if (play->tools.wants_focus && is_free && editor_bounds(&play->tools, &bounds)) {
        plumb_vec3 center = bounds_center(bounds);
        plumb_vec3 up = v3_zero();
        (void)plumb_gravity_at(plumb_scene_world(play->work->scene), &center, NULL, &up);
        viewer_look_at(&play->free_eye, bounds, up);
    }
    play->tools.wants_focus = false;
    return is_free ? &play->free_eye : &play->eye;
}

/* Moves the cameras, and queues the picture of the last finished step. */
static plumb_status compose(game *play, const controls *asked)
{
    plumb_scene *scene = play->work->scene;
    stage_frame frame = {.blend = play->work->paused ? 1 : clock_blend(&play->clock),
                         .seconds = play->frame_seconds,
                         .overlays = play->tools.overlays};
    viewer_input looking = {
        .look = {asked->look[0], asked->look[1]},
        .turn = {asked->turn[0], asked->turn[1]},
        .pan = {asked->move[0], asked->move[1]},
        .rise = asked->climb,
        .slide = {asked->slide[0] / play->area.height, asked->slide[1] / play->area.height},
        .zoom = asked->zoom,
        .aspect = aspect_of(play)};
    viewer *eye = choose_eye(play);
    viewer_update(eye, &looking, frame.seconds, frame.blend);
    if (eye != &play->eye) {
        viewer_update(&play->eye, &(viewer_input){.aspect = looking.aspect}, frame.seconds,
                      frame.blend);
    }
    plumb_scene_error why;
    plumb_status status = plumb_scene_update_cameras(scene, frame.seconds, frame.blend, &why);
    if (status != PLUMB_OK) {
        PL_TRY(scene_failed(play, status, &why));
    }
    render_view *view = &play->tools.view;
    *view = viewer_view(eye);
    lighting_apply(&play->light, scene, !eye->camera.bits, view);
    game_mark_scene(play, &frame);
    return stage_queue(&play->set, view, frame, play->error);
}

static plumb_status begin_step(game *play, bool *out_stepping)
{
    hand_step(&play->mouse, play->work->scene);
    plumb_scene_error why;
    double start = now();
    plumb_status status = plumb_scene_step_begin(play->work->scene, &why);
    timing_add(&play->tools.log.timings[TIMING_HOST], now() - start);
    *out_stepping = status == PLUMB_OK;
    return *out_stepping ? PLUMB_OK : scene_failed(play, status, &why);
}

/* `is_timed` is false when drawing came in between, so that the wait says nothing of the ropes. */
static plumb_status finish_step(game *play, bool is_timed)
{
    plumb_scene *scene = play->work->scene;
    plumb_scene_error why;
    double start = now();
    plumb_status status = plumb_scene_step_finish(scene, &why);
    if (is_timed) {
        timing_add(&play->tools.log.timings[TIMING_ROPES], now() - start);
    }
    if (status != PLUMB_OK) {
        return scene_failed(play, status, &why);
    }
    journal_record(&play->tools.log, scene);
    const sandbox_play_options *options = play->options;
    play->over |= options->after_step && !options->after_step(options->context, scene);
    return PLUMB_OK;
}

static plumb_status step_and_show(game *play, double seconds)
{
    bool was_paused = play->work->paused;
    uint32_t due = clock_advance(&play->clock, was_paused ? 0 : seconds) + play->tools.wanted_steps;
    play->tools.wanted_steps = 0;
    bool stepping = false;
    for (; due > 0 && !play->over && play->work->paused == was_paused; due--) {
        PL_TRY(begin_step(play, &stepping));
        if (stepping && (due > 1 || play->tools.is_open)) {
            PL_TRY(finish_step(play, true));
            stepping = false;
        }
    }
    plumb_status shown = window_show(&play->pane, &play->tools.view, play->area, play->error);
    plumb_status finished = stepping ? finish_step(play, false) : PLUMB_OK;
    return shown != PLUMB_OK ? shown : finished;
}

static plumb_status play_frame(game *play, double measured)
{
    double seconds = clock_pace(&play->clock, measured);
    timing_add(&play->tools.log.timings[TIMING_FRAME], measured);
    play->devices.is_typing = ui_wants_keys();
    play->devices.keeps_order = play->tools.is_open || editor_is_asking(&play->tools);
    controls asked = input_poll(&play->devices, (float)seconds);
    ui_begin_frame(&(ui_hands){asked.pointer[0], asked.pointer[1],
                               asked.has_pointer && !play->devices.mouse_locked, asked.button_held,
                               asked.shift_held, asked.control_held});

    /* Each of these may replace the scene. */
    game_obey(play, &asked);
    editor_advance(&play->tools, seconds);
    play->area = panels_show(&play->tools);
    play->area.width = pl_max(play->area.width, 1);
    play->area.height = pl_max(play->area.height, 1);
    PL_TRY(follow_session(play));
    game_point(play, &asked);
    PL_TRY(follow_session(play));

    PL_TRY(compose(play, &asked));
    game_show_hud(play);
    window_set_title(&play->pane, editor_title(&play->tools).text);
    play->frame_seconds = (float)seconds;
    if (!play->work->paused) {
        player_steer(&play->hero, play->work->scene,
                     game_has_free_eye(play) ? &(controls){0} : &asked,
                     play->tools.view.eye.rotation);
    }
    play->over |= play->tools.guard.may_quit;
    return step_and_show(play, seconds);
}

static plumb_status run(game *play)
{
    const sandbox_play_options *options = play->options;
    int width = options->width ? (int)options->width : SANDBOX_DEFAULT_WIDTH;
    int height = options->height ? (int)options->height : SANDBOX_DEFAULT_HEIGHT;
    PL_TRY(window_open(&play->pane, editor_title(&play->tools).text, width, height, play->error));
    play->area = (ui_box){0, 0, (float)width, (float)height};
    PL_TRY(follow_session(play));
    for (double last = now(); !play->over;) {
        double start = now();
        PL_TRY(play_frame(play, start - last));
        last = start;
        while (now() - start < SHORTEST_FRAME) {
            SDL_Delay(1);
        }
    }
    return PLUMB_OK;
}

plumb_status sandbox_play(struct session *work, const sandbox_play_options *options,
                          plumb_error *out_error)
{
    PL_TRY(pl_check_count(out_error, "width", options->width, 0, SANDBOX_MAX_PICTURE_SIDE));
    PL_TRY(pl_check_count(out_error, "height", options->height, 0, SANDBOX_MAX_PICTURE_SIDE));
    game play = {.work = work, .options = options, .error = out_error};
    play.devices.listener = ui_take_event;
    char folder[KEEPER_PATH_SIZE];
    editor_start(&play.tools, work, sandbox_find_scenes(folder, sizeof folder) ? folder : NULL);
    play.tools.overlays = options->overlays;
    play.tools.overlay_names = overlay_names;
    play.tools.overlay_count = OVERLAY_COUNT;
    plumb_status status = run(&play);
    editor_finish(&play.tools);
    stage_close(&play.set);
    input_close(&play.devices);
    window_close(&play.pane);
    return status;
}
