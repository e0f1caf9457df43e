/* A character's step, as a list of stages. */
#include "body/drag.h"
#include "character/stride.h"
#include "gravity/up.h"

/* The game has thrown it if, between steps, it gained this much speed away from the ground. */
#define THROWN_SPEED 0.5f
/* On the ground, with no input and slower than this, the host may put it to sleep. */
#define IDLE_SPEED 0.01f
#define BATCH_SIZE 32

static bool has_input(const pl_character *character)
{
    return character->stick_right != 0 || character->stick_forward != 0 ||
           character->jump_pressed || character->rope_hold == PL_HAULED_BY_ROPE;
}

static bool may_sleep_on(const pl_character *character, const pl_context *context,
                         plumb_vec3 gravity)
{
    return character->support.kind != PLUMB_SUPPORT_NONE && !has_input(character) &&
           !pl_gravity_disturbs(character->gravity, gravity) &&
           !pl_body_state(context, character->support.body).awake;
}

static void begin_stride(pl_stride *stride, const plumb_body_state *body)
{
    pl_character *character = stride->character;
    pl_character_stand_up(character, stride->context, body->pose);
    stride->shape = pl_character_shape(&character->def);
    stride->up = character->now.up;
    stride->pose = pose_of(character->now.position, quat_identity());
    if (stride->shape.type == PLUMB_SHAPE_CAPSULE) {
        stride->pose.rotation = pl_rotation_facing(character->now.forward, stride->up);
    }
    stride->base = v3_add_scaled(stride->pose.position, stride->up, -stride->shape.length / 2);
    stride->skin = pl_min(0.025f, stride->shape.radius / 4);
    stride->velocity = body->velocity;

    character->since_launch += stride->dt;
    stride->was_supported = character->support.kind != PLUMB_SUPPORT_NONE;
    plumb_vec3 gained = v3_sub(body->velocity, character->velocity);
    if (stride->was_supported && v3_dot(gained, character->support.normal) > THROWN_SPEED) {
        stride->was_supported = false;
        character->launched = 1;
        character->since_launch = 0;
    }
    stride->jumped = false;
    stride->footing = NULL;
}

/* Half a step's worth after a launch puts every later position on the true parabola. */
static void fall(pl_stride *stride)
{
    const pl_character *character = stride->character;
    float dt = stride->jumped ? stride->dt / 2 : stride->dt;
    plumb_vec3 acceleration =
        pl_drag_acceleration(character->gravity, stride->velocity, character->def.drag, dt);
    stride->velocity = v3_add_scaled(stride->velocity, acceleration, dt);
}

/* On the ground gravity only presses it in, or it would creep downhill. The tilted normal of an
 * edge would push it off, so there it presses only on what could give way. Nor does it press
 * further into fixed ground that has let it sink. */
static plumb_vec3 weight_on_support(const pl_stride *stride)
{
    const pl_character *character = stride->character;
    const pl_contact *footing = stride->footing;
    bool presses = footing->dynamic ? !pl_is_edge(footing) || footing->gap <= PL_CLOSED_GAP
                                    : !pl_is_edge(footing) && footing->gap > -PL_CLOSED_GAP / 2;
    if (!presses) {
        return v3_zero();
    }
    bool wedged = character->support.kind == PLUMB_SUPPORT_CREVICE;
    plumb_vec3 normal = wedged ? character->support.normal : footing->normal;
    return v3_scale(normal, v3_dot(character->gravity, normal));
}

/* Characters go to and from the host some at a time, so that it can fetch their bodies together. */
typedef struct batch {
    uint32_t count;
    pl_character *characters[BATCH_SIZE];
    plumb_body_state states[BATCH_SIZE];

    uint32_t pressing_count, active_count;
    plumb_body_id pressing[BATCH_SIZE], active[BATCH_SIZE];
    plumb_vec3 weights[BATCH_SIZE];
} batch;

