#include "world/climbing.h"

#include "rope/anchor/grips.h"
#include "world/rope_api.h"

/* A rope that lifts this share of a character's weight keeps it from being held to the ground. */
#define HAULING_SHARE 0.25f

void pl_climbers_feel_ropes(plumb_world *world)
{
    const pl_grip *grip = NULL;
    for (uint32_t cursor = 0; (grip = pl_pool_next(&world->ropes.grips, &cursor));) {
        pl_character *character = pl_pool_find(&world->characters.pool, grip->character.bits);
        if (character) {
            float lift = v3_dot(grip->force, character->now.up) *
                         pl_body_traits(&world->context, character->def.body).inverse_mass;
            bool is_hauled =
                character->climb > 0 || lift > HAULING_SHARE * v3_length(character->gravity);
            character->rope_hold = is_hauled ? PL_HAULED_BY_ROPE : PL_HOLDS_ROPE;
        }
    }
}

void pl_climbers_work_ropes(plumb_world *world)
{
    pl_pool *grips = &world->ropes.grips;
    pl_grip *grip = NULL;
    for (uint32_t cursor = 0; (grip = pl_pool_next(grips, &cursor));) {
        pl_character *character = pl_pool_find(&world->characters.pool, grip->character.bits);
        if (!character) {
            continue;
        }
        float lacking = character->climb * character->def.climb_speed - grip->climb;
        float most = PL_CLIMBING_ACCELERATION * world->dt;
        grip->climb = fabsf(lacking) > most ? grip->climb + copysignf(most, lacking)
                                            : character->climb * character->def.climb_speed;
        grip->keeps_its_way &= grip->climb != 0 || character->climb != 0;
        grip->gravity = character->gravity;
        grip->up = character->now.up;
        if (character->rope_hold == PL_HOLDS_NOTHING) {
            pl_grip_destroy(&world->ropes, (plumb_grip_id){pl_pool_id_before(grips, cursor)});
        }
        character->rope_hold = PL_HOLDS_NOTHING;
    }
}

static plumb_grip_id grip_of(const plumb_world *world, plumb_character_id character)
{
    const pl_pool *grips = &world->ropes.grips;
    const pl_grip *grip = NULL;
    for (uint32_t cursor = 0; (grip = pl_pool_next(grips, &cursor));) {
        if (grip->character.bits == character.bits) {
            return (plumb_grip_id){pl_pool_id_before(grips, cursor)};
        }
    }
    return (plumb_grip_id){0};
}

void pl_climber_release(plumb_world *world, plumb_character_id character)
{
    pl_grip_destroy(&world->ropes, grip_of(world, character));
}

plumb_status plumb_character_grab(plumb_world *world, plumb_character_id character,
                                  plumb_rope_id rope, const plumb_grip_def *def,
                                  plumb_grip_id *out_grip)
{
    pl_rope *found = NULL;
    pl_character *climber = NULL;
    if (out_grip) {
        out_grip->bits = 0;
    }
    PL_TRY(pl_find_rope(world, rope, &found));
    PL_TRY(pl_find_character(world, character, &climber));
    PL_TRY(pl_check_pointer(&world->context.error, "out_grip", out_grip));
    plumb_grip_def whole = pl_grip_defaults();
    if (def) {
        PL_TRY(pl_struct_read(&world->context.error, &whole, sizeof whole, def));
    }
    whole.body = climber->def.body;
    plumb_grip_id old = grip_of(world, character);
    PL_TRY(pl_grip_create(&world->ropes, found, &whole, character, out_grip));
    if (out_grip->bits) {
        pl_grip_destroy(&world->ropes, old);
    }
    return PLUMB_OK;
}

plumb_status plumb_character_release(plumb_world *world, plumb_character_id character)
{
    pl_character *found = NULL;
    PL_TRY(pl_check_idle(world));
    PL_TRY(pl_find_character(world, character, &found));
    pl_climber_release(world, character);
    return PLUMB_OK;
}

plumb_status plumb_character_climb(plumb_world *world, plumb_character_id character, float climb)
{
    pl_character *found = NULL;
    PL_TRY(pl_find_character(world, character, &found));
    PL_TRY(pl_check_range(&world->context.error, "climb", climb, -PL_HUGE, PL_HUGE));
    found->climb = pl_clamp(climb, -1, 1);
    return PLUMB_OK;
}

plumb_status plumb_character_read_grip(const plumb_world *world, plumb_character_id character,
                                       plumb_grip_id *out_grip)
{
    if (!world || !out_grip) {
        return PLUMB_ERROR_NULL;
    }
    if (!pl_pool_find(&world->characters.pool, character.bits)) {
        return PLUMB_ERROR_STALE_ID;
    }
    *out_grip = grip_of(world, character);
    return PLUMB_OK;
}
