/* A field's defaults, and what makes a def a valid one. */
#include "gravity/gravity.h"

plumb_field_def pl_field_defaults(void)
{
    return (plumb_field_def){
        .size = sizeof(plumb_field_def),
        .rotation = quat_identity(),
        .strength = 9.81f,
        .enabled = 1,
        .inner_falloff = -1,
        .outer = INFINITY,
        .outer_falloff = -1,
        .direction = {0, -1, 0},
    };
}

static plumb_status fail_order(plumb_error *error, const char *field, float value,
                               const char *relation, float limit)
{
    return PL_FAIL(error, PLUMB_ERROR_VALUE, field, "%s is %g, but must be %s, which is %g", field,
                   (double)value, relation, (double)limit);
}

static plumb_status check_distances(plumb_error *error, const plumb_field_def *def)
{
    PL_TRY(pl_check_range(error, "inner", def->inner, 0, PL_HUGE));
    PL_TRY(pl_check_range(error, "outer", def->outer, 0, INFINITY));
    PL_TRY(pl_check_range(error, "inner_falloff", def->inner_falloff, -PL_HUGE, PL_HUGE));
    PL_TRY(pl_check_range(error, "outer_falloff", def->outer_falloff, -PL_HUGE, PL_HUGE));
    PL_TRY(pl_check_range(error, "inverse_square", def->inverse_square, 0, PL_HUGE));
    if (def->outer_falloff >= 0 && isinf(def->outer)) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "outer_falloff",
                       "outer_falloff needs outer too: the distance at which the fade begins");
    }
    if (def->outer_falloff >= 0 && def->outer_falloff < def->outer) {
        return fail_order(error, "outer_falloff", def->outer_falloff, "at least outer", def->outer);
    }
    if (def->type == PLUMB_FIELD_BOX) {
        return def->inner_falloff >= 0 && def->inner_falloff < def->inner
                   ? fail_order(error, "inner_falloff", def->inner_falloff,
                                "at least as deep in the box as inner", def->inner)
                   : PLUMB_OK;
    }
    if (def->inner_falloff > def->inner) {
        return fail_order(error, "inner_falloff", def->inner_falloff, "at most inner", def->inner);
    }
    return def->outer < def->inner
               ? fail_order(error, "outer", def->outer, "at least inner", def->inner)
               : PLUMB_OK;
}

static plumb_status check_own_keys(plumb_error *error, const plumb_field_def *def)
{
    switch (def->type) {
    case PLUMB_FIELD_UNIFORM:
        return pl_check_direction(error, "direction", def->direction);
    case PLUMB_FIELD_BOX:
        return pl_check_shape(error, "box_size",
                              &(plumb_shape){.type = PLUMB_SHAPE_BOX, .size = def->box_size});
    case PLUMB_FIELD_LINE:
        return pl_check_points(error, "points", def->points, def->point_count, 2,
                               PLUMB_MAX_FIELD_POINTS);
    case PLUMB_FIELD_RING:
    case PLUMB_FIELD_DISC:
        return pl_check_positive(error, "radius", def->radius, PL_HUGE);
    case PLUMB_FIELD_CALLBACK:
        return def->callback ? PLUMB_OK : pl_check_pointer(error, "callback", NULL);
    default:
        return pl_check_count(error, "type", def->type, 0, PLUMB_FIELD_CALLBACK);
    }
}

plumb_status pl_field_check(pl_context *context, const plumb_field_def *def)
{
    plumb_error *error = &context->error;
    PL_TRY(check_own_keys(error, def));
    PL_TRY(pl_check_vector(error, "position", def->position));
    PL_TRY(pl_check_rotation(error, "rotation", def->rotation));
    PL_TRY(pl_check_range(error, "strength", def->strength, -1e6f, 1e6f));
    PL_TRY(pl_check_flag(error, "enabled", def->enabled));
    PL_TRY(pl_check_shape(error, "volume", &def->volume));
    PL_TRY(check_distances(error, def));
    return def->frame.bits ? pl_check_body(context, "frame", def->frame) : PLUMB_OK;
}
