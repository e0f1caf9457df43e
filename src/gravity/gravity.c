#include "gravity/gravity.h"

#include <string.h>

#include "gravity/sample.h"
#include "plumb/world.h"

static bool varies_by_place(const plumb_field_def *def)
{
    return def->type != PLUMB_FIELD_UNIFORM || def->volume.type != PLUMB_SHAPE_NONE;
}

static bool outranks(const pl_field *a, const pl_field *b)
{
    return a->def.priority != b->def.priority ? a->def.priority > b->def.priority
                                              : pl_pool_slot_of(a->id) < pl_pool_slot_of(b->id);
}

/* Where the field is in `ranked`, or belongs. */
static uint32_t rank_of(const pl_gravity *gravity, const pl_field *field)
{
    uint32_t low = 0;
    for (uint32_t high = gravity->ranked.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (outranks(gravity->ranked.items[middle], field)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* `ranked` has room for every field. */
static void enlist(pl_gravity *gravity, const pl_field *field)
{
    gravity->rider_count += field->def.frame.bits != 0;
    if (field->def.enabled) {
        uint32_t rank = rank_of(gravity, field);
        const pl_field **place = gravity->ranked.items + rank;
        memmove(place + 1, place, (gravity->ranked.count++ - rank) * PL_ITEM_SIZE(gravity->ranked));
        *place = field;
        gravity->varying_count += varies_by_place(&field->def);
    }
}

static void delist(pl_gravity *gravity, const pl_field *field)
{
    gravity->rider_count -= field->def.frame.bits != 0;
    if (field->def.enabled) {
        uint32_t rank = rank_of(gravity, field);
        const pl_field **place = gravity->ranked.items + rank;
        memmove(place, place + 1, (--gravity->ranked.count - rank) * PL_ITEM_SIZE(gravity->ranked));
        gravity->varying_count -= varies_by_place(&field->def);
    }
}

/* After any change to a field. */
static void refresh(pl_gravity *gravity)
{
    gravity->varies = gravity->varying_count > 0;
    if (!gravity->varies) {
        gravity->constant = v3_zero();
        pl_gravity_sample_scalar(gravity, &gravity->constant, 1, &gravity->constant);
    }
    gravity->revision++;
}

/* Returns whether it moved. */
static bool place_field(pl_field *field, const pl_context *context)
{
    plumb_pose pose = pose_of(field->def.position, field->def.rotation);
    if (field->def.frame.bits) {
        plumb_body_state body = pl_body_state(context, field->def.frame);
        if (body.motion == PLUMB_MOTION_MISSING) {
            return false;
        }
        pose = pose_mul(body.pose, pose);
    }
    bool moved = !pose_equal(pose, field->pose);
    field->pose = pose;
    field->axes = axes_of(pose.rotation);
    return moved;
}

/* Normalising twice can change the last bit, and a def that is got and set must change nothing. */
static bool is_unit(float squared_length) { return fabsf(squared_length - 1) < 1e-6f; }

static void normalize_def(plumb_field_def *def)
{
    if (!is_unit(quat_dot(def->rotation, def->rotation))) {
        def->rotation = quat_normalize(def->rotation);
    }
    /* Only a uniform field's direction was checked. */
    if (!is_unit(v3_dot(def->direction, def->direction))) {
        plumb_vec3 usual = pl_field_defaults().direction;
        def->direction = pl_is_sane(def->direction) ? v3_unit_or(def->direction, usual) : usual;
    }
}

/* The def may be the field's own, edited, and its points the field's own. */
static plumb_status adopt_def(pl_field *field, pl_context *context, const plumb_field_def *def)
{
    uint32_t count = def->type == PLUMB_FIELD_LINE ? def->point_count : 0;
    if (!PL_RESERVE(&context->memory, field->points, count)) {
        return pl_fail_memory(&context->error);
    }
    if (count > 0) {
        memmove(field->points.items, def->points, count * sizeof *def->points);
    }
    field->def = *def;
    field->def.point_count = field->points.count = count;
    field->def.points = count > 0 ? field->points.items : NULL;
    normalize_def(&field->def);
    place_field(field, context);
    return PLUMB_OK;
}

plumb_status pl_field_create(pl_gravity *gravity, pl_context *context, const plumb_field_def *def,
                             plumb_field_id *out_field)
{
    PL_TRY(pl_field_check(context, def));
    if (!PL_RESERVE(&context->memory, gravity->ranked, gravity->fields.count + 1)) {
        return pl_fail_memory(&context->error);
    }
    pl_field made = {0};
    PL_TRY(adopt_def(&made, context, def));
    pl_field *field =
        pl_pool_add(&gravity->fields, &context->memory, sizeof made, &made.id, &context->error);
    if (!field) {
        PL_FREE(&context->memory, made.points);
        return context->error.status;
    }
    *field = made;
    out_field->bits = made.id;
    gravity->simd = context->simd;
    enlist(gravity, field);
    refresh(gravity);
    return PLUMB_OK;
}

plumb_status pl_field_set(pl_gravity *gravity, pl_context *context, pl_field *field,
                          const plumb_field_def *def)
{
    PL_TRY(pl_field_check(context, def));
    delist(gravity, field);
    plumb_status status = adopt_def(field, context, def);
    enlist(gravity, field);
    refresh(gravity);
    return status;
}

void pl_field_destroy(pl_gravity *gravity, pl_context *context, pl_field *field)
{
    delist(gravity, field);
    PL_FREE(&context->memory, field->points);
    pl_pool_remove(&gravity->fields, &context->memory, sizeof *field, field->id);
    refresh(gravity);
}

void pl_gravity_follow_bodies(pl_gravity *gravity, const pl_context *context)
{
    if (gravity->rider_count == 0) {
        return;
    }
    bool moved = false;
    pl_field *field = NULL;
    for (uint32_t cursor = 0; (field = pl_pool_next(&gravity->fields, &cursor));) {
        moved |= field->def.frame.bits && place_field(field, context);
    }
    if (moved) {
        refresh(gravity);
    }
}

void pl_gravity_forget_body(pl_gravity *gravity, plumb_body_id body)
{
    pl_field *field = NULL;
    for (uint32_t cursor = 0; (field = pl_pool_next(&gravity->fields, &cursor));) {
        if (field->def.frame.bits == body.bits) {
            field->def.frame.bits = 0;
            field->def.position = field->pose.position;
            field->def.rotation = field->pose.rotation;
            gravity->rider_count--;
        }
    }
}

void pl_gravity_shift_origin(pl_gravity *gravity, plumb_vec3 offset)
{
    pl_field *field = NULL;
    for (uint32_t cursor = 0; (field = pl_pool_next(&gravity->fields, &cursor));) {
        field->pose.position = v3_add(field->pose.position, offset);
        if (!field->def.frame.bits) {
            field->def.position = field->pose.position;
        }
    }
}

/* A state cannot hold a function, so a restored field takes that of the live one with its id. */
static plumb_status take_callback(pl_field *field, const pl_gravity *live, plumb_error *error)
{
    const pl_field *model = pl_pool_find(&live->fields, field->id);
    if (model) {
        field->def.callback = model->def.callback;
        field->def.callback_context = model->def.callback_context;
    }
    return field->def.type != PLUMB_FIELD_CALLBACK || field->def.callback
               ? PLUMB_OK
               : PL_FAIL(error, PLUMB_ERROR_STATE, "callback",
                         "its callback field (id %lu) is not in the world, so make that first",
                         (unsigned long)field->id);
}

static void complete_field(pl_gravity *gravity, pl_field *field, const pl_gravity *live,
                           pl_visitor *visitor)
{
    pl_context *context = visitor->context;
    field->def.size = sizeof field->def;
    field->def.points = field->points.items;
    field->def.point_count = field->points.count;
    if (pl_require_ok(visitor, take_callback(field, live, &context->error)) &&
        pl_require_body(visitor, field->def.frame) &&
        pl_require_ok(visitor, pl_field_check(context, &field->def)) &&
        PL_REQUIRE_FINITE(visitor, field, pose, axes, "a field's pose") &&
        pl_require_room(visitor,
                        PL_RESERVE(&context->memory, gravity->ranked, gravity->fields.count))) {
        enlist(gravity, field);
    }
}

void pl_gravity_visit(pl_gravity *gravity, const pl_gravity *live, pl_visitor *visitor)
{
    pl_field *field = NULL;
    pl_pool_visit_slots(&gravity->fields, sizeof *field, visitor);
    for (uint32_t cursor = 0; (field = pl_pool_next(&gravity->fields, &cursor));) {
        PL_VISIT_MEMBERS(visitor, &field->def, type, radius);
        PL_VISIT_ARRAY(visitor, field->points);
        PL_VISIT_MEMBERS(visitor, field, pose, axes);
        if (pl_is_restoring(visitor)) {
            field->id = pl_pool_id_before(&gravity->fields, cursor);
            complete_field(gravity, field, live, visitor);
        }
    }
    if (pl_is_restoring(visitor)) {
        gravity->simd = visitor->context->simd;
        refresh(gravity);
    }
    if (pl_is_copying(visitor)) {
        PL_VISIT(visitor, gravity->revision);
    }
}

void pl_gravity_free(pl_gravity *gravity, pl_context *context)
{
    pl_field *field = NULL;
    for (uint32_t cursor = 0; (field = pl_pool_next(&gravity->fields, &cursor));) {
        PL_FREE(&context->memory, field->points);
    }
    pl_pool_free(&gravity->fields, &context->memory, sizeof *field);
    PL_FREE(&context->memory, gravity->ranked);
}

plumb_vec3 pl_gravity_at(const pl_gravity *gravity, plumb_vec3 point)
{
    pl_gravity_sample(gravity, &point, 1, &point);
    return point;
}

void pl_gravity_sample(const pl_gravity *gravity, const plumb_vec3 *points, uint32_t count,
                       plumb_vec3 *out_gravity)
{
    static pl_gravity_sampler *const samplers[] = PL_WIDE_TABLE(pl_gravity_sample);
    if (gravity->varies) {
        samplers[count > 1 ? gravity->simd : PLUMB_SIMD_SCALAR](gravity, points, count,
                                                                out_gravity);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        out_gravity[i] = gravity->constant;
    }
}
