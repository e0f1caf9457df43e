/* A line of the trace. */
#include <inttypes.h>

#include "base/vec.h"
#include "plumb/anchor.h"
#include "plumb/body.h"
#include "plumb/camera.h"
#include "plumb/character.h"
#include "trace.h"

/* One line, as it is written. */
typedef struct line {
    sc_json *out;
    trace *log;
    const plumb_scene *scene;
    const plumb_world *world;
    const plumb_host *host;
    const plumb_scene_contents *contents;
} line;

static plumb_status write_bodies(line *to)
{
    static const char *const states[] = {[PLUMB_BODY_AWAKE] = "awake",
                                         [PLUMB_BODY_FLOATING] = "floating",
                                         [PLUMB_BODY_ASLEEP] = "asleep"};
    for (uint32_t i = 0; i < to->contents->body_count; i++) {
        const plumb_scene_body *body = &to->contents->bodies[i];
        if (body->motion == PLUMB_MOTION_STATIC || body->removed) {
            continue;
        }
        plumb_body_state state;
        uint32_t activity = 0;
        to->host->read_states(to->host->context, &body->id, 1, &state);
        PL_TRY(plumb_body_read_activity(to->world, body->id, &activity));
        plumb_quat turn = state.pose.rotation;
        sc_json_open(to->out, body->name, '{');
        sc_json_vector(to->out, "position", state.pose.position);
        sc_json_floats(to->out, "rotation", (const float[]){turn.x, turn.y, turn.z, turn.w}, 4);
        sc_json_vector(to->out, "velocity", state.velocity);
        sc_json_vector(to->out, "spin", v3_scale(state.spin, 1 / PL_DEGREE));
        sc_json_text(to->out, "state", states[activity]);
        sc_json_close(to->out, '}');
    }
    return PLUMB_OK;
}

static plumb_status write_characters(line *to)
{
    for (uint32_t i = 0; i < to->contents->character_count; i++) {
        const plumb_scene_character *character = &to->contents->characters[i];
        plumb_character_info info = {.size = sizeof info};
        PL_TRY(plumb_character_read_info(to->world, character->id, &info));
        sc_json_open(to->out, character->name, '{');
        sc_json_vector(to->out, "position", info.position);
        sc_json_vector(to->out, "velocity", info.velocity);
        sc_json_vector(to->out, "up", info.up);
        sc_json_vector(to->out, "forward", info.forward);
        sc_json_flag(to->out, "grounded", info.grounded);
        sc_json_close(to->out, '}');
    }
    return PLUMB_OK;
}

static plumb_status write_cameras(line *to)
{
    for (uint32_t i = 0; i < to->contents->camera_count; i++) {
        const plumb_scene_camera *camera = &to->contents->cameras[i];
        plumb_camera_info info = {.size = sizeof info};
        PL_TRY(plumb_camera_read_info(to->world, camera->id, &info));
        sc_json_open(to->out, camera->name, '{');
        sc_json_vector(to->out, "position", info.pose.position);
        sc_json_vector(to->out, "forward", info.forward);
        sc_json_vector(to->out, "up", info.up);
        sc_json_close(to->out, '}');
    }
    return PLUMB_OK;
}

static plumb_status write_points(line *to, plumb_rope_id rope, uint32_t count)
{
    plumb_vec3 *points = trace_scratch(to->log, count, sizeof *points);
    if (!points) {
        return PLUMB_ERROR_OUT_OF_MEMORY;
    }
    PL_TRY(plumb_rope_read_points(to->world, rope, 1, points, count, &count));
    sc_json_open(to->out, "points", '[');
    for (uint32_t i = 0; i < count; i++) {
        sc_json_vector(to->out, NULL, points[i]);
    }
    sc_json_close(to->out, ']');
    return PLUMB_OK;
}

static plumb_status write_windings(line *to, plumb_rope_id rope)
{
    uint32_t count = 0;
    PL_TRY(plumb_rope_read_windings(to->world, rope, NULL, 0, &count));
    plumb_winding *windings = trace_scratch(to->log, count, sizeof *windings);
    if (!windings) {
        return PLUMB_ERROR_OUT_OF_MEMORY;
    }
    PL_TRY(plumb_rope_read_windings(to->world, rope, windings, count, &count));
    sc_json_open(to->out, "windings", '{');
    for (uint32_t i = 0; i < count; i++) {
        const char *name = plumb_scene_body_name(to->scene, windings[i].body);
        sc_json_open(to->out, name ? name : "", '{');
        sc_json_count(to->out, "bends", windings[i].bends);
        sc_json_float(to->out, "turns", windings[i].turns);
        sc_json_close(to->out, '}');
    }
    sc_json_close(to->out, '}');
    return PLUMB_OK;
}

