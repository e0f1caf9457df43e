/* Making, changing, reading and ending characters, between steps. */
#include "character/character.h"

#include "gravity/up.h"

pl_character *pl_character_of_body(const pl_characters *characters, plumb_body_id body)
{
    uint32_t id = pl_body_index_find(&characters->by_body, body);
    return id == PL_NO_PLACE ? NULL : pl_pool_find(&characters->pool, id);
}

static plumb_status check_settings(pl_context *context, const pl_surroundings *around,
                                   const plumb_character_def *def)
{
    PL_TRY(pl_character_check(&context->error, def));
    bool input_is_stale = def->input.bits && !pl_pool_find(around->cameras, def->input.bits);
    return input_is_stale ? pl_fail_stale(&context->error, "input") : PLUMB_OK;
}

static plumb_status check_body(const pl_characters *characters, pl_context *context,
                               const pl_bodies *bodies, plumb_body_id body)
{
    PL_TRY(pl_check_body(context, "body", body));
    const char *fault = NULL;
    if (pl_body_state(context, body).motion != PLUMB_MOTION_DYNAMIC) {
        fault = "body is static or kinematic, but a character's must be dynamic";
    } else if (pl_character_of_body(characters, body)) {
        fault = "body is another character's: each needs its own";
    } else if (pl_body_find(bodies, body)) {
        fault = "body was added with plumb_body_add: release it, as a character needs no adding";
    }
    return fault ? PL_FAIL(&context->error, PLUMB_ERROR_VALUE, "body", "%s", fault) : PLUMB_OK;
}

static void take_def(pl_character *character, const pl_context *context,
                     const plumb_character_def *def)
{
    const float rounding = 1e-5f; /* so that a slope of just the limit is ground */
    character->def = *def;
    character->open_steps = 0;
    character->least_ground_dot = pl_cos(def->max_ground_angle) - rounding;
    character->least_stairs_dot = pl_cos(def->max_stairs_angle) - rounding;
    context->host.wake(context->host.context, &def->body, 1);
}

/* Starts it where its body now is, with no past. */
static void place(pl_character *character, const pl_context *context, const pl_gravity *gravity)
{
    plumb_body_state state = pl_body_state(context, character->def.body);
    character->gravity = pl_gravity_at(gravity, state.pose.position);
    pl_character_stand_up(character, context, state.pose);
    character->before = character->now;
    character->velocity = character->intended = state.velocity;
    character->support = (pl_support){.normal = character->now.up};
    character->placed = character->launched = 1;
    character->on_steep = character->rising = character->may_cut = 0;
    character->since_launch = 1;
}

plumb_status pl_character_create(pl_characters *characters, pl_context *context,
                                 const pl_surroundings *around, const plumb_character_def *def,
                                 plumb_character_id *out_character)
{
    PL_TRY(check_settings(context, around, def));
    PL_TRY(check_body(characters, context, around->bodies, def->body));
    pl_memory *memory = &context->memory;
    if (!pl_body_index_reserve(&characters->by_body, memory, characters->pool.count + 1)) {
        return pl_fail_memory(&context->error);
    }
    pl_character *character = pl_pool_add(&characters->pool, memory, sizeof *character,
                                          &out_character->bits, &context->error);
    if (!character) {
        return context->error.status;
    }
    character->id = out_character->bits;
    pl_body_index_set(&characters->by_body, def->body, character->id);
    context->host.use_own_gravity(context->host.context, def->body, 0);
    take_def(character, context, def);

    plumb_pose pose = pl_body_state(context, def->body).pose;
    plumb_vec3 up = pl_up_or(pl_gravity_at(around->gravity, pose.position),
                             quat_rotate(pose.rotation, v3(0, 1, 0)));
    character->now = (pl_stance){pose.position, up, pl_level(def->forward, up)};
    character->press_age = -1;
    place(character, context, around->gravity);
    return PLUMB_OK;
}

plumb_status pl_character_set(pl_character *character, pl_context *context,
                              const pl_surroundings *around, const plumb_character_def *def)
{
    plumb_character_def changed = *def;
    changed.body = character->def.body;
    changed.forward = character->def.forward;
    PL_TRY(check_settings(context, around, &changed));
    take_def(character, context, &changed);
    return PLUMB_OK;
}

void pl_character_destroy(pl_characters *characters, pl_context *context, pl_character *character)
{
    plumb_body_id body = character->def.body;
    context->host.use_own_gravity(context->host.context, body, 1);
    context->host.wake(context->host.context, &body, 1);
    pl_body_index_remove(&characters->by_body, body);
    pl_pool_remove(&characters->pool, &context->memory, sizeof *character, character->id);
}

