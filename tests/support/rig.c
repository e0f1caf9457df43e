#include "support/rig.h"

#include <stdlib.h>

/* Prints the library's own reason, which a bare status would lose. */
static void require(const rig *r, plumb_status status)
{
    if (status != PLUMB_OK) {
        fail_msg("%s: %s", plumb_status_message(status), plumb_world_last_error(r->world)->message);
    }
}

plumb_world_def rig_world_def(void)
{
    plumb_world_def def;
    assert_ok(plumb_world_def_init(&def, sizeof def));
    def.threads = 1;
    return def;
}

rig *rig_open(void)
{
    plumb_world_def def = rig_world_def();
    return rig_open_with(&def);
}

rig *rig_open_with(const plumb_world_def *def)
{
    rig *r = calloc(1, sizeof *r);
    if (!r) {
        abort();
    }
    r->frame = pose_of(v3(3, -2, 5), quat_normalize(quat_of(v3(0.3f, -0.5f, 0.7f), 0.4f)));
    r->dt = 1.0f / 60;
    assert_ok(plumb_world_create(def, &r->world, NULL));
    plumb_field_def field;
    assert_ok(plumb_field_def_init(&field, sizeof field));
    field.rotation = r->frame.rotation;
    require(r, plumb_field_create(r->world, &field, &r->gravity));
    return r;
}

void rig_close(rig *r)
{
    plumb_world_destroy(r->world);
    if (r->engine) {
        r->destroy_engine(r->engine);
    }
    free(r);
}

plumb_vec3 rig_to_world(const rig *r, plumb_vec3 point) { return pose_apply(r->frame, point); }
plumb_vec3 rig_from_world(const rig *r, plumb_vec3 point) { return pose_unapply(r->frame, point); }

plumb_vec3 rig_turn_to_world(const rig *r, plumb_vec3 vector)
{
    return quat_rotate(r->frame.rotation, vector);
}

plumb_vec3 rig_turn_from_world(const rig *r, plumb_vec3 vector)
{
    return quat_unrotate(r->frame.rotation, vector);
}

void rig_set_gravity(rig *r, plumb_vec3 gravity)
{
    plumb_field_def def = {.size = sizeof def};
    assert_ok(plumb_field_get_def(r->world, r->gravity, &def));
    def.strength = v3_length(gravity);
    def.direction = v3_unit_or(gravity, def.direction);
    require(r, plumb_field_set_def(r->world, r->gravity, &def));
}

void rig_set_wind(rig *r, plumb_vec3 wind)
{
    wind = rig_turn_to_world(r, wind);
    require(r, plumb_world_set_wind(r->world, &wind));
}

void rig_set_viewer(rig *r, plumb_vec3 position)
{
    position = rig_to_world(r, position);
    require(r, plumb_world_set_viewer(r->world, &position));
}

void rig_shift_origin(rig *r, plumb_vec3 world_offset)
{
    require(r, plumb_world_shift_origin(r->world, &world_offset));
    r->frame.position = v3_add(r->frame.position, world_offset);
}

static void count_events(rig *r)
{
    plumb_event events[256];
    uint32_t total = 0;
    assert_ok(plumb_world_read_events(r->world, events, COUNT_OF(events), &total));
    for (uint32_t i = 0; i < pl_min_u32(total, COUNT_OF(events)); i++) {
        plumb_event event = events[i];
        event.position = rig_from_world(r, event.position);
        event.normal = rig_turn_from_world(r, event.normal);
        assert_in_range(event.type, 1, COUNT_OF(r->event_counts) - 1);
        r->event_counts[event.type]++;
        r->last_events[event.type] = event;
    }
}

void rig_step(rig *r)
{
    require(r, plumb_world_pre_step(r->world, r->dt));
    if (r->engine) {
        assert_ok(r->step_engine(r->engine, r->dt));
    }
    if (r->splits_steps) {
        require(r, plumb_world_post_step_begin(r->world));
        require(r, plumb_world_post_step_finish(r->world));
    } else {
        require(r, plumb_world_post_step(r->world));
    }
    r->time += r->dt;
    count_events(r);
}