static plumb_status write_ropes(line *to)
{
    static const char *const details[] = {[PLUMB_DETAIL_FULL] = "full",
                                          [PLUMB_DETAIL_COARSE] = "coarse",
                                          [PLUMB_DETAIL_GHOST] = "ghost",
                                          [PLUMB_DETAIL_FROZEN] = "frozen"};
    for (uint32_t i = 0; i < to->contents->rope_count; i++) {
        const plumb_scene_rope *rope = &to->contents->ropes[i];
        plumb_rope_info info = {.size = sizeof info};
        PL_TRY(plumb_rope_read_info(to->world, rope->id, &info));
        sc_json_open(to->out, rope->name, '{');
        PL_TRY(write_points(to, rope->id, info.point_count));
        sc_json_float(to->out, "length", info.length);
        sc_json_float(to->out, "spooled", info.spooled);
        sc_json_float(to->out, "paid_out", info.paid_share);
        sc_json_floats(to->out, "tension", info.tension, 2);
        sc_json_float(to->out, "slack", info.slack);
        sc_json_flag(to->out, "taut", info.taut);
        sc_json_count(to->out, "bends", info.bends);
        sc_json_float(to->out, "turns", info.turns);
        PL_TRY(write_windings(to, rope->id));
        sc_json_flag(to->out, "tied", info.tied);
        sc_json_text(to->out, "tied_to", plumb_scene_body_name(to->scene, info.tied_to));
        sc_json_flag(to->out, "asleep", info.asleep);
        sc_json_text(to->out, "detail", details[info.detail]);
        sc_json_count(to->out, "contacts", info.contacts);
        sc_json_close(to->out, '}');
    }
    return PLUMB_OK;
}

static plumb_status write_hands(line *to)
{
    for (uint32_t i = 0; i < to->contents->hand_count; i++) {
        const plumb_scene_hand *hand = &to->contents->hands[i];
        plumb_grip_info grip = {.size = sizeof grip};
        bool holds = plumb_grip_read_info(to->world, hand->grip, &grip) == PLUMB_OK;
        sc_json_open(to->out, hand->name, '{');
        sc_json_vector(to->out, "target", hand->target);
        sc_json_vector(to->out, "position", holds ? grip.position : hand->target);
        sc_json_close(to->out, '}');
    }
    return PLUMB_OK;
}

static plumb_status write_grips(line *to)
{
    for (uint32_t i = 0; i < to->contents->grip_count; i++) {
        const plumb_scene_grip *grip = &to->contents->grips[i];
        plumb_grip_info info = {.size = sizeof info};
        if (plumb_grip_read_info(to->world, grip->id, &info) != PLUMB_OK) {
            continue;
        }
        sc_json_open(to->out, NULL, '{');
        sc_json_text(to->out, "holder", grip->holder);
        sc_json_text(to->out, "rope", plumb_scene_rope_name(to->scene, info.rope));
        sc_json_float(to->out, "at", info.at);
        sc_json_vector(to->out, "position", info.position);
        sc_json_vector(to->out, "force", info.force);
        sc_json_float(to->out, "slip_speed", info.slip_speed);
        sc_json_close(to->out, '}');
    }
    return PLUMB_OK;
}

static plumb_status write_events(line *to)
{
    sc_json_splice(to->out, &to->log->events);
    return PLUMB_OK;
}

static plumb_status write_state(line *to)
{
    static const struct {
        const char *key, *brackets;
        plumb_status (*write)(line *to);
    } sections[] = {{"bodies", "{}", write_bodies},   {"characters", "{}", write_characters},
                    {"cameras", "{}", write_cameras}, {"ropes", "{}", write_ropes},
                    {"hands", "{}", write_hands},     {"grips", "[]", write_grips},
                    {"events", "[]", write_events}};
    uint64_t hash = 0;
    char digits[17];
    PL_TRY(plumb_scene_hash(to->scene, &hash));
    (void)snprintf(digits, sizeof digits, "%016" PRIx64, hash);
    sc_json_open(to->out, NULL, '{');
    sc_json_count(to->out, "step", to->contents->steps);
    sc_json_double(to->out, "time", (double)to->contents->steps / to->contents->rate);
    sc_json_text(to->out, "hash", digits);
    for (size_t i = 0; i < sizeof sections / sizeof sections[0]; i++) {
        sc_json_open(to->out, sections[i].key, sections[i].brackets[0]);
        PL_TRY(sections[i].write(to));
        sc_json_close(to->out, sections[i].brackets[1]);
    }
    sc_json_close(to->out, '}');
    sc_append_text(&to->out->text, "\n");
    return PLUMB_OK;
}

plumb_status trace_compose_line(trace *log, const plumb_scene *scene)
{
    line to = {.out = &log->line,
               .log = log,
               .scene = scene,
               .world = plumb_scene_world(scene),
               .host = plumb_scene_host(scene),
               .contents = plumb_scene_read(scene)};
    sc_json_clear(&log->line);
    PL_TRY(write_state(&to));
    return log->line.text.failed ? PLUMB_ERROR_OUT_OF_MEMORY : PLUMB_OK;
}
