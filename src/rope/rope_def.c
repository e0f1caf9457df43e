/* A rope's defaults, and what makes a def a valid one. */
#include "rope/rope.h"

plumb_rope_def pl_rope_defaults(void)
{
    return (plumb_rope_def){
        .size = sizeof(plumb_rope_def),
        .start = PLUMB_END_FIXED,
        .radius = 0.02f,
        .density = 0.1f,
        .stiffness = 2e7f,
        .damping = 0.1f,
        .drag = 0.1f,
        .friction = 0.5f,
        .strength = INFINITY,
        .sleep = 1,
        .collision_mask = PLUMB_ALL_LAYERS,
        .pushes_bodies = 1,
        .substeps = 4,
        .coarse_distance = INFINITY,
        .ghost_distance = INFINITY,
        .freeze_distance = INFINITY,
        .max_bend_angle = 179 * PL_DEGREE,
        .new_bends = 1,
        .spool_force = INFINITY,
        .spool_speed = 2,
        .spool_event_distance = 0.2f,
        .spool_paid_out = 0.7f,
        .reel_force = INFINITY,
        .taut_slack = 0.01f,
        .taut_release_slack = 0.03f,
        .tied_slack = 0.05f,
        .tied_turns = 2.5f,
        .tied_bends = 1,
        .tied_release_slack = 0.1f,
        .tied_release_turns = 2,
    };
}

uint32_t pl_rope_default_nodes(float length)
{
    return (uint32_t)pl_clamp(length / 0.05f + 1.5f, 8, 1024);
}

static plumb_status check_end(pl_context *context, const char *field, uint32_t hold,
                              const char *body_field, plumb_body_id body)
{
    PL_TRY(pl_check_count(&context->error, field, hold, PLUMB_END_FREE, PLUMB_END_BODY));
    if (hold == PLUMB_END_BODY) {
        return pl_check_body(context, body_field, body);
    }
    return PLUMB_OK;
}

static plumb_status check_material(plumb_error *error, const plumb_rope_def *def)
{
    PL_TRY(pl_check_range(error, "radius", def->radius, 1e-4f, 10));
    PL_TRY(pl_check_range(error, "density", def->density, 1e-6f, 1e6f));
    PL_TRY(pl_check_range(error, "stiffness", def->stiffness, 1e-3f, 1e15f));
    PL_TRY(pl_check_range(error, "bend", def->bend, 0, 1e12f));
    PL_TRY(pl_check_range(error, "damping", def->damping, 0, 1e4f));
    PL_TRY(pl_check_range(error, "drag", def->drag, 0, 1e4f));
    PL_TRY(pl_check_range(error, "friction", def->friction, 0, 1e3f));
    return pl_check_positive(error, "strength", def->strength, INFINITY);
}

static plumb_status check_effort(plumb_error *error, const plumb_rope_def *def)
{
    PL_TRY(pl_check_flag(error, "sleep", def->sleep));
    PL_TRY(pl_check_flag(error, "pushes_bodies", def->pushes_bodies));
    PL_TRY(pl_check_flag(error, "reports_contacts", def->reports_contacts));
    PL_TRY(pl_check_count(error, "substeps", def->substeps, 1, 64));
    PL_TRY(pl_check_range(error, "coarse_distance", def->coarse_distance, 0, INFINITY));
    PL_TRY(pl_check_range(error, "ghost_distance", def->ghost_distance, 0, INFINITY));
    return pl_check_range(error, "freeze_distance", def->freeze_distance, 0, INFINITY);
}

static plumb_status check_bends(plumb_error *error, const plumb_rope_def *def)
{
    PL_TRY(pl_check_angle(error, "max_bend_angle", def->max_bend_angle, 0, PL_PI));
    PL_TRY(pl_check_angle(error, "min_bend_angle", def->min_bend_angle, 0, def->max_bend_angle));
    return pl_check_flag(error, "new_bends", def->new_bends);
}

static plumb_status check_spool(plumb_error *error, const plumb_rope_def *def)
{
    const float fastest = 1e3f;
    PL_TRY(pl_check_range(error, "spool_stored", def->spool_stored, 0, PL_MAX_ROPE_LENGTH));
    PL_TRY(pl_check_range(error, "spool_force", def->spool_force, 0, INFINITY));
    PL_TRY(pl_check_range(error, "spool_speed", def->spool_speed, 0, fastest));
    PL_TRY(pl_check_range(error, "spool_retract_speed", def->spool_retract_speed, 0, fastest));
    PL_TRY(
        pl_check_range(error, "spool_event_distance", def->spool_event_distance, 1e-3f, INFINITY));
    PL_TRY(pl_check_range(error, "spool_paid_out", def->spool_paid_out, 0, 1));
    PL_TRY(pl_check_range(error, "reel_speed", def->reel_speed, -fastest, fastest));
    return pl_check_positive(error, "reel_force", def->reel_force, INFINITY);
}

