/* The fields of a world, and gravity at any point. */
#ifndef PL_GRAVITY_GRAVITY_H
#define PL_GRAVITY_GRAVITY_H

#include "base/context.h"
#include "base/pool.h"
#include "plumb/gravity.h"

typedef struct pl_field {
    uint32_t id;
    plumb_field_def def; /* its rotation and direction normalised, and its points the ones below */
    PL_ARRAY(plumb_vec3) points;
    plumb_pose pose; /* in the world */
    pl_axes axes;
} pl_field;

/* Zeroed, it has no fields. Sampling only reads it. */
typedef struct pl_gravity {
    pl_pool fields;
    PL_ARRAY(const pl_field *) ranked; /* those enabled, by falling priority and then by slot */
    uint32_t simd;
    uint32_t revision; /* changes whenever any field does */
    uint32_t rider_count;
    uint32_t varying_count; /* of those ranked */
    bool varies;            /* false when gravity is the same everywhere, */
    plumb_vec3 constant;    /* and is this */
} pl_gravity;

plumb_field_def pl_field_defaults(void);
plumb_status pl_field_create(pl_gravity *gravity, pl_context *context, const plumb_field_def *def,
                             plumb_field_id *out_field);
plumb_status pl_field_set(pl_gravity *gravity, pl_context *context, pl_field *field,
                          const plumb_field_def *def);
void pl_field_destroy(pl_gravity *gravity, pl_context *context, pl_field *field);
plumb_status pl_field_check(pl_context *context, const plumb_field_def *def);

/* Brings the fields that ride on bodies to where those now are. */
void pl_gravity_follow_bodies(pl_gravity *gravity, const pl_context *context);
void pl_gravity_forget_body(pl_gravity *gravity, plumb_body_id body);
void pl_gravity_shift_origin(pl_gravity *gravity, plumb_vec3 offset);
/* A restore takes callbacks from `live`. */
void pl_gravity_visit(pl_gravity *gravity, const pl_gravity *live, pl_visitor *visitor);
void pl_gravity_free(pl_gravity *gravity, pl_context *context);

plumb_vec3 pl_gravity_at(const pl_gravity *gravity, plumb_vec3 point);
/* The output may be the points' own array. */
void pl_gravity_sample(const pl_gravity *gravity, const plumb_vec3 *points, uint32_t count,
                       plumb_vec3 *out_gravity);

/* Opposite to gravity; or the fallback, where gravity is about zero. */
static inline plumb_vec3 pl_up_or(plumb_vec3 gravity, plumb_vec3 fallback)
{
    return v3_length(gravity) < 1e-4f ? fallback : v3_unit_or(v3_sub(v3_zero(), gravity), fallback);
}

#endif
