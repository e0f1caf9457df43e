/* Gravity at a point is summed over the priorities, from the highest down:
 *
 *     g = Σ through · Σ fade·strength·pull      through ← through · (1 − the greatest fade)
 *
 * where `through` starts at 1, and a field's fade runs from 1, at full strength, to 0. */
#include "gravity/sample.h"

#include "geometry/nearest.h"

/* What a field's shape says about a point, in the field's frame. */
typedef struct attraction {
    wide3 pull; /* unit, or zero */
    wide distance;
} attraction;

static attraction against_offset(wide3 offset)
{
    pl_nearest nearest = pl_nearest_by_offset(offset, w3_zero());
    return (attraction){w3_neg(nearest.normal), nearest.distance};
}

static attraction toward_line(const plumb_field_def *def, wide3 point)
{
    wide3 best = w3_zero();
    wide best_squared = w_all(INFINITY);
    for (uint32_t i = 0; i + 1 < def->point_count; i++) {
        plumb_vec3 edge = v3_sub(def->points[i + 1], def->points[i]);
        wide3 offset = pl_offset_from_segment(point, def->points[i], edge);
        wide squared = w3_dot(offset, offset);
        best = w3_select(w_less(squared, best_squared), offset, best);
        best_squared = w_min(squared, best_squared);
    }
    return against_offset(best);
}

/* On a ring's axis all of it is equally near, and the pull is the mean of all those ways. */
static attraction toward_circle(const plumb_field_def *def, wide3 point)
{
    pl_nearest axis = pl_nearest_by_offset(w3(point.x, w_zero(), point.z), w3_zero());
    wide beyond = w_sub(axis.distance, w_all(def->radius));
    if (def->type == PLUMB_FIELD_DISC) {
        beyond = w_max(beyond, w_zero());
    }
    wide3 offset = w3(w_mul(axis.normal.x, beyond), point.y, w_mul(axis.normal.z, beyond));
    wide distance = w_sqrt(w_add(w_square(beyond), w_square(point.y)));
    return (attraction){w3_scale(offset, w_div(w_all(-1), w_max(distance, w_all(PL_NO_DISTANCE)))),
                        distance};
}

static attraction ask_callback(const plumb_field_def *def, wide3 point, wide_mask wanted)
{
    attraction answers = {w3_zero(), w_zero()};
    for (uint32_t lane = 0; lane < PL_LANES; lane++) {
        if (w_bits(wanted) >> lane & 1) {
            plumb_vec3 place = w3_get(&point, lane);
            plumb_vec3 pull = v3_zero();
            float distance = def->callback(def->callback_context, &place, &pull);
            if (pl_is_sane(pull) && isfinite(distance)) {
                w3_set(&answers.pull, lane, pull);
                w_set(&answers.distance, lane, pl_max(distance, 0));
            }
        }
    }
    return answers;
}

static attraction attract(const plumb_field_def *def, wide3 point, wide_mask wanted)
{
    switch (def->type) {
    case PLUMB_FIELD_PLANE:
        return (attraction){w3_all(v3(0, -1, 0)), w_max(point.y, w_zero())};
    case PLUMB_FIELD_SPHERE:
        return against_offset(point);
    case PLUMB_FIELD_BOX: {
        pl_nearest nearest = pl_nearest_on_box(point, v3_scale(def->box_size, 0.5f));
        return (attraction){w3_neg(nearest.normal), nearest.distance};
    }
    case PLUMB_FIELD_LINE:
        return toward_line(def, point);
    case PLUMB_FIELD_RING:
    case PLUMB_FIELD_DISC:
        return toward_circle(def, point);
    case PLUMB_FIELD_CALLBACK:
        return ask_callback(def, point, wanted);
    default:
        return (attraction){w3_all(def->direction), w_zero()};
    }
}