uint32_t rig_steps_in(const rig *r, float seconds) { return (uint32_t)lroundf(seconds / r->dt); }

void rig_run(rig *r, float seconds)
{
    for (uint32_t left = rig_steps_in(r, seconds); left > 0; left--) {
        rig_step(r);
    }
}

uint64_t rig_hash(const rig *r)
{
    uint64_t hash = 0;
    assert_ok(plumb_world_hash(r->world, &hash));
    return hash;
}

void rig_save_and_restore(const rig *r)
{
    static char bytes[1 << 21];
    size_t size = 0;
    assert_ok(plumb_world_save(r->world, 0, bytes, sizeof bytes, &size));
    assert_ok(plumb_world_restore(r->world, 0, bytes, size));
}

plumb_rope_def default_rope(void)
{
    plumb_rope_def def;
    assert_ok(plumb_rope_def_init(&def, sizeof def));
    return def;
}

plumb_rope_id rig_add_rope(rig *r, const plumb_rope_def *def)
{
    plumb_vec3 path[PLUMB_MAX_ROPE_NODES];
    assert_in_range(def->path_count, 2, COUNT_OF(path));
    for (uint32_t i = 0; i < def->path_count; i++) {
        path[i] = rig_to_world(r, def->path[i]);
    }
    plumb_rope_def placed = *def;
    placed.path = path;
    placed.velocity = rig_turn_to_world(r, def->velocity);
    plumb_rope_id rope = {0};
    require(r, plumb_rope_create(r->world, &placed, &rope));
    return rope;
}

plumb_rope_id rig_add_line(rig *r, const plumb_rope_def *def, plumb_vec3 start, plumb_vec3 end)
{
    plumb_rope_def line = *def;
    line.path = (plumb_vec3[]){start, end};
    line.path_count = 2;
    return rig_add_rope(r, &line);
}

/* With u = span / 2a, the length over the span is sinh(u) / u. Newton's method falls to it. */
double catenary_parameter(double span, double length)
{
    double ratio = length / span;
    double u = sqrt(6 * (ratio - 1));
    for (int i = 0; i < 50; i++) {
        u -= (sinh(u) - ratio * u) / (cosh(u) - ratio);
    }
    return span / (2 * u);
}

plumb_rope_id rig_add_catenary(rig *r, const plumb_rope_def *def, float span, float length)
{
    enum { PIECES = 512 };
    plumb_vec3 path[PIECES + 1];
    double a = catenary_parameter(span, length);
    for (uint32_t i = 0; i <= PIECES; i++) {
        double x = span * ((double)i / PIECES - 0.5);
        path[i] = v3((float)x, (float)(a * (cosh(x / a) - cosh(span / (2 * a)))), 0);
    }
    plumb_rope_def curve = *def;
    curve.path = path;
    curve.path_count = PIECES + 1;
    return rig_add_rope(r, &curve);
}

plumb_rope_def rig_rope_def(const rig *r, plumb_rope_id rope)
{
    plumb_rope_def def = {.size = sizeof def};
    assert_ok(plumb_rope_get_def(r->world, rope, &def));
    return def;
}

plumb_rope_info rig_rope_info(const rig *r, plumb_rope_id rope)
{
    plumb_rope_info info = {.size = sizeof info};
    assert_ok(plumb_rope_read_info(r->world, rope, &info));
    return info;
}

plumb_rope_point rig_sample(const rig *r, plumb_rope_id rope, float at)
{
    plumb_rope_point point = {.size = sizeof point};
    assert_ok(plumb_rope_sample(r->world, rope, at, &point));
    point.position = rig_from_world(r, point.position);
    point.direction = rig_turn_from_world(r, point.direction);
    point.velocity = rig_turn_from_world(r, point.velocity);
    return point;
}

