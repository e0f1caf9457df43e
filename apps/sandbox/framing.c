#include "sandbox/framing.h"

#include "base/check.h"
#include "base/vec.h"
#include "plumb/gravity.h"
#include "plumb/rope.h"
#include "render/buffer.h"
#include "sandbox/models.h"

#define ROPE_SAMPLES 16
#define LONGEST_FALL 30.0f   /* that the view leaves room for */
#define SCENERY_SIZE 2.5f    /* scenery more times larger than the action is only a backdrop */
#define LOST_DISTANCE 100.0f /* what has strayed this far from all scenery is not waited for */
#define MARGIN 1.1f

typedef struct ball {
    plumb_vec3 center;
    float radius;
} ball;

/* What the picture must hold. */
typedef struct subject {
    const plumb_scene *scene;
    plumb_bounds region; /* whatever lies outside it is left out */
    buffer balls;
    plumb_bounds bounds;
} subject;

static void add_ball(subject *shown, plumb_vec3 center, float radius)
{
    plumb_bounds bounds = bounds_grow(bounds_of(center, center), radius);
    if (bounds_overlap(bounds, shown->region)) {
        buffer_append(&shown->balls, &(ball){center, radius}, sizeof(ball), 1);
        shown->bounds = bounds_join(shown->bounds, bounds);
    }
}

static plumb_bounds bounds_of_body(const plumb_scene *scene, plumb_body_id body)
{
    const plumb_host *host = plumb_scene_host(scene);
    plumb_body_traits traits;
    host->read_traits(host->context, &body, 1, &traits);
    return traits.bounds;
}

static void add_solid(subject *shown, plumb_bounds bounds, bool round)
{
    if (round) {
        add_ball(shown, bounds_center(bounds), bounds_size(bounds).x / 2);
        return;
    }
    for (int corner = 0; corner < 8; corner++) {
        add_ball(shown,
                 v3(corner & 1 ? bounds.max.x : bounds.min.x,
                    corner & 2 ? bounds.max.y : bounds.min.y,
                    corner & 4 ? bounds.max.z : bounds.min.z),
                 0);
    }
}

static plumb_vec3 up_at(const plumb_scene *scene, plumb_vec3 point)
{
    plumb_vec3 up = v3_zero();
    plumb_gravity_at(plumb_scene_world(scene), &point, NULL, &up);
    return up;
}

/* Adds the ground below a point, if there is some within reach. */
static bool add_landing(subject *shown, plumb_vec3 from, float reach, plumb_body_id ignore)
{
    const plumb_host *host = plumb_scene_host(shown->scene);
    plumb_vec3 fall = v3_scale(up_at(shown->scene, from), -reach);
    plumb_query_filter filter = {PLUMB_ALL_LAYERS, ignore};
    plumb_hit hit;
    bool lands = !v3_is_zero(fall) && host->cast_ray(host->context, &from, &fall, &filter, &hit);
    if (lands) {
        add_ball(shown, hit.position, 0);
    }
    return lands;
}

static void add_rope(subject *shown, plumb_rope_id rope)
{
    const plumb_world *world = plumb_scene_world(shown->scene);
    plumb_rope_def def = {.size = sizeof def};
    plumb_rope_info info = {.size = sizeof info};
    if (plumb_rope_get_def(world, rope, &def) || plumb_rope_read_info(world, rope, &info)) {
        return;
    }
    plumb_rope_point point = {.size = sizeof point};
    for (int i = 0; i <= ROPE_SAMPLES; i++) {
        plumb_rope_sample(world, rope, info.length * (float)i / ROPE_SAMPLES, &point);
        add_ball(shown, point.position, def.radius);
    }
    if (def.start == PLUMB_END_FREE && def.end == PLUMB_END_FREE) {
        add_landing(shown, point.position, LONGEST_FALL, (plumb_body_id){0});
    } else if (def.start == PLUMB_END_FREE || def.end == PLUMB_END_FREE) {
        /* Leave room for it to hang. */
        plumb_rope_sample(world, rope, def.end == PLUMB_END_FREE ? 0 : info.length, &point);
        if (!add_landing(shown, point.position, info.length, (plumb_body_id){0})) {
            plumb_vec3 up = up_at(shown->scene, point.position);
            add_ball(shown, v3_add_scaled(point.position, up, -info.length), def.radius);
        }
    }
}

static void add_action(subject *shown)
{
    const plumb_scene_contents *contents = plumb_scene_read(shown->scene);
    for (uint32_t i = 0; i < contents->body_count; i++) {
        const plumb_scene_body *body = &contents->bodies[i];
        if (!body->removed && body->motion != PLUMB_MOTION_STATIC) {
            plumb_bounds bounds = bounds_of_body(shown->scene, body->id);
            add_solid(shown, bounds, body_is_round(body));
            if (body->motion == PLUMB_MOTION_DYNAMIC) {
                add_landing(shown, bounds_center(bounds), LONGEST_FALL, body->id);
            }
        }
    }
    for (uint32_t i = 0; i < contents->character_count; i++) {
        plumb_bounds bounds = bounds_of_body(shown->scene, contents->characters[i].body);
        add_ball(shown, bounds_center(bounds), v3_length(bounds_size(bounds)));
    }
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        add_rope(shown, contents->ropes[i].id);
    }
}