/* 1 up to `full`, inclusive, and 0 from `width` past it. */
static wide ramp_down(wide distance, float full, float width)
{
    wide past = w_sub(distance, w_all(full));
    return width > 0 ? w_saturate(w_sub(w_all(1), w_div(past, w_all(width))))
                     : w_keep(w_at_most(past, w_zero()), w_all(1));
}

/* A box's distance is negative inside it, so its depths are one more ramp on the same line. */
static wide fade_at(const plumb_field_def *def, wide distance)
{
    wide fade = w_all(1);
    if (def->outer < INFINITY) {
        fade = ramp_down(distance, def->outer, def->outer_falloff - def->outer);
    }
    bool is_soft = def->inner_falloff >= 0;
    if (def->inner > 0 || is_soft) {
        float full = def->type == PLUMB_FIELD_BOX ? def->inner : -def->inner;
        float width = is_soft ? fabsf(def->inner_falloff - def->inner) : 0;
        fade = w_min(fade, ramp_down(w_neg(distance), full, width));
    }
    return fade;
}

/* Adds the field's gravity to the sum, and returns its fade. */
static wide add_field(const pl_field *field, wide3 offset, wide_mask wanted, wide3 *sum)
{
    const plumb_field_def *def = &field->def;
    bool has_volume = def->volume.type != PLUMB_SHAPE_NONE;
    bool has_axes = def->type != PLUMB_FIELD_SPHERE || has_volume;
    wide3 point = has_axes ? w3_unrotate(&field->axes, offset) : offset;

    wide_mask present = w_every_lane();
    if (has_volume) {
        present = w_at_most(pl_nearest_on_shape(point, &def->volume).distance, w_zero());
    }
    attraction found = attract(def, point, w_and(wanted, present));
    wide fade = w_keep(present, fade_at(def, found.distance));
    wide strength = w_scale(fade, def->strength);
    if (def->inverse_square > 0) {
        wide full = w_all(def->inverse_square);
        strength = w_mul(strength, w_square(w_div(full, w_max(found.distance, full))));
    }
    *sum =
        w3_add_scaled(*sum, has_axes ? w3_rotate(&field->axes, found.pull) : found.pull, strength);
    return fade;
}

wide3 PL_WIDE(pl_gravity_of_lanes)(const pl_gravity *gravity, const wide3 *origin,
                                   const wide3 *offset, wide_mask wanted)
{
    const pl_field *const *fields = gravity->ranked.items;
    wide3 total = w3_zero();
    wide through = w_all(1);
    for (uint32_t i = 0; i < gravity->ranked.count;) {
        int32_t priority = fields[i]->def.priority;
        wide3 sum = w3_zero();
        wide cover = w_zero();
        for (; i < gravity->ranked.count && fields[i]->def.priority == priority; i++) {
            wide3 from_field = w3_add(w3_sub(*origin, w3_all(fields[i]->pose.position)), *offset);
            cover = w_max(cover, add_field(fields[i], from_field, wanted, &sum));
        }
        total = w3_add_scaled(total, sum, through);
        through = w_sub_mul(through, through, cover);
    }
    return total;
}

void PL_WIDE(pl_gravity_sample)(const pl_gravity *gravity, const plumb_vec3 *points, uint32_t count,
                                plumb_vec3 *out_gravity)
{
    const wide3 no_offset = w3_zero();
    for (uint32_t first = 0; first < count; first += PL_LANES) {
        uint32_t lanes = pl_min_u32(PL_LANES, count - first);
        wide3 places = w3_zero();
        wide in_use = w_zero();
        for (uint32_t lane = 0; lane < lanes; lane++) {
            w3_set(&places, lane, points[first + lane]);
            w_set(&in_use, lane, 1);
        }
        wide3 found =
            PL_WIDE(pl_gravity_of_lanes)(gravity, &places, &no_offset, w_positive(in_use));
        for (uint32_t lane = 0; lane < lanes; lane++) {
            out_gravity[first + lane] = w3_get(&found, lane);
        }
    }
}
