#include "rig/settle.h"

#include <float.h>

#include "base/vec.h"

/* At rest is within this many metres of where it was, for this many seconds. */
#define CALM_DISTANCE 2.5e-4f
#define CALM_SECONDS 1.0f
/* Per second. Near critical for a metre or so of hanging rope. A long one would only creep under
 * that, so it eases off after these seconds. */
#define DAMPING 4.0f
#define FULLY_DAMPED_SECONDS 8.0f

enum { ROPE_SAMPLES = 48, LOAD_SAMPLES = 3 };

/* Some points of a rope or of a load, as they were when it last moved. */
typedef struct sc_watch {
    plumb_vec3 *points;
    float calm_for, speed;
    bool has_looked;
    bool group_moves; /* on the rope that stands for a group */
} sc_watch;

static float seconds_so_far(const sc_simulation *run)
{
    return (float)((double)run->contents.steps / run->contents.rate);
}

static float damping_now(const sc_simulation *run)
{
    return DAMPING * FULLY_DAMPED_SECONDS / pl_max(seconds_so_far(run), FULLY_DAMPED_SECONDS);
}

/* Drag would change how a rope hangs in a wind, so there it is only damped. */
static void damp_rope(const sc_simulation *run, uint32_t place, plumb_rope_def *def)
{
    const sc_rope *rope = sc_item_at(run->scene, SC_ROPE, place);
    def->damping = pl_max(rope->def.damping, damping_now(run));
    def->drag =
        pl_max(rope->def.drag, v3_is_zero(run->scene->settings.wind) ? damping_now(run) : 0);
}

void sc_calm_rope(const sc_simulation *run, uint32_t place, plumb_rope_def *def)
{
    def->velocity = v3_zero();
    def->reel_speed = 0;
    def->strength = INFINITY;
    def->coarse_distance = def->ghost_distance = def->freeze_distance = INFINITY;
    if (run->plan.ropes[place].is_set_up) {
        def->sleep = 0;
        damp_rope(run, place, def);
    }
}

void sc_calm_body(const sc_simulation *run, uint32_t place, plumb_engine_body_def *rigid,
                  plumb_body_def *def)
{
    rigid->velocity = rigid->spin = v3_zero();
    if (sc_is_settling_load(&run->plan, place)) {
        def->sleep = PLUMB_SLEEP_NEVER;
    } else if (rigid->motion == PLUMB_MOTION_DYNAMIC) {
        rigid->motion = PLUMB_MOTION_KINEMATIC;
    }
}

/* Characters must be dynamic, so they are put back; and loads are slowed here, since drag would
 * lighten them. */
void sc_hold_still(const sc_simulation *run)
{
    const plumb_host *host = run->host;
    const float kept = 1 / (1 + damping_now(run) * run->dt);
    for (uint32_t i = 0; i < run->contents.character_count; i++) {
        const sc_character *character = sc_item_at(run->scene, SC_CHARACTER, i);
        plumb_body_id body = run->characters[i].body;
        plumb_pose pose =
            pose_of(character->rigid.pose.position, sc_state_of(run, body).pose.rotation);
        host->set_pose(host->context, body, &pose);
        host->set_velocity(host->context, body, &(plumb_body_velocity){v3_zero(), v3_zero()});
    }
    for (uint32_t i = 0; i < run->contents.body_count; i++) {
        if (sc_is_settling_load(&run->plan, i) && !run->bodies[i].removed) {
            plumb_body_state now = sc_state_of(run, run->bodies[i].id);
            plumb_body_velocity slower = {v3_scale(now.velocity, kept), v3_scale(now.spin, kept)};
            host->set_velocity(host->context, run->bodies[i].id, &slower);
        }
    }
}

static uint32_t described_ropes(const sc_simulation *run)
{
    return run->scene->lists[SC_ROPE].count;
}

/* The ropes' watches come first, and then the bodies'. */
plumb_status sc_begin_watch(sc_simulation *run, plumb_scene_error *error)
{
    uint32_t ropes = described_ropes(run);
    uint32_t count = ropes + run->contents.body_count;
    run->watches = sc_arena_take(&run->arena, count, sizeof *run->watches);
    for (uint32_t i = 0; run->watches && i < count; i++) {
        if (i < ropes ? run->plan.ropes[i].is_set_up : sc_is_settling_load(&run->plan, i - ropes)) {
            run->watches[i].points = sc_arena_take(
                &run->arena, i < ropes ? ROPE_SAMPLES : LOAD_SAMPLES, sizeof(plumb_vec3));
            run->watches[i].group_moves = true;
            if (!run->watches[i].points) {
                return SC_NO_MEMORY(error);
            }
        }
    }
    return run->watches ? PLUMB_OK : SC_NO_MEMORY(error);
}

