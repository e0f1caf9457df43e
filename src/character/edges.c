/* Judges contacts, and tells steps from walls.
 *
 * A round foot meets an edge with a normal that says nothing of the ground there. So a short ray
 * just past the edge finds the ground that it belongs to, and one just before it finds the drop. */
#include "character/stride.h"

/* Normals whose dot is above this are taken for the same. */
#define SAME_DIRECTION 0.9999f
/* Ground within 5 degrees of level, or of the last face, is not worth a ray to tell from an edge.
 */
#define NEARLY_SAME_DIRECTION 0.9962f
/* A contact whose normal rises less than this is at the character's side, not under it. */
#define SIDEWAYS 0.05f
#define CEILING_DOT (-0.01f)

static bool is_ground(const pl_stride *stride, plumb_body_id body, plumb_vec3 normal)
{
    const pl_character *character = stride->character;
    const pl_body *added = pl_body_find(stride->around->bodies, body);
    bool stairs = added && added->def.stairs;
    return v3_dot(normal, stride->up) >=
           (stairs ? character->least_stairs_dot : character->least_ground_dot);
}

static float height_above_feet(const pl_stride *stride, plumb_vec3 point)
{
    return v3_dot(v3_sub(point, stride->base), stride->up) + stride->shape.radius;
}

/* How far to either side of an edge the rays go: enough to clear a host's rounding of it. */
static float edge_clearance(const pl_stride *stride) { return 1.6f * stride->skin; }

static float highest_step(const pl_stride *stride)
{
    return stride->character->def.step_height + stride->skin / 8;
}

static bool cast_ray(const pl_stride *stride, plumb_vec3 origin, plumb_vec3 motion,
                     plumb_hit *out_hit)
{
    const plumb_host *host = &stride->context->host;
    const plumb_character_def *def = &stride->character->def;
    plumb_query_filter filter = {def->collision_mask, def->body};
    return host->cast_ray(host->context, &origin, &motion, &filter, out_hit);
}

/* Casts down through a point, between two heights above the feet. */
static bool cast_down(const pl_stride *stride, plumb_vec3 through, float from, float to,
                      plumb_hit *out_hit)
{
    float rise = from - height_above_feet(stride, through);
    return from > to && cast_ray(stride, v3_add_scaled(through, stride->up, rise),
                                 v3_scale(stride->up, to - from), out_hit);
}

static bool find_ground(const pl_stride *stride, plumb_vec3 through, float from, float to,
                        plumb_hit *out_hit)
{
    return cast_down(stride, through, from, to, out_hit) &&
           is_ground(stride, out_hit->body, out_hit->normal);
}

/* How far across a steep surface goes in rising by so much. */
static float run_for_rise(const pl_stride *stride, plumb_vec3 normal, float rise)
{
    float steepness = pl_max(v3_length(v3_flatten(normal, stride->up)), 0.1f);
    return rise * v3_dot(normal, stride->up) / steepness;
}

/* Finds ground just past a contact; or, if that is a bevel, just past where a step's would end. */
static bool find_tread(const pl_stride *stride, const pl_contact *contact, plumb_vec3 inward,
                       plumb_hit *out_tread)
{
    float clearance = edge_clearance(stride);
    float height = height_above_feet(stride, contact->point);
    float from = pl_max(height, highest_step(stride)) + 1.5f * clearance;
    plumb_vec3 past = v3_add_scaled(contact->point, inward, clearance);
    if (!cast_down(stride, past, from, height - clearance, out_tread)) {
        return false;
    }
    if (is_ground(stride, out_tread->body, out_tread->normal)) {
        return true;
    }
    float rise_left = highest_step(stride) - height;
    if (contact->kind == PL_CONTACT_FACE || !stride->was_supported || rise_left <= 0) {
        return false;
    }
    past = v3_add_scaled(past, inward, run_for_rise(stride, out_tread->normal, rise_left));
    return find_ground(stride, past, from, height, out_tread);
}

/* A ray that starts inside a wall of stacked blocks finds the top of a buried one. */
static bool is_open_above(const pl_stride *stride, plumb_vec3 tread)
{
    plumb_vec3 across = v3_flatten(v3_sub(tread, stride->base), stride->up);
    plumb_vec3 end = v3_add_scaled(tread, stride->up, edge_clearance(stride));
    plumb_hit hit;
    return !cast_ray(stride, v3_sub(end, across), across, &hit);
}

/* Looks for ground a step below an edge: just before it; at the foot of a bevel that it finds
 * there; or, in case of a gap, under the character. */
static bool find_lower_ground(const pl_stride *stride, pl_contact *edge, plumb_vec3 inward)
{
    float from = height_above_feet(stride, edge->point) + stride->skin / 2;
    float lowest = edge->top - highest_step(stride);
    plumb_vec3 before = v3_add_scaled(edge->point, inward, -edge_clearance(stride));
    plumb_hit hit;
    bool found = cast_down(stride, before, from, lowest, &hit);
    if (found && !is_ground(stride, hit.body, hit.normal)) {
        float drop_left = height_above_feet(stride, hit.position) - lowest;
        before = v3_add_scaled(before, inward, -run_for_rise(stride, hit.normal, drop_left));
        found = find_ground(stride, before, from, lowest, &hit);
    }
    if (!found && !find_ground(stride, stride->base, from, lowest, &hit)) {
        return false;
    }
    edge->bottom = height_above_feet(stride, hit.position);
    return true;
}

static void look_for_edge(const pl_stride *stride, pl_contact *contact)
{
    float level = v3_dot(contact->normal, stride->up);
    plumb_vec3 inward = v3_unit_or(v3_flatten(v3_neg(contact->normal), stride->up), v3_zero());
    /* A walk along a mesh's grid would aim every ray at a seam, where rays can slip through. */
    inward = v3_add_scaled(inward, v3_cross(stride->up, inward), 0.07f);
    plumb_hit tread;
    if (!find_tread(stride, contact, inward, &tread) ||
        v3_dot(tread.normal, contact->normal) > SAME_DIRECTION ||
        v3_dot(tread.normal, stride->up) <= level ||
        (level < SIDEWAYS && !is_open_above(stride, tread.position))) {
        return;
    }
    contact->top = contact->bottom = height_above_feet(stride, tread.position);
    if (find_lower_ground(stride, contact, inward)) {
        contact->kind = PL_CONTACT_STEP;
    } else {
        contact->kind = contact->kind == PL_CONTACT_FACE ? PL_CONTACT_BRINK : PL_CONTACT_LEDGE;
    }
    if (pl_is_edge(contact)) {
        contact->surface = tread.normal;
    }
}

void pl_judge_contact(const pl_stride *stride, pl_contact *contact, bool look_closer)
{
    pl_character *character = stride->character;
    float level = v3_dot(contact->normal, stride->up);
    if (is_ground(stride, contact->body, contact->normal)) {
        contact->kind = PL_CONTACT_FACE;
        if (look_closer && level < NEARLY_SAME_DIRECTION &&
            v3_dot(contact->normal, character->face_normal) < NEARLY_SAME_DIRECTION) {
            look_for_edge(stride, contact);
            character->face_normal = pl_is_edge(contact) ? v3_zero() : contact->normal;
        }
    } else if (level > CEILING_DOT) {
        contact->kind = PL_CONTACT_STEEP;
        if (look_closer && (level >= SIDEWAYS ||
                            height_above_feet(stride, contact->point) <= highest_step(stride))) {
            look_for_edge(stride, contact);
        }
    } else {
        contact->kind = PL_CONTACT_CEILING;
    }
}