static plumb_status check_thresholds(plumb_error *error, const plumb_rope_def *def)
{
    PL_TRY(pl_check_range(error, "taut_slack", def->taut_slack, 0, 1));
    PL_TRY(pl_check_range(error, "taut_release_slack", def->taut_release_slack, 0, 1));
    PL_TRY(pl_check_range(error, "tied_slack", def->tied_slack, 0, 1));
    PL_TRY(pl_check_range(error, "tied_turns", def->tied_turns, 0, INFINITY));
    PL_TRY(pl_check_range(error, "tied_release_slack", def->tied_release_slack, 0, 1));
    PL_TRY(pl_check_range(error, "tied_release_turns", def->tied_release_turns, 0, INFINITY));
    return pl_check_flag(error, "tied_lock", def->tied_lock);
}

plumb_status pl_rope_check(pl_context *context, const plumb_rope_def *def)
{
    plumb_error *error = &context->error;
    if (def->length != 0) {
        PL_TRY(
            pl_check_range(error, "length", def->length, PL_MIN_ROPE_LENGTH, PL_MAX_ROPE_LENGTH));
    }
    if (def->nodes != 0) {
        PL_TRY(pl_check_count(error, "nodes", def->nodes, 2, PLUMB_MAX_ROPE_NODES));
    }
    PL_TRY(check_material(error, def));
    PL_TRY(check_effort(error, def));
    PL_TRY(check_bends(error, def));
    PL_TRY(check_spool(error, def));
    PL_TRY(check_thresholds(error, def));
    PL_TRY(pl_check_count(error, "reserved", def->reserved, 0, 0));
    if (def->tied_on.bits) {
        PL_TRY(pl_check_body(context, "tied_on", def->tied_on));
    }
    PL_TRY(check_end(context, "start", def->start, "start_body", def->start_body));
    PL_TRY(check_end(context, "end", def->end, "end_body", def->end_body));
    return def->frame.bits ? pl_check_body(context, "frame", def->frame) : PLUMB_OK;
}

static plumb_status check_bake(plumb_error *error, const plumb_rope_def *def)
{
    PL_TRY(pl_check_count(error, "bake_count", def->bake_count, 2, PLUMB_MAX_ROPE_POINTS));
    for (uint32_t i = 0; i < def->bake_count; i++) {
        const plumb_baked_node *node = &def->bake[i];
        bool has_link = i + 1 < def->bake_count;
        if (!pl_is_sane(node->position) ||
            (has_link && !(node->rest >= 1e-9f && fabsf(node->tension) < 1e15f && node->load >= 0 &&
                           node->load < 1e15f)) ||
            node->is_bend > 1) {
            return PL_FAIL(error, PLUMB_ERROR_VALUE, "bake",
                           "node %lu of bake needs a finite position, tension and load, a rest "
                           "length above 0, "
                           "and an is_bend of 0 or 1",
                           (unsigned long)i);
        }
    }
    float length = pl_rope_laid_length(def) + def->bake_paid;
    PL_TRY(pl_check_range(error, "bake_paid", def->bake_paid, -PL_MAX_ROPE_LENGTH,
                          PL_MAX_ROPE_LENGTH));
    if (!(length >= PL_MIN_ROPE_LENGTH / 2 && length <= PL_MAX_ROPE_LENGTH &&
          length - def->bake_paid >= PL_MIN_ROPE_LENGTH)) {
        return PL_FAIL(
            error, PLUMB_ERROR_VALUE, "bake",
            "bake is %g m long, but must be from 1 mm to 100 km, and longer than bake_paid",
            (double)length);
    }
    return pl_check_vector(error, "velocity", def->velocity);
}

float pl_rope_laid_length(const plumb_rope_def *def)
{
    if (!def->bake) {
        pl_path path = pl_rope_path(def);
        return (float)pl_path_length(&path);
    }
    double sum = 0;
    for (uint32_t i = 0; i + 1 < def->bake_count; i++) {
        sum += (double)def->bake[i].rest;
    }
    return (float)(sum - (double)def->bake_paid);
}

plumb_status pl_rope_check_path(plumb_error *error, const plumb_rope_def *def)
{
    if (def->bake) {
        return check_bake(error, def);
    }
    PL_TRY(pl_check_points(error, "path", def->path, def->path_count, 2, PLUMB_MAX_PATH_POINTS));
    PL_TRY(pl_check_count(error, "curve", def->curve, PLUMB_CURVE_STRAIGHT, PLUMB_CURVE_SPLINE));
    PL_TRY(pl_check_vector(error, "velocity", def->velocity));
    float length = pl_rope_laid_length(def);
    if (length < PL_MIN_ROPE_LENGTH || length > PL_MAX_ROPE_LENGTH) {
        return PL_FAIL(error, PLUMB_ERROR_VALUE, "path",
                       "path is %g m long, but must be from 1 mm to 100 km", (double)length);
    }
    return PLUMB_OK;
}

pl_path pl_rope_path(const plumb_rope_def *def)
{
    return (pl_path){def->path, def->path_count, def->curve == PLUMB_CURVE_SPLINE, def->path[0]};
}