plumb_rope_point rig_tip(const rig *r, plumb_rope_id rope) { return rig_sample(r, rope, INFINITY); }

plumb_pin_id rig_add_pin(rig *r, plumb_rope_id rope, float at, plumb_body_id body)
{
    plumb_pin_def def;
    assert_ok(plumb_pin_def_init(&def, sizeof def));
    def.at = at;
    def.body = body;
    plumb_pin_id pin = {0};
    require(r, plumb_pin_create(r->world, rope, &def, &pin));
    return pin;
}

void rig_lead_pin(rig *r, plumb_pin_id pin, plumb_vec3 target)
{
    target = rig_to_world(r, target);
    require(r, plumb_pin_set_target(r->world, pin, &target));
}

rope_shape rig_blended_shape(const rig *r, plumb_rope_id rope, float blend)
{
    rope_shape shape;
    assert_ok(plumb_rope_read_points(r->world, rope, blend, shape.points, COUNT_OF(shape.points),
                                     &shape.count));
    bool is_finite = true;
    for (uint32_t i = 0; i < shape.count; i++) {
        is_finite &= v3_is_finite(shape.points[i]);
        shape.points[i] = rig_from_world(r, shape.points[i]);
    }
    assert_true(is_finite);
    return shape;
}

rope_shape rig_shape(const rig *r, plumb_rope_id rope) { return rig_blended_shape(r, rope, 1); }

float rig_distance_from(const rig *r, plumb_rope_id rope, const rope_shape *earlier)
{
    rope_shape now = rig_shape(r, rope);
    assert_int_equal(now.count, earlier->count);
    float furthest = 0;
    for (uint32_t i = 0; i < pl_min_u32(now.count, earlier->count); i++) {
        furthest = pl_max(furthest, v3_distance(now.points[i], earlier->points[i]));
    }
    return furthest;
}

float rig_length(const rig *r, plumb_rope_id rope)
{
    rope_shape shape = rig_shape(r, rope);
    double length = 0;
    for (uint32_t i = 1; i < shape.count; i++) {
        length += v3_distance(shape.points[i - 1], shape.points[i]);
    }
    return (float)length;
}

float rig_stretch(const rig *r, plumb_rope_id rope)
{
    return rig_length(r, rope) / rig_rope_info(r, rope).length - 1;
}

rope_motion rig_motion(const rig *r, plumb_rope_id rope)
{
    plumb_rope_info info = rig_rope_info(r, rope);
    uint32_t links = info.point_count - 1;
    rope_motion motion = {0};
    for (uint32_t i = 0; i <= links; i++) {
        plumb_rope_point node = rig_sample(r, rope, info.length * (float)i / (float)links);
        float share = (i == 0 || i == links ? 0.5f : 1) / (float)links;
        motion.center = v3_add_scaled(motion.center, node.position, share);
        motion.velocity = v3_add_scaled(motion.velocity, node.velocity, share);
        motion.top_speed = pl_max(motion.top_speed, v3_length(node.velocity));
        motion.kinetic += share * v3_dot(node.velocity, node.velocity) / 2;
    }
    motion.energy = motion.kinetic + EARTH_GRAVITY * motion.center.y;
    return motion;
}

void swing_note(swing_timer *timer, double time, double value)
{
    if (timer->last_value < 0 && value >= 0) {
        double crossing = time - (time - timer->last_time) * value / (value - timer->last_value);
        timer->first_crossing = timer->crossings++ == 0 ? crossing : timer->first_crossing;
        timer->last_crossing = crossing;
    }
    timer->last_time = time;
    timer->last_value = value;
}

double swing_period(const swing_timer *timer)
{
    assert_at_least(timer->crossings, 2);
    return (timer->last_crossing - timer->first_crossing) / (timer->crossings - 1.0);
}
