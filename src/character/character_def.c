#include "character/character.h"

plumb_character_def pl_character_defaults(void)
{
    return (plumb_character_def){
        .size = sizeof(plumb_character_def),
        .forward = {0, 0, -1},
        .radius = 0.5f,
        .max_speed = 10,
        .acceleration = 10,
        .air_acceleration = 1,
        .climb_speed = 1,
        .swing_acceleration = 3,
        .jump_height = 2,
        .coyote_time = 0.1f,
        .jump_buffer = 0.1f,
        .max_ground_angle = 25 * PL_DEGREE,
        .max_stairs_angle = 50 * PL_DEGREE,
        .max_snap_speed = 100,
        .probe_distance = 1,
        .step_height = 0.3f,
        .probe_mask = PLUMB_ALL_LAYERS,
        .collision_mask = PLUMB_ALL_LAYERS,
    };
}

static plumb_status check_size(plumb_error *error, const plumb_character_def *def)
{
    PL_TRY(pl_check_range(error, "radius", def->radius, 1e-3f, 1e3f));
    PL_TRY(pl_check_range(error, "height", def->height, 0, 1e4f));
    if (def->height != 0 && def->height < 2 * def->radius) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "height",
                       "height is %g, but must be at least two radii, %g; or 0 for a sphere",
                       (double)def->height, (double)(2 * def->radius));
    }
    return PLUMB_OK;
}

plumb_status pl_character_check(plumb_error *error, const plumb_character_def *def)
{
    const float most = 1e6f;
    PL_TRY(pl_check_direction(error, "forward", def->forward));
    PL_TRY(check_size(error, def));
    PL_TRY(pl_check_range(error, "max_speed", def->max_speed, 0, most));
    PL_TRY(pl_check_range(error, "acceleration", def->acceleration, 0, PL_HUGE));
    PL_TRY(pl_check_range(error, "air_acceleration", def->air_acceleration, 0, PL_HUGE));
    PL_TRY(pl_check_range(error, "drag", def->drag, 0, PL_HUGE));
    PL_TRY(pl_check_range(error, "climb_speed", def->climb_speed, 0, most));
    PL_TRY(pl_check_range(error, "swing_acceleration", def->swing_acceleration, 0, most));
    PL_TRY(pl_check_range(error, "jump_height", def->jump_height, 0, most));
    PL_TRY(pl_check_range(error, "coyote_time", def->coyote_time, 0, most));
    PL_TRY(pl_check_range(error, "jump_buffer", def->jump_buffer, 0, most));
    PL_TRY(pl_check_range(error, "jump_cut", def->jump_cut, 0, 1));
    PL_TRY(pl_check_angle(error, "max_ground_angle", def->max_ground_angle, 0, PL_PI / 2));
    PL_TRY(pl_check_angle(error, "max_stairs_angle", def->max_stairs_angle, 0, PL_PI / 2));
    PL_TRY(pl_check_range(error, "max_snap_speed", def->max_snap_speed, 0, INFINITY));
    PL_TRY(pl_check_range(error, "probe_distance", def->probe_distance, 0, most));
    return pl_check_range(error, "step_height", def->step_height, 0, most);
}

plumb_shape pl_character_shape(const plumb_character_def *def)
{
    float length = pl_max(def->height - 2 * def->radius, 0);
    return (plumb_shape){
        .type = length > 0 ? PLUMB_SHAPE_CAPSULE : PLUMB_SHAPE_SPHERE,
        .radius = def->radius,
        .length = length,
    };
}