/* False when there are no more. */
static bool read_batch(batch *next, const pl_characters *characters, const pl_context *context,
                       uint32_t *cursor)
{
    plumb_body_id bodies[BATCH_SIZE];
    next->count = next->pressing_count = next->active_count = 0;
    pl_character *character = NULL;
    while (next->count < BATCH_SIZE &&
           (character = pl_pool_next(&characters->pool, cursor)) != NULL) {
        next->characters[next->count] = character;
        bodies[next->count++] = character->def.body;
    }
    if (next->count > 0) {
        context->host.read_states(context->host.context, bodies, next->count, next->states);
    }
    return next->count > 0;
}

static void hand_to_host(pl_stride *stride, batch *with)
{
    pl_character *character = stride->character;
    const plumb_host *host = &stride->context->host;
    if (!stride->footing) {
        fall(stride);
    }
    character->guidance = pl_guidance(stride);
    character->intended = stride->velocity;
    plumb_body_velocity velocity = {v3_add(stride->velocity, character->guidance), v3_zero()};
    host->set_velocity(host->context, character->def.body, &velocity);
    if (stride->footing) {
        /* As a velocity, its weight would keep it from ever sleeping. */
        plumb_vec3 weight = weight_on_support(stride);
        with->weights[with->pressing_count] = weight;
        with->pressing[with->pressing_count++] = character->def.body;
        character->intended = v3_add_scaled(stride->velocity, weight, stride->dt);
    }
    if (!stride->footing || has_input(character) || v3_length(stride->velocity) > IDLE_SPEED) {
        with->active[with->active_count++] = character->def.body;
    }
}

static void move(pl_stride *stride, const plumb_body_state *body, plumb_vec3 gravity, batch *with)
{
    pl_character *character = stride->character;
    character->before = character->now;
    character->guidance = v3_zero();
    if (body->motion != PLUMB_MOTION_DYNAMIC ||
        (!body->awake && may_sleep_on(character, stride->context, gravity))) {
        return;
    }
    character->gravity = gravity;
    begin_stride(stride, body);
    if (character->placed) {
        pl_come_out_of_mesh(stride);
    }
    pl_find_contacts(stride);
    pl_find_support(stride);
    pl_steer(stride);
    pl_jump(stride);
    pl_stop_at_solids(stride);
    hand_to_host(stride, with);
    character->placed = 0;
}

void pl_characters_move(pl_characters *characters, pl_context *context,
                        const pl_surroundings *around, float dt)
{
    const plumb_host *host = &context->host;
    pl_stride stride = {.context = context, .around = around, .dt = dt};
    batch some;
    for (uint32_t cursor = 0; read_batch(&some, characters, context, &cursor);) {
        plumb_vec3 gravity[BATCH_SIZE];
        for (uint32_t i = 0; i < some.count; i++) {
            gravity[i] = some.states[i].pose.position;
        }
        pl_gravity_sample(around->gravity, gravity, some.count, gravity);
        for (uint32_t i = 0; i < some.count; i++) {
            stride.character = some.characters[i];
            move(&stride, &some.states[i], gravity[i], &some);
        }
        host->accelerate(host->context, some.pressing, some.weights, some.pressing_count);
        host->wake(host->context, some.active, some.active_count);
    }
}

/* Takes back as much of the guidance as the host's contacts have not taken already. */
static void end_guidance(pl_character *character, const plumb_host *host)
{
    plumb_vec3 guidance = character->guidance;
    float squared = v3_dot(guidance, guidance);
    float left = v3_dot(v3_sub(character->velocity, character->intended), guidance);
    if (squared > 1e-12f && left > 0) {
        character->velocity =
            v3_add_scaled(character->velocity, guidance, -pl_min(left / squared, 1));
        plumb_body_velocity velocity = {character->velocity, v3_zero()};
        host->set_velocity(host->context, character->def.body, &velocity);
    }
}

void pl_characters_read_results(pl_characters *characters, const pl_context *context)
{
    batch some;
    for (uint32_t cursor = 0; read_batch(&some, characters, context, &cursor);) {
        for (uint32_t i = 0; i < some.count; i++) {
            pl_character *character = some.characters[i];
            const plumb_body_state *body = &some.states[i];
            if (body->motion != PLUMB_MOTION_MISSING) {
                character->now.position = body->pose.position;
                character->velocity = body->velocity;
            }
            if (body->awake) {
                end_guidance(character, &context->host);
            }
        }
    }
}