/* True if it is at rest. Far from the origin, a float's own steps are allowed for. */
static bool compare(sc_watch *watch, const plumb_vec3 *points, uint32_t count, float dt)
{
    float furthest = 0;
    for (uint32_t i = 0; i < count; i++) {
        furthest = pl_max(furthest, v3_distance(points[i], watch->points[i]));
    }
    watch->calm_for += dt;
    if (!watch->has_looked || furthest > CALM_DISTANCE + 4 * FLT_EPSILON * v3_length(points[0])) {
        watch->speed = watch->has_looked ? furthest / watch->calm_for : 0;
        watch->has_looked = true;
        watch->calm_for = 0;
        for (uint32_t i = 0; i < count; i++) {
            watch->points[i] = points[i];
        }
    }
    watch->speed = watch->calm_for < CALM_SECONDS ? watch->speed : 0;
    return watch->calm_for >= CALM_SECONDS;
}

static bool watch_rope(sc_simulation *run, uint32_t place)
{
    plumb_rope_id rope = run->ropes[place].id;
    plumb_rope_info info = {.size = sizeof info};
    plumb_vec3 points[ROPE_SAMPLES];
    (void)plumb_rope_read_info(run->world, rope, &info);
    for (uint32_t i = 0; i < ROPE_SAMPLES; i++) {
        plumb_rope_point point = {.size = sizeof point};
        (void)plumb_rope_sample(run->world, rope, info.length * (float)i / (ROPE_SAMPLES - 1),
                                &point);
        points[i] = point.position;
    }
    return compare(&run->watches[place], points, ROPE_SAMPLES, run->dt);
}

static bool watch_load(sc_simulation *run, uint32_t place)
{
    const float arm = 0.25f;
    plumb_pose pose = sc_state_of(run, run->bodies[place].id).pose;
    const plumb_vec3 points[LOAD_SAMPLES] = {pose.position, pose_apply(pose, v3(arm, 0, 0)),
                                             pose_apply(pose, v3(0, arm, 0))};
    return compare(&run->watches[described_ropes(run) + place], points, LOAD_SAMPLES, run->dt);
}

static void ease_damping(const sc_simulation *run)
{
    enum { STEPS_BETWEEN = 64 };
    if (damping_now(run) == DAMPING || run->contents.steps % STEPS_BETWEEN != 0) {
        return;
    }
    for (uint32_t i = 0; i < described_ropes(run); i++) {
        plumb_rope_def def = {.size = sizeof def};
        if (run->plan.ropes[i].is_set_up &&
            plumb_rope_get_def(run->world, run->ropes[i].id, &def) == PLUMB_OK) {
            damp_rope(run, i, &def);
            (void)plumb_rope_set_def(run->world, run->ropes[i].id, &def);
        }
    }
}

void sc_watch_ropes(sc_simulation *run)
{
    const sc_rig_plan *plan = &run->plan;
    ease_damping(run);
    for (uint32_t i = 0; i < described_ropes(run); i++) {
        run->watches[i].group_moves = false;
    }
    for (uint32_t i = 0; i < described_ropes(run); i++) {
        if (plan->ropes[i].is_set_up && !watch_rope(run, i)) {
            run->watches[sc_group_of(plan, i)].group_moves = true;
        }
    }
    for (uint32_t i = 0; i < run->contents.body_count; i++) {
        if (sc_is_settling_load(plan, i) && !watch_load(run, i)) {
            run->watches[sc_group_of(plan, plan->bodies[i].rope)].group_moves = true;
        }
    }
}

bool sc_is_settling(const sc_simulation *run, uint32_t rope)
{
    return rope < described_ropes(run) && run->plan.ropes[rope].is_set_up &&
           run->watches[sc_group_of(&run->plan, rope)].group_moves;
}

plumb_scene_settling sc_settling(const sc_simulation *run)
{
    plumb_scene_settling now = {
        .size = sizeof now, .fastest = PLUMB_SCENE_NONE, .seconds = seconds_so_far(run)};
    for (uint32_t i = 0; i < described_ropes(run); i++) {
        now.ropes += run->plan.ropes[i].is_set_up;
        if (!sc_is_settling(run, i)) {
            continue;
        }
        float speed = run->watches[i].speed;
        for (uint32_t load = run->plan.ropes[i].first_load; load != PLUMB_SCENE_NONE;
             load = run->plan.bodies[load].next_load) {
            speed = pl_max(speed, run->watches[described_ropes(run) + load].speed);
        }
        if (now.moving++ == 0 || speed > now.speed) {
            now.fastest = i;
            now.speed = speed;
        }
    }
    return now;
}

uint32_t sc_list_windings(const sc_simulation *run, uint32_t rope, sc_buffer *room)
{
    uint32_t count = 0;
    (void)plumb_rope_read_windings(run->world, run->ropes[rope].id, NULL, 0, &count);
    room->size = 0;
    plumb_winding *windings = sc_extend(room, count * sizeof *windings);
    return windings && plumb_rope_read_windings(run->world, run->ropes[rope].id, windings, count,
                                                &count) == PLUMB_OK
               ? count
               : 0;
}
