/* Finds what a character touches, and what it could reach in this step. */
#include "character/stride.h"

/* A fine mesh gives many hits for each contact that is kept. */
#define MAX_HITS 48
/* Seconds. Something that moves up to a character is noticed at most this late. */
#define LONGEST_REUSE 0.04f

/* The chord that a point riding on the body will travel: its tangent would lead off a turntable. */
static plumb_vec3 carrying_velocity(const plumb_body_state *body, plumb_vec3 point, float dt)
{
    if (v3_is_zero(body->spin)) {
        return body->velocity;
    }
    plumb_quat turn = quat_of_turn(v3_scale(body->spin, dt));
    plumb_vec3 arm = v3_sub(point, body->center);
    plumb_vec3 twice_across = v3_scale(v3_cross(quat_axis_part(turn), arm), 2);
    plumb_vec3 chord =
        v3_add_scaled(v3_cross(quat_axis_part(turn), twice_across), twice_across, turn.w);
    return v3_add_scaled(body->velocity, chord, 1 / dt);
}

static pl_contact contact_of(const pl_stride *stride, const plumb_hit *hit, float gap)
{
    pl_contact contact = {
        .body = hit->body,
        .point = hit->position,
        .normal = hit->normal,
        .gap = gap,
        .surface = hit->normal,
    };
    if (hit->body.bits != stride->known_static.bits) {
        plumb_body_state body = pl_body_state(stride->context, hit->body);
        contact.velocity = carrying_velocity(&body, stride->base, stride->dt);
        contact.dynamic = body.motion == PLUMB_MOTION_DYNAMIC;
    }
    return contact;
}

/* Whether a hit lies in or behind the plane of a nearer contact, as the inner edges of a mesh and
 * the seams between tiles do. The character cannot touch such a point. */
static bool is_hidden(const pl_stride *stride, const plumb_hit *hit)
{
    float rounding = stride->skin / 16 + 3e-7f * v3_largest(v3_abs(hit->position));
    for (uint32_t i = 0; i < stride->contact_count; i++) {
        const pl_contact *nearer = &stride->contacts[i];
        if (v3_dot(v3_sub(hit->position, nearer->point), nearer->normal) <= rounding &&
            v3_dot(hit->normal, nearer->normal) > 0) {
            return true;
        }
    }
    return false;
}

static void query_contacts(pl_stride *stride, float reach)
{
    const plumb_character_def *def = &stride->character->def;
    const plumb_host *host = &stride->context->host;
    plumb_query_filter filter = {def->collision_mask, def->body};
    plumb_hit hits[MAX_HITS];
    uint32_t count = host->overlap(host->context, &stride->shape, &stride->pose,
                                   stride->skin + reach, &filter, hits, MAX_HITS);
    if (count > 0 && hits[0].body.bits != stride->known_static.bits &&
        pl_body_state(stride->context, hits[0].body).motion == PLUMB_MOTION_STATIC) {
        stride->known_static = hits[0].body;
    }
    stride->contact_count = 0;
    for (uint32_t i = 0; i < count && stride->contact_count < PL_MAX_CONTACTS; i++) {
        if (is_hidden(stride, &hits[i])) {
            continue;
        }
        pl_contact *contact = &stride->contacts[stride->contact_count++];
        *contact = contact_of(stride, &hits[i], hits[i].distance);
        float closing = -pl_parting_speed(stride->velocity, contact, contact->normal) * stride->dt;
        bool in_reach = stride->was_supported && contact->gap <= stride->skin + closing;
        pl_judge_contact(stride, contact, in_reach || pl_touches(stride, contact));
    }
}

/* On open ground, one query can serve a few steps. Within √(2·radius·skin) of where a round foot
 * stood on a face it still touches, even if the face ends in a cliff. */
static uint32_t steps_to_spare(const pl_stride *stride, float travel)
{
    float safe_distance = sqrtf(2 * stride->shape.radius * stride->skin);
    float steps = pl_min(safe_distance / pl_max(travel, 1e-6f), LONGEST_REUSE / stride->dt);
    return stride->was_supported ? (uint32_t)steps : 0;
}

static bool is_on_open_ground(const pl_stride *stride)
{
    const pl_contact *only = &stride->contacts[0];
    return stride->contact_count == 1 && only->kind == PL_CONTACT_FACE &&
           only->body.bits == stride->known_static.bits && fabsf(only->gap) < PL_CLOSED_GAP / 2;
}

/* Any other contact, or a turn in the ground, would have shown in what the host did to it. */
static bool is_still_on_open_ground(const pl_stride *stride, float travel)
{
    const pl_character *character = stride->character;
    plumb_vec3 undisturbed = v3_flatten(character->intended, character->support.normal);
    return character->open_steps > 0 && travel <= character->open_distance &&
           stride->was_supported && !character->jump_pressed &&
           v3_dot(stride->up, character->before.up) > 0.99999f &&
           v3_distance(stride->velocity, undisturbed) <
               0.25f * v3_length(character->gravity) * stride->dt;
}

void pl_find_contacts(pl_stride *stride)
{
    pl_character *character = stride->character;
    const pl_support *last = &character->support;
    plumb_vec3 ground_velocity = stride->was_supported ? last->velocity : v3_zero();
    float travel = v3_distance(stride->velocity, ground_velocity) * stride->dt;
    if (is_still_on_open_ground(stride, travel)) {
        stride->contact_count = 1;
        stride->contacts[0] = (pl_contact){
            .kind = PL_CONTACT_FACE,
            .body = last->body,
            .point = v3_add_scaled(stride->base, last->normal, -stride->shape.radius),
            .normal = last->normal,
            .surface = last->normal,
        };
        character->open_steps--;
    } else {
        uint32_t spare = steps_to_spare(stride, travel);
        float reach = pl_min(travel * (float)(1 + spare), stride->shape.radius);
        query_contacts(stride, reach);
        character->open_steps = is_on_open_ground(stride) ? spare : 0;
        character->open_distance = reach + stride->skin / 2;
    }
    character->open_distance -= travel;
}

bool pl_sweep(const pl_stride *stride, plumb_shape shape, plumb_vec3 from, plumb_vec3 motion,
              uint32_t mask, pl_contact *out_contact)
{
    const plumb_host *host = &stride->context->host;
    plumb_query_filter filter = {mask, stride->character->def.body};
    plumb_pose pose = pose_of(from, stride->pose.rotation);
    float slimming = pl_min(1.5f * PL_CLOSED_GAP, stride->skin);
    shape.radius -= slimming;
    plumb_hit hit;
    if (!host->cast_shape(host->context, &shape, &pose, &motion, &filter, &hit)) {
        return false;
    }
    float directness = -v3_dot(v3_unit_or(motion, v3_zero()), hit.normal);
    *out_contact = contact_of(stride, &hit, hit.distance * directness - slimming);
    return true;
}
