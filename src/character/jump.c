/* Jumps: off the ground, just after leaving it, off a rope or a wall, and in the air. */
#include "character/stride.h"

/* Finds what a jump would push off, and spends what that costs. False if it cannot jump. */
static bool take_off(const pl_stride *stride, pl_support *out_from)
{
    pl_character *character = stride->character;
    const pl_contact *wall = NULL;
    if (!character->launched &&
        character->air_time <= character->def.coyote_time + PL_TIME_ROUNDING) {
        *out_from = character->support;
        if (v3_dot(out_from->normal, stride->up) < 0) {
            out_from->normal = stride->up; /* gravity has flipped since */
        }
    } else if (character->rope_hold != PL_HOLDS_NOTHING) {
        character->air_jumps_used = 0;
        *out_from = (pl_support){.normal = stride->up};
    } else if (pl_sum_steep_contacts(stride, out_from, &wall) > 0) {
        character->air_jumps_used = 0;
    } else if (character->air_jumps_used < character->def.air_jumps) {
        character->air_jumps_used++;
        *out_from = (pl_support){.normal = stride->up};
    } else {
        return false;
    }
    return true;
}

static void launch(pl_stride *stride, const pl_support *from, float speed)
{
    pl_character *character = stride->character;
    plumb_vec3 relative = v3_sub(stride->velocity, from->velocity);
    bool in_the_air = from->body.bits == 0;
    if (!in_the_air && v3_dot(relative, from->normal) < 0) {
        relative = v3_flatten(relative, from->normal);
    }
    plumb_vec3 direction = v3_unit_or(v3_add(stride->up, from->normal), stride->up);
    float lacking = speed - pl_clamp(v3_dot(relative, direction), 0, speed);
    stride->velocity = v3_add(from->velocity, v3_add_scaled(relative, direction, lacking));

    stride->jumped = true;
    stride->clings = false;
    stride->footing = NULL;
    character->support = *from;
    character->support.kind = PLUMB_SUPPORT_NONE;
    character->launched = character->rising = character->may_cut = 1;
    character->since_launch = 0;
    character->press_age = -1;
    character->rope_hold = PL_HOLDS_NOTHING;
    plumb_event event = {
        .type = PLUMB_EVENT_JUMPED,
        .character = {character->id},
        .position = stride->pose.position,
        .value = speed,
    };
    pl_raise(stride->context, &event);
}

static void follow_rise(pl_stride *stride)
{
    pl_character *character = stride->character;
    float rise = v3_dot(v3_sub(stride->velocity, character->support.velocity), stride->up);
    if (rise <= 0) {
        character->rising = character->may_cut = 0;
    } else if (character->may_cut && !character->jump_held) {
        character->may_cut = 0;
        stride->velocity =
            v3_add_scaled(stride->velocity, stride->up, -rise * character->def.jump_cut);
    }
}

void pl_jump(pl_stride *stride)
{
    pl_character *character = stride->character;
    if (character->rising) {
        follow_rise(stride);
    }
    if (character->jump_pressed) {
        character->jump_pressed = 0;
        character->press_age = 0;
    }
    if (character->press_age < 0) {
        return;
    }
    float speed = sqrtf(2 * v3_length(character->gravity) * character->def.jump_height);
    pl_support from;
    if (speed > 0 && take_off(stride, &from)) {
        launch(stride, &from, speed);
        return;
    }
    if (character->rope_hold != PL_HOLDS_NOTHING) {
        /* With no gravity there is no jump, but it can still let go. */
        character->rope_hold = PL_HOLDS_NOTHING;
        character->press_age = -1;
        return;
    }
    character->press_age += stride->dt;
    if (character->press_age > character->def.jump_buffer + PL_TIME_ROUNDING) {
        character->press_age = -1;
    }
}
