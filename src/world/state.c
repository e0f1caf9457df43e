/* The world's state as a whole: its hash, saving it and restoring it. */
#include "plumb/state.h"

#include "base/hash.h"
#include "base/seal.h"
#include "world/world.h"

/* Raise this with any change to what a walk visits, and renew tests/core/pinned. */
#define STATE_FORMAT 1

static pl_seal seal_with(uint64_t label)
{
    return (pl_seal){.kind = "plumb world", .format = STATE_FORMAT, .label = label};
}

/* `live` is the world as it is before a restore. */
static void visit_world(plumb_world *world, const plumb_world *live, pl_visitor *visitor)
{
    PL_VISIT(visitor, world->steps);
    if (pl_is_copying(visitor)) {
        PL_VISIT(visitor, world->dt);
        PL_VISIT_ARRAY(visitor, world->events);
        PL_VISIT_ARRAY(visitor, world->context.events);
    }
    pl_gravity_visit(&world->gravity, &live->gravity, visitor);
    pl_bodies_visit(&world->bodies, visitor);
    pl_cameras_visit(&world->cameras, visitor);
    pl_characters_visit(&world->characters, visitor);
    pl_ropes_visit(&world->ropes, visitor);
}

static plumb_status read_world(const plumb_world *world, pl_visitor *visitor)
{
    if (world->phase != PL_BETWEEN_STEPS) {
        return PLUMB_ERROR_ORDER;
    }
    visit_world((plumb_world *)world, world, visitor); /* only a restore writes */
    return PLUMB_OK;
}

plumb_status plumb_world_hash(const plumb_world *world, uint64_t *out_hash)
{
    if (!world || !out_hash) {
        return PLUMB_ERROR_NULL;
    }
    pl_visitor hasher = {.purpose = PL_HASHING, .hash = PL_HASH_START};
    PL_TRY(read_world(world, &hasher));
    *out_hash = hasher.hash;
    return PLUMB_OK;
}

plumb_status plumb_world_save(const plumb_world *world, uint64_t label, void *out_state,
                              size_t capacity, size_t *out_size)
{
    if (!world || !out_size || (!out_state && capacity > 0)) {
        return PLUMB_ERROR_NULL;
    }
    pl_seal seal = seal_with(label);
    pl_visitor saver = {
        .purpose = PL_SAVING, .output = out_state, .done = sizeof seal, .size = capacity};
    PL_TRY(read_world(world, &saver));
    *out_size = saver.done;
    return pl_seal_if_whole(&seal, out_state, capacity, saver.done);
}

/* A restored character must fit the other subjects, as one that is made must. */
static void check_characters(const plumb_world *world, pl_visitor *visitor)
{
    const pl_character *character = NULL;
    for (uint32_t cursor = 0; pl_is_restoring(visitor) &&
                              (character = pl_pool_next(&world->characters.pool, &cursor));) {
        plumb_camera_id input = character->def.input;
        pl_require(visitor, !input.bits || pl_pool_find(&world->cameras, input.bits),
                   "a character's camera");
        pl_require(visitor, !pl_body_find(&world->bodies, character->def.body),
                   "a character's body");
    }
}

static void take_contents(plumb_world *world, const plumb_world *restored)
{
    pl_world_set_own_gravity(world, true);
    pl_world_free_contents(world, &world->context);
    world->steps = restored->steps;
    world->dt = restored->dt;
    world->events = restored->events;
    world->context.events = restored->context.events;
    world->gravity = restored->gravity;
    world->bodies = restored->bodies;
    world->cameras = restored->cameras;
    world->characters = restored->characters;
    world->ropes = restored->ropes;
    world->ropes.gravity = &world->gravity;
    pl_world_set_own_gravity(world, false);
}

plumb_status plumb_world_restore(plumb_world *world, uint64_t label, const void *state, size_t size)
{
    PL_TRY(pl_check_idle(world));
    pl_context *context = &world->context;
    pl_seal seal = seal_with(label);
    PL_TRY(pl_check_seal(&context->error, &seal, state, size));

    /* It is read into a world that has only contents, so that a failure changes nothing. */
    plumb_world restored = {0};
    pl_ropes_init(&restored.ropes, context, &restored.gravity, &world->tasks);
    pl_visitor restorer = {.purpose = PL_RESTORING,
                           .input = state,
                           .done = sizeof seal,
                           .size = size,
                           .context = context};
    visit_world(&restored, world, &restorer);
    check_characters(&restored, &restorer);
    if (!pl_require(&restorer, restorer.done == size, "its length")) {
        pl_world_free_contents(&restored, context);
        return restorer.status;
    }
    take_contents(world, &restored);
    return PLUMB_OK;
}
