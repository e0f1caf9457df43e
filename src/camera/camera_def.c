#include "camera/camera.h"

plumb_camera_def pl_camera_defaults(void)
{
    return (plumb_camera_def){
        .size = sizeof(plumb_camera_def),
        .forward = {0, 0, -1},
        .pitch = 45 * PL_DEGREE,
        .distance = 5,
        .focus_radius = 1,
        .focus_centering = 0.5f,
        .min_pitch = -30 * PL_DEGREE,
        .max_pitch = 60 * PL_DEGREE,
        .rotation_speed = 90 * PL_DEGREE,
        .align_delay = 5,
        .align_smooth_range = 45 * PL_DEGREE,
        .up_speed = 360 * PL_DEGREE,
        .near_distance = 0.3f,
        .field_of_view = 60 * PL_DEGREE,
        .aspect = 16.0f / 9,
        .obstruction_mask = PLUMB_ALL_LAYERS,
    };
}

static plumb_status check_angles(plumb_error *error, const plumb_camera_def *def)
{
    const float right_angle = PL_PI / 2;
    PL_TRY(pl_check_angle(error, "pitch", def->pitch, -right_angle, right_angle));
    PL_TRY(pl_check_angle(error, "min_pitch", def->min_pitch, -right_angle, right_angle));
    PL_TRY(pl_check_angle(error, "max_pitch", def->max_pitch, -right_angle, right_angle));
    if (def->min_pitch > def->max_pitch) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "min_pitch",
                       "min_pitch is %.5g degrees, but must be at most max_pitch, which is %.5g",
                       (double)(def->min_pitch / PL_DEGREE), (double)(def->max_pitch / PL_DEGREE));
    }
    PL_TRY(pl_check_angle(error, "align_smooth_range", def->align_smooth_range, 0, right_angle));
    PL_TRY(pl_check_angle(error, "rotation_speed", def->rotation_speed, 0, 1e6f * PL_DEGREE));
    PL_TRY(pl_check_angle(error, "up_speed", def->up_speed, 0, INFINITY));
    return pl_check_angle(error, "field_of_view", def->field_of_view, PL_DEGREE, 179 * PL_DEGREE);
}

plumb_status pl_camera_check(plumb_error *error, const plumb_camera_def *def)
{
    PL_TRY(pl_check_vector(error, "target", def->target));
    PL_TRY(pl_check_direction(error, "forward", def->forward));
    PL_TRY(pl_check_range(error, "distance", def->distance, 0, 1e6f));
    PL_TRY(pl_check_range(error, "focus_radius", def->focus_radius, 0, 1e6f));
    PL_TRY(pl_check_range(error, "focus_centering", def->focus_centering, 0, 1));
    PL_TRY(pl_check_range(error, "align_delay", def->align_delay, 0, INFINITY));
    PL_TRY(pl_check_positive(error, "near_distance", def->near_distance, 1e3f));
    PL_TRY(pl_check_range(error, "aspect", def->aspect, 0.01f, 100));
    return check_angles(error, def);
}