/* The static bodies that reach into `near`, and are no larger than `size` across. */
static void add_scenery(subject *shown, plumb_bounds near, float size)
{
    const plumb_scene_contents *contents = plumb_scene_read(shown->scene);
    for (uint32_t i = 0; i < contents->body_count; i++) {
        const plumb_scene_body *body = &contents->bodies[i];
        if (!body->removed && body->motion == PLUMB_MOTION_STATIC) {
            plumb_bounds bounds = bounds_of_body(shown->scene, body->id);
            if (bounds_overlap(bounds, near) && v3_largest(bounds_size(bounds)) <= size) {
                add_solid(shown, bounds, body_is_round(body));
            }
        }
    }
}

static void choose_subject(subject *shown)
{
    const plumb_bounds everywhere = bounds_of(v3_all(-INFINITY), v3_all(INFINITY));
    shown->region = everywhere;
    add_scenery(shown, everywhere, INFINITY);
    if (shown->balls.count > 0) {
        shown->region = bounds_grow(shown->bounds, LOST_DISTANCE);
    }
    shown->balls.count = 0;
    shown->bounds = bounds_empty();
    add_action(shown);
    shown->region = everywhere;
    if (shown->balls.count == 0) {
        add_action(shown);
    }
    if (shown->balls.count == 0) {
        add_scenery(shown, everywhere, INFINITY);
    } else {
        float size = v3_length(bounds_size(shown->bounds));
        add_scenery(shown, bounds_grow(shown->bounds, size / 2), SCENERY_SIZE * size);
    }
    if (shown->balls.count == 0) {
        add_ball(shown, v3_zero(), 5);
    }
}

/* Where the ups disagree, as they do round a planet, any one is as good as another. */
static plumb_vec3 common_up(const subject *shown)
{
    const ball *balls = shown->balls.items;
    plumb_vec3 sum = v3_zero();
    for (uint32_t i = 0; i < shown->balls.count; i++) {
        sum = v3_add(sum, up_at(shown->scene, balls[i].center));
    }
    bool agree = v3_length(sum) > 0.4f * (float)shown->balls.count;
    return agree ? v3_unit_or(sum, sum) : v3(0, 1, 0);
}

/* Turns to see the subject's longer side, a little from the right and above. */
static void face_subject(const subject *shown, turntable *table)
{
    const ball *balls = shown->balls.items;
    float xx = 0;
    float xz = 0;
    float zz = 0;
    for (uint32_t i = 0; i < shown->balls.count; i++) {
        plumb_vec3 at = quat_unrotate(table->level, v3_sub(balls[i].center, table->target));
        xx += at.x * at.x;
        xz += at.x * at.z;
        zz += at.z * at.z;
    }
    float long_axis = atan2f(2 * xz, xx - zz) / 2;
    turntable_turn(table, long_axis - 25 * PL_DEGREE, 22 * PL_DEGREE - table->pitch);
}

/* Pushes each side of the view's pyramid out until it clears every ball. */
static void fit_subject(const subject *shown, float aspect, turntable *table)
{
    const ball *balls = shown->balls.items;
    plumb_quat rotation = turntable_pose(table).rotation;
    float rise = tanf(TURNTABLE_FIELD_OF_VIEW / 2) / MARGIN;
    const float slopes[2] = {rise * aspect, rise};
    float middle[2];
    table->distance = 0.5f;
    for (int axis = 0; axis < 2; axis++) {
        float low = INFINITY;
        float high = -INFINITY;
        for (uint32_t i = 0; i < shown->balls.count; i++) {
            plumb_vec3 at = quat_unrotate(rotation, v3_sub(balls[i].center, table->target));
            float room = at.z * slopes[axis] + balls[i].radius * hypotf(1, slopes[axis]);
            low = pl_min(low, (axis ? at.y : at.x) - room);
            high = pl_max(high, (axis ? at.y : at.x) + room);
        }
        middle[axis] = (low + high) / 2;
        table->distance = pl_max(table->distance, (high - low) / 2 / slopes[axis]);
    }
    table->target = v3_add(table->target, quat_rotate(rotation, v3(middle[0], middle[1], 0)));
}

plumb_status frame_scene(const plumb_scene *scene, float aspect, turntable *out_table,
                         plumb_error *error)
{
    subject shown = {.scene = scene, .bounds = bounds_empty()};
    choose_subject(&shown);
    bool failed = shown.balls.failed;
    if (!failed) {
        plumb_vec3 center = bounds_center(shown.bounds);
        *out_table = turntable_between(center, center, common_up(&shown));
        face_subject(&shown, out_table);
        fit_subject(&shown, aspect, out_table);
    }
    buffer_free(&shown.balls);
    return failed ? pl_fail_memory(error) : PLUMB_OK;
}
