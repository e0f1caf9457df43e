/* Gravity fields.
 *
 * Fields of equal priority add. The highest priority present at a point hides those below, except
 * that where it has faded it lets them through in proportion, going by its least faded field. */
#ifndef PLUMB_GRAVITY_H
#define PLUMB_GRAVITY_H

#include "plumb/shape.h"

/* What a field pulls toward, in its own frame. */
enum {
    PLUMB_FIELD_UNIFORM = 0, /* along `direction`; the distance is 0 everywhere */
    PLUMB_FIELD_PLANE = 1,   /* along -Y; the distance is the height above it, and 0 below */
    PLUMB_FIELD_SPHERE = 2,  /* the origin */
    PLUMB_FIELD_BOX = 3,     /* the nearest point of a box; inside, away from the nearest face */
    PLUMB_FIELD_LINE = 4,    /* the nearest point of a polyline */
    PLUMB_FIELD_RING = 5,    /* the nearest point of a circle in the XZ plane */
    PLUMB_FIELD_DISC = 6,    /* the nearest point of a filled one */
    PLUMB_FIELD_CALLBACK = 7
};

/* A field of your own. Given a point in the field's frame, it writes the pull in that frame, which
 * `strength` then scales, and returns the distance that the falloffs go by. It runs on any thread,
 * several at once, and must give one answer for one point until the field's def is set again.
 * Where its answer is not finite, the field pulls nowhere. */
typedef float plumb_field_callback(void *context, const plumb_vec3 *point, plumb_vec3 *out_pull);

#define PLUMB_MAX_FIELD_POINTS 65536

typedef struct plumb_field_def {
    uint32_t size;
    uint32_t type;       /* PLUMB_FIELD_...; uniform */
    plumb_vec3 position; /* in the world, or on `frame` */
    plumb_quat rotation;
    plumb_body_id frame; /* a body that it rides on; null */
    float strength;      /* m/s²; 9.81. Negative pushes away */
    uint32_t enabled;    /* 1 */
    int32_t priority;    /* 0 */
    plumb_shape volume;  /* in the field's frame; outside it the field is absent. None */

    /* Strength is full from `inner` to `outer`, inclusive, and fades linearly to nothing at the two
     * falloffs. Inside a box the inner two are depths below the surface, so there `inner_falloff`
     * is the greater, and a box with neither is full throughout. A negative falloff, the default,
     * makes a hard edge. */
    float inner_falloff;
    float inner; /* 0 */
    float outer; /* infinity */
    float outer_falloff;
    float inverse_square; /* beyond this distance, strength falls with its square; 0 for never */

    plumb_vec3 direction;     /* uniform: of any length but zero; (0, -1, 0) */
    plumb_vec3 box_size;      /* box: whole edges, each above 0 */
    float radius;             /* ring, disc: above 0 */
    uint32_t point_count;     /* line: 2 to PLUMB_MAX_FIELD_POINTS */
    const plumb_vec3 *points; /* line: in the field's frame; copied */
    plumb_field_callback *callback;
    void *callback_context; /* must outlive the field */
} plumb_field_def;

PLUMB_API plumb_status plumb_field_def_init(plumb_field_def *def, uint32_t size);
PLUMB_API plumb_status plumb_field_create(plumb_world *world, const plumb_field_def *def,
                                          plumb_field_id *out_field);
PLUMB_API plumb_status plumb_field_destroy(plumb_world *world, plumb_field_id field);

/* To move, turn or change a field, get its def, edit it and set it. The world owns the `points`
 * that this gives, until the field is next set or destroyed. */
PLUMB_API plumb_status plumb_field_get_def(const plumb_world *world, plumb_field_id field,
                                           plumb_field_def *out_def);
PLUMB_API plumb_status plumb_field_set_def(plumb_world *world, plumb_field_id field,
                                           const plumb_field_def *def);

/* Samples `count` points, for gravity (m/s²), for up (unit, opposite to gravity) or for both:
 * either output may be null. Up is zero where gravity is under 1e-4 m/s²: keep the last one. */
PLUMB_API plumb_status plumb_gravity_sample(const plumb_world *world, const plumb_vec3 *points,
                                            uint32_t count, plumb_vec3 *out_gravity,
                                            plumb_vec3 *out_up);

/* The same, for one point. */
PLUMB_API plumb_status plumb_gravity_at(const plumb_world *world, const plumb_vec3 *point,
                                        plumb_vec3 *out_gravity, plumb_vec3 *out_up);

#endif
