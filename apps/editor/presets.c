#include "editor/presets.h"

#include <string.h>

#include "base/vec.h"
#include "gravity/up.h"
#include "plumb/gravity.h"

#define ROPE_RADIUS 0.02f
#define SIGHT 1.5f /* how far to look for ground, in distances to the focus */

enum { POINTS_A_TURN = 6, TURNS = 3 };

/* A preset is laid out with its ground at the origin, +Y up and +X to the eye's right. */
typedef struct builder {
    session *work;
    plumb_pose site;
    buffer text;
} builder;

static void put(builder *job, const char *text)
{
    buffer_append(&job->text, text, 1, (uint32_t)strlen(text));
}

static phrase point_at(const builder *job, float x, float y, float z)
{
    return phrase_of_point(pose_apply(job->site, v3(x, y, z)));
}

static void put_point(builder *job, float x, float y, float z)
{
    put(job, point_at(job, x, y, z).text);
    put(job, ",");
}

static bool is_taken(const session *work, const char *name)
{
    for (item each = {PLUMB_ITEM_FIELD, 0}; each.kind < ITEM_KINDS; each.kind++) {
        for (each.index = 0; each.index < item_count(work, each.kind); each.index++) {
            if (strcmp(item_name(work, each), name) == 0) {
                return true;
            }
        }
    }
    return false;
}

/* Starts an item, and gives the name that it got. */
static phrase begin_item(builder *job, const char *stem)
{
    phrase name = phrase_of("%s", stem);
    for (int number = 2; is_taken(job->work, name.text); number++) {
        name = phrase_of("%s_%d", stem, number);
    }
    job->text.count = 0;
    put(job, phrase_of("{name: %s, ", name.text).text);
    return name;
}

static void end_item(builder *job, uint32_t kind, const char *last_keys)
{
    put(job, last_keys);
    buffer_append(&job->text, "}", 1, 2);
    item_spell_out(job->work, kind);
    session_insert(job->work, item_kinds[kind].list, PLUMB_SCENE_NONE,
                   job->text.failed ? NULL : job->text.items);
}

static float to_four_places(float number) { return roundf(number * 1e4f) / 1e4f; }

static phrase add_body(builder *job, const char *stem, plumb_vec3 at, const char *keys)
{
    phrase name = begin_item(job, stem);
    put(job, keys);
    put(job, phrase_of(", position: %s", point_at(job, at.x, at.y, at.z).text).text);
    plumb_quat turn = job->site.rotation;
    const float numbers[] = {to_four_places(turn.x), to_four_places(turn.y), to_four_places(turn.z),
                             to_four_places(turn.w)};
    bool is_turned = numbers[0] != 0 || numbers[1] != 0 || numbers[2] != 0;
    end_item(job, PLUMB_ITEM_BODY,
             is_turned ? phrase_of(", rotation: %s", phrase_of_numbers(numbers, 4).text).text : "");
    return name;
}

static void begin_rope(builder *job, const char *stem)
{
    (void)begin_item(job, stem);
    put(job, "curve: spline, path: [");
}

/* Round a bar that points at the eye, from its top. On a post, slack turns would sink into one. */
static void put_turns(builder *job, plumb_vec3 start, float bar_radius)
{
    float radius = (bar_radius + ROPE_RADIUS) * 1.04f; /* a spline sags between its points */
    for (int i = 0; i <= TURNS * POINTS_A_TURN + 1; i++) {
        float turns = (float)i / POINTS_A_TURN;
        put_point(job, start.x + radius * pl_sin(2 * PL_PI * turns),
                  start.y + radius * pl_cos(2 * PL_PI * turns), start.z + 3 * ROPE_RADIUS * turns);
    }
}

static void add_hanging_line(builder *job)
{
    begin_rope(job, "line");
    put_point(job, -0.5f, 2.5f, 0);
    put_point(job, 0, 1.5f, 0);
    put_point(job, 0.8f, 1, 0);
    end_item(job, PLUMB_ITEM_ROPE, "], drag: 0.5");
}

static void add_mooring(builder *job)
{
    phrase bitt = add_body(job, "bitt", v3(0.8f, 0.4f, -0.25f),
                           "shape: {type: compound, parts: ["
                           "{type: cylinder, radius: 0.13, length: 1}, "
                           "{type: capsule, radius: 0.08, length: 0.8, position: [0, 0.25, 0.2], "
                           "rotation: {axis: [1, 0, 0], degrees: 90}}]}, friction: 0.9");
    begin_rope(job, "mooring");
    put_point(job, -1.8f, 1, 0);
    put_point(job, -0.5f, 0.8f, 0);
    put_turns(job, v3(0.8f, 0.65f, 0), 0.08f);
    put_point(job, 0.91f, 0.55f, 0.2f);
    put_point(job, 1, 0.1f, 0.25f);
    put_point(job, 1.6f, 0.05f, 0.4f);
    end_item(job, PLUMB_ITEM_ROPE,
             phrase_of("], nodes: 200, friction: 0.9, drag: 1, tied: {on: %s}", bitt.text).text);
}