plumb_character_info pl_character_info(const pl_character *character)
{
    pl_support support = character->support;
    if (support.kind == PLUMB_SUPPORT_NONE) {
        support = (pl_support){.normal = character->now.up};
    }
    uint32_t air_jumps = character->def.air_jumps;
    return (plumb_character_info){
        .body = character->def.body,
        .position = character->now.position,
        .velocity = character->velocity,
        .up = character->now.up,
        .forward = character->now.forward,
        .grounded = support.kind != PLUMB_SUPPORT_NONE,
        .support = support.kind,
        .ground_body = support.body,
        .ground_normal = support.normal,
        .ground_velocity = support.velocity,
        .on_steep = character->on_steep,
        .air_jumps_left = air_jumps - pl_min_u32(character->air_jumps_used, air_jumps),
    };
}

plumb_pose pl_character_pose(const pl_character *character, float blend)
{
    const pl_stance *before = &character->before;
    const pl_stance *now = &character->now;
    return pose_of(v3_lerp(now->position, before->position, 1 - blend),
                   quat_blend(pl_rotation_facing(before->forward, before->up),
                              pl_rotation_facing(now->forward, now->up), blend));
}

static void forget_open_ground(pl_characters *characters)
{
    pl_character *character = NULL;
    for (uint32_t cursor = 0; (character = pl_pool_next(&characters->pool, &cursor)) != NULL;) {
        character->open_steps = 0;
    }
}

void pl_characters_note_teleport(pl_characters *characters, const pl_context *context,
                                 const pl_gravity *gravity, plumb_body_id body)
{
    pl_character *character = pl_character_of_body(characters, body);
    if (character) {
        place(character, context, gravity);
    } else {
        forget_open_ground(characters);
    }
}

void pl_characters_forget_body(pl_characters *characters, pl_context *context, plumb_body_id body)
{
    pl_character *character = pl_character_of_body(characters, body);
    if (character) {
        pl_character_destroy(characters, context, character);
    } else {
        forget_open_ground(characters);
    }
}

void pl_characters_forget_camera(pl_characters *characters, plumb_camera_id camera)
{
    pl_character *character = NULL;
    for (uint32_t cursor = 0; (character = pl_pool_next(&characters->pool, &cursor)) != NULL;) {
        if (character->def.input.bits == camera.bits) {
            character->def.input.bits = 0;
        }
    }
}

void pl_characters_shift_origin(pl_characters *characters, plumb_vec3 offset)
{
    pl_character *character = NULL;
    for (uint32_t cursor = 0; (character = pl_pool_next(&characters->pool, &cursor)) != NULL;) {
        character->before.position = v3_add(character->before.position, offset);
        character->now.position = v3_add(character->now.position, offset);
    }
}

static void index_restored(pl_characters *characters, const pl_character *character,
                           pl_visitor *visitor)
{
    pl_context *context = visitor->context;
    plumb_body_id body = character->def.body;
    if (pl_require_ok(visitor, pl_character_check(&context->error, &character->def)) &&
        pl_require(visitor, body.bits && !pl_character_of_body(characters, body), "a character") &&
        pl_require_body(visitor, body) &&
        PL_REQUIRE_FINITE(visitor, character, least_ground_dot, stick_forward, "a character") &&
        PL_REQUIRE_FINITE(visitor, character, frame, guidance, "a character's motion") &&
        PL_REQUIRE_FINITE(visitor, character, support.normal, face_normal,
                          "a character's ground") &&
        pl_require_room(visitor, pl_body_index_reserve(&characters->by_body, &context->memory,
                                                       characters->pool.count))) {
        pl_body_index_set(&characters->by_body, body, character->id);
    }
}

void pl_characters_visit(pl_characters *characters, pl_visitor *visitor)
{
    pl_character *character = NULL;
    pl_pool_visit_slots(&characters->pool, sizeof *character, visitor);
    for (uint32_t cursor = 0; (character = pl_pool_next(&characters->pool, &cursor)) != NULL;) {
        PL_VISIT(visitor, *character);
        if (pl_is_restoring(visitor)) {
            character->id = pl_pool_id_before(&characters->pool, cursor);
            index_restored(characters, character, visitor);
        }
    }
}

void pl_characters_free(pl_characters *characters, pl_context *context)
{
    pl_pool_free(&characters->pool, &context->memory, sizeof(pl_character));
    pl_body_index_free(&characters->by_body, &context->memory);
}
