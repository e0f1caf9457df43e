/* What tests put on the stage. */
#include "movement/stage.h"

plumb_shape box(float x, float y, float z)
{
    return (plumb_shape){.type = PLUMB_SHAPE_BOX, .size = {x, y, z}};
}

plumb_shape ball(float radius)
{
    return (plumb_shape){.type = PLUMB_SHAPE_SPHERE, .radius = radius};
}

static plumb_engine_body_def engine_def_of(const stage *s, const solid *def)
{
    plumb_engine_body_def body;
    assert_ok(plumb_engine_body_def_init(&body, sizeof body));
    body.motion = def->kinematic ? PLUMB_MOTION_KINEMATIC : PLUMB_MOTION_STATIC;
    if (def->mass > 0) {
        body.motion = PLUMB_MOTION_DYNAMIC;
        body.mass = def->mass;
    }
    body.pose = pose_mul(s->frame, pose_of(def->at, quat_of_turn(def->turn)));
    body.velocity = vector_in(s, def->velocity);
    body.spin = vector_in(s, def->spin);
    body.layer = def->layer;
    return body;
}

plumb_body_id add_solid(stage *s, solid def)
{
    plumb_part part = {.pose = pose_identity(), .shape = def.shape};
    plumb_engine_body_def body = engine_def_of(s, &def);
    body.parts = def.parts ? def.parts : &part;
    body.part_count = def.parts ? def.part_count : 1;
    plumb_body_id id;
    assert_ok(plumb_engine_add_body(s->engine, &body, &id, NULL));
    return id;
}

plumb_body_id add_block(stage *s, plumb_vec3 low, plumb_vec3 high)
{
    plumb_vec3 size = v3_sub(high, low);
    return add_solid(s,
                     (solid){.shape = box(size.x, size.y, size.z), .at = v3_lerp(low, high, 0.5f)});
}

plumb_body_id add_floor(stage *s) { return add_block(s, v3(-200, -1, -200), v3(200, 0, 200)); }

plumb_body_id add_ramp(stage *s, float degrees)
{
    plumb_vec3 turn = v3(0, 0, degrees * PL_DEGREE);
    plumb_vec3 center = quat_rotate(quat_of_turn(turn), v3(0, -0.5f, 0));
    return add_solid(s, (solid){.shape = box(60, 1, 60), .at = center, .turn = turn});
}

plumb_body_id add_terrain(stage *s, uint32_t cells, float cell_size,
                          float (*height)(void *context, float x, float z), void *context)
{
    uint32_t side = cells + 1;
    plumb_vec3 *points = test_malloc(side * side * sizeof *points);
    uint32_t *triangles = test_malloc(6 * cells * cells * sizeof *triangles);
    uint32_t written = 0;
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            float x = ((float)column - (float)cells / 2) * cell_size;
            float z = ((float)row - (float)cells / 2) * cell_size;
            uint32_t at = row * side + column;
            points[at] = v3(x, height ? height(context, x, z) : 0, z);
            const uint32_t corners[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
            for (size_t i = 0; row < cells && column < cells && i < COUNT_OF(corners); i++) {
                triangles[written++] = corners[i];
            }
        }
    }
    plumb_part mesh = {
        .kind = PLUMB_PART_MESH,
        .pose = pose_identity(),
        .point_count = side * side,
        .triangle_count = written / 3,
        .points = points,
        .triangles = triangles,
    };
    plumb_body_id id = add_solid(s, (solid){.parts = &mesh, .part_count = 1});
    test_free(points);
    test_free(triangles);
    return id;
}

plumb_body_def body_defaults(void)
{
    plumb_body_def def;
    assert_ok(plumb_body_def_init(&def, sizeof def));
    return def;
}

plumb_body_id add_body(stage *s, solid def, plumb_body_def settings)
{
    plumb_body_id id = add_solid(s, def);
    assert_ok(plumb_body_add(s->world, id, &settings));
    return id;
}

void remove_solid(stage *s, plumb_body_id body)
{
    assert_ok(plumb_body_will_be_removed(s->world, body));
    assert_ok(plumb_engine_remove_body(s->engine, body));
}

void teleport(stage *s, plumb_body_id body, plumb_vec3 to)
{
    plumb_pose pose = pose_of(point_in(s, to), s->frame.rotation);
    assert_ok(plumb_body_teleport(s->world, body, &pose));
}

void set_velocity(stage *s, plumb_body_id body, plumb_vec3 velocity)
{
    plumb_body_velocity both = {vector_in(s, velocity), v3_zero()};
    s->host->set_velocity(s->host->context, body, &both);
}

static plumb_body_state state_of(const stage *s, plumb_body_id body)
{
    plumb_body_state state;
    s->host->read_states(s->host->context, &body, 1, &state);
    return state;
}

plumb_vec3 position_of(const stage *s, plumb_body_id body)
{
    return point_out(s, state_of(s, body).pose.position);
}

plumb_vec3 velocity_of(const stage *s, plumb_body_id body)
{
    return vector_out(s, state_of(s, body).velocity);
}

uint32_t activity_of(const stage *s, plumb_body_id body)
{
    uint32_t activity = 0;
    assert_ok(plumb_body_read_activity(s->world, body, &activity));
    return activity;
}

plumb_character_def hero_defaults(void)
{
    plumb_character_def def;
    assert_ok(plumb_character_def_init(&def, sizeof def));
    return def;
}

plumb_body_id add_character_body(stage *s, const plumb_character_def *def, plumb_vec3 feet)
{
    plumb_part part = {.pose = pose_identity()};
    assert_ok(plumb_character_shape(def, &part.shape, NULL));
    solid place = {.at = v3_add(feet, v3(0, pl_max(def->radius, def->height / 2), 0)), .mass = 70};
    plumb_engine_body_def body = engine_def_of(s, &place);
    body.parts = &part;
    body.part_count = 1;
    body.friction = 0;
    body.upright = body.continuous = 1;
    body.collision_mask = def->collision_mask;
    plumb_body_id id;
    assert_ok(plumb_engine_add_body(s->engine, &body, &id, NULL));
    return id;
}

void add_hero(stage *s, plumb_character_def def, plumb_vec3 feet)
{
    def.body = s->hero_body = add_character_body(s, &def, feet);
    def.forward = vector_in(s, def.forward);
    assert_ok(plumb_character_create(s->world, &def, &s->hero));
}

void hold_stick(stage *s, float right, float forward)
{
    assert_ok(plumb_character_move(s->world, s->hero, right, forward));
}

void press_jump(stage *s) { assert_ok(plumb_character_jump(s->world, s->hero)); }

plumb_character_info hero(const stage *s)
{
    plumb_character_info info = {.size = sizeof info};
    assert_ok(plumb_character_read_info(s->world, s->hero, &info));
    info.position = point_out(s, info.position);
    info.velocity = vector_out(s, info.velocity);
    info.up = vector_out(s, info.up);
    info.forward = vector_out(s, info.forward);
    info.ground_normal = vector_out(s, info.ground_normal);
    info.ground_velocity = vector_out(s, info.ground_velocity);
    return info;
}

plumb_camera_def camera_defaults(void)
{
    plumb_camera_def def;
    assert_ok(plumb_camera_def_init(&def, sizeof def));
    return def;
}

plumb_camera_id add_camera(stage *s, plumb_camera_def def)
{
    def.target = point_in(s, def.target);
    def.forward = vector_in(s, def.forward);
    plumb_camera_id id;
    assert_ok(plumb_camera_create(s->world, &def, &id));
    return id;
}