static void add_sail_control(builder *job)
{
    phrase cleat = add_body(job, "cleat", v3(0.8f, 0.45f, 0),
                            "shape: {type: compound, parts: ["
                            "{type: capsule, radius: 0.06, length: 1}, "
                            "{type: capsule, radius: 0.04, length: 0.4, position: [0, 0.4, 0], "
                            "rotation: {axis: [0, 0, 1], degrees: 90}}]}, friction: 0.9");
    begin_rope(job, "sail_line");
    put_point(job, -0.8f, 2.5f, 0);
    put_point(job, -0.6f, 1.5f, 0);
    put_point(job, 0, 0.8f, 0.2f);
    end_item(job, PLUMB_ITEM_ROPE,
             phrase_of("], friction: 0.9, drag: 1, spool: {stored: 4, force: 30}, "
                       "tied: {on: %s, lock: true}",
                       cleat.text)
                 .text);
}

static void add_swing(builder *job)
{
    phrase seat = add_body(job, "seat", v3(0, 0.6f, 0),
                           "shape: {type: sphere, radius: 0.15}, "
                           "mass: 3, drag: 0.1");
    begin_rope(job, "swing");
    put_point(job, 0, 4, 0);
    put_point(job, 0, 2.4f, 0);
    put_point(job, 0, 0.75f, 0);
    end_item(job, PLUMB_ITEM_ROPE, phrase_of("], radius: 0.03, end: %s", seat.text).text);
}

static void add_post(builder *job)
{
    (void)add_body(job, "post", v3(0, 0.9f, 0), "shape: {type: cylinder, radius: 0.12, length: 2}");
}

static void add_crate(builder *job)
{
    (void)add_body(job, "crate", v3(0, 0.4f, 0),
                   "shape: {type: box, size: [0.8, 0.8, 0.8]}, mass: 20");
}

static void add_field(builder *job)
{
    (void)begin_item(job, "pull");
    end_item(job, PLUMB_ITEM_FIELD,
             phrase_of("type: sphere, position: %s, outer: 2, outer_falloff: 3, priority: 1",
                       point_at(job, 0, 2.5f, 0).text)
                 .text);
}

static const struct {
    const char *title, *help;
    uint32_t kind;
    void (*add)(builder *job);
} presets[PRESET_COUNT] = {
    {"Hanging line", "Fixed at the top, and free at the other end", PLUMB_ITEM_ROPE,
     add_hanging_line},
    {"Mooring", "Three turns round a new bitt, held by friction", PLUMB_ITEM_ROPE, add_mooring},
    {"Sail control", "A line that pays out of a spool, and a new cleat to tie it on",
     PLUMB_ITEM_ROPE, add_sail_control},
    {"Swing", "A rope with a weight at its end, for a character to grab", PLUMB_ITEM_ROPE,
     add_swing},
    {"Post", "A static cylinder", PLUMB_ITEM_BODY, add_post},
    {"Crate", "A dynamic box", PLUMB_ITEM_BODY, add_crate},
    {"Gravity well", "A small field that pulls toward a point", PLUMB_ITEM_FIELD, add_field}};

const char *preset_title(preset which) { return presets[which].title; }
const char *preset_help(preset which) { return presets[which].help; }

static plumb_vec3 up_at(const session *work, plumb_vec3 point, plumb_pose eye)
{
    plumb_vec3 up = v3_zero();
    (void)plumb_gravity_at(plumb_scene_world(work->scene), &point, NULL, &up);
    return v3_unit_or(up, quat_rotate(eye.rotation, v3(0, 1, 0)));
}

/* Looks past whatever will not stay there. */
static bool find_ground(const session *work, plumb_vec3 from, plumb_vec3 to, plumb_vec3 *out_point)
{
    const plumb_host *host = plumb_scene_host(work->scene);
    plumb_query_filter filter = {.mask = PLUMB_ALL_LAYERS};
    for (int tries = 0; tries < 16; tries++) {
        plumb_vec3 motion = v3_sub(to, from);
        plumb_hit hit;
        if (!host->cast_ray(host->context, &from, &motion, &filter, &hit)) {
            break;
        }
        plumb_body_state state;
        host->read_states(host->context, &hit.body, 1, &state);
        if (state.motion != PLUMB_MOTION_DYNAMIC) {
            *out_point = hit.position;
            return true;
        }
        from = hit.position;
        filter.ignore = hit.body;
    }
    return false;
}

static plumb_pose choose_site(const session *work, plumb_pose eye, plumb_vec3 focus)
{
    plumb_vec3 ground = focus;
    float distance = v3_distance(eye.position, focus);
    if (!find_ground(work, eye.position, v3_lerp(eye.position, focus, SIGHT), &ground)) {
        (void)find_ground(work, focus, v3_add_scaled(focus, up_at(work, focus, eye), -distance),
                          &ground);
    }
    plumb_vec3 up = up_at(work, ground, eye);
    plumb_quat upright = pl_turn_toward(v3(0, 1, 0), up, v3(0, 0, 1), PL_PI);
    plumb_vec3 right = quat_unrotate(upright, quat_rotate(eye.rotation, v3(1, 0, 0)));
    return pose_of(ground, quat_mul(upright, quat_about(v3(0, 1, 0), atan2f(-right.z, right.x))));
}

bool preset_add(session *work, preset which, plumb_pose eye, plumb_vec3 focus, item *out_added)
{
    (void)session_commit(work);
    builder job = {.work = work, .site = choose_site(work, eye, focus)};
    session_begin(work, phrase_of("adding a %s", item_kinds[presets[which].kind].noun).text);
    presets[which].add(&job);
    buffer_free(&job.text);
    if (!session_commit(work)) {
        return false;
    }
    *out_added = (item){presets[which].kind, item_count(work, presets[which].kind) - 1};
    return true;
}
