/* Finds what holds a character up: ground that it touches, ground just below, or a crevice. */
#include "character/stride.h"

/* After a launch, for this many seconds, there is no snap. */
#define SNAP_DELAY 0.1f
/* In the air, it does not land on what it is leaving faster than this. */
#define LEAVING_SPEED 0.1f

static bool is_leaving(const pl_stride *stride, const pl_contact *contact)
{
    return !stride->was_supported && pl_parting_speed(stride->velocity, contact, contact->surface) >
                                         (stride->character->rising ? 0 : LEAVING_SPEED);
}

static pl_support support_of(uint32_t kind, const pl_contact *contact, plumb_vec3 normal_sum)
{
    return (pl_support){kind, contact->body, v3_unit_or(normal_sum, contact->surface),
                        contact->velocity};
}

static bool find_ground(pl_stride *stride, pl_support *out_support)
{
    plumb_vec3 sum = v3_zero();
    for (uint32_t i = 0; i < stride->contact_count; i++) {
        const pl_contact *contact = &stride->contacts[i];
        if (pl_is_footing(contact) && pl_touches(stride, contact) && !is_leaving(stride, contact)) {
            sum = v3_add(sum, contact->surface);
            if (!stride->footing || (pl_is_edge(stride->footing) && !pl_is_edge(contact))) {
                stride->footing = contact;
            }
        }
    }
    if (stride->footing) {
        *out_support = support_of(PLUMB_SUPPORT_GROUND, stride->footing, sum);
    }
    return stride->footing != NULL;
}

static bool find_snap(pl_stride *stride, pl_support *out_support)
{
    const plumb_character_def *def = &stride->character->def;
    plumb_shape foot = {.type = PLUMB_SHAPE_SPHERE, .radius = def->radius};
    plumb_vec3 motion = v3_scale(stride->up, def->radius - def->probe_distance);
    pl_contact *below = &stride->contacts[stride->contact_count];
    if (!stride->clings || !pl_sweep(stride, foot, stride->base, motion,
                                     def->probe_mask & def->collision_mask, below)) {
        return false;
    }
    pl_judge_contact(stride, below, true);
    if (!pl_is_footing(below)) {
        return false;
    }
    stride->contact_count++;
    stride->footing = below;
    *out_support = support_of(PLUMB_SUPPORT_SNAP, below, below->surface);
    return true;
}

uint32_t pl_sum_steep_contacts(const pl_stride *stride, pl_support *out_support,
                               const pl_contact **out_nearest)
{
    plumb_vec3 sum = v3_zero();
    uint32_t count = 0;
    for (uint32_t i = stride->contact_count; i-- > 0;) {
        const pl_contact *contact = &stride->contacts[i];
        if (pl_is_steep(contact) && pl_touches(stride, contact) &&
            !(stride->character->rising &&
              pl_parting_speed(stride->velocity, contact, contact->normal) > LEAVING_SPEED)) {
            sum = v3_add(sum, contact->normal);
            *out_nearest = contact;
            count++;
        }
    }
    if (count > 0) {
        /* Facing walls cancel, and what is left of them is only rounding. */
        sum = v3_length(sum) > 0.02f ? sum : v3_zero();
        *out_support = support_of(PLUMB_SUPPORT_CREVICE, *out_nearest, sum);
    }
    return count;
}

static bool find_crevice(pl_stride *stride, pl_support *out_support)
{
    const pl_contact *nearest = NULL;
    pl_support sum;
    if (pl_sum_steep_contacts(stride, &sum, &nearest) < 2 ||
        v3_dot(sum.normal, stride->up) < stride->character->least_ground_dot ||
        (!stride->was_supported &&
         pl_parting_speed(stride->velocity, nearest, sum.normal) > LEAVING_SPEED)) {
        return false;
    }
    stride->footing = nearest;
    *out_support = sum;
    return true;
}

static bool may_cling(const pl_stride *stride)
{
    const pl_character *character = stride->character;
    return stride->was_supported && character->rope_hold != PL_HAULED_BY_ROPE &&
           character->since_launch > SNAP_DELAY &&
           character->def.probe_distance > character->def.radius &&
           v3_distance(stride->velocity, character->support.velocity) <=
               character->def.max_snap_speed;
}

static bool is_probed(const pl_stride *stride, plumb_body_id body)
{
    const plumb_character_def *def = &stride->character->def;
    return (def->collision_mask & ~def->probe_mask) == 0 ||
           (def->probe_mask >> pl_body_traits(stride->context, body).layer & 1);
}

/* In a dip it rises from one face only because it is following the other. */
static bool follows_a_face(const pl_stride *stride, float rising_speed)
{
    for (uint32_t i = 0; i < stride->contact_count; i++) {
        const pl_contact *contact = &stride->contacts[i];
        if (contact->kind == PL_CONTACT_FACE && pl_touches(stride, contact) &&
            pl_parting_speed(stride->velocity, contact, contact->normal) < rising_speed / 4) {
            return true;
        }
    }
    return false;
}

/* Turns velocity that points away from the support into its plane, at the same speed. */
static void turn_into_plane(pl_stride *stride, const pl_support *support)
{
    plumb_vec3 relative = v3_sub(stride->velocity, support->velocity);
    float rising_speed = v3_dot(relative, support->normal);
    if (rising_speed <= 0 || follows_a_face(stride, rising_speed)) {
        return;
    }
    /* What points nearly straight away, as when a lift stops, has no heading to keep. */
    plumb_vec3 along = v3_flatten(relative, support->normal);
    float speed = v3_length(relative);
    if (v3_length(along) > 0.25f * speed) {
        along = v3_scale(along, speed / v3_length(along));
    }
    stride->velocity = v3_add(support->velocity, along);
}

static void cling(pl_stride *stride, const pl_support *support)
{
    /* A rider shares every change in the motion of ground that nothing can push. */
    const pl_support *last = &stride->character->support;
    if (support->body.bits == last->body.bits && !stride->footing->dynamic) {
        stride->velocity = v3_add(stride->velocity, v3_sub(support->velocity, last->velocity));
    }
    turn_into_plane(stride, support);
}

static void land(const pl_stride *stride, const pl_support *support)
{
    /* The host may have stopped it already, so the last step's velocity counts too. */
    const pl_character *character = stride->character;
    float parting = pl_min(pl_parting_speed(stride->velocity, stride->footing, support->normal),
                           pl_parting_speed(character->intended, stride->footing, support->normal));
    plumb_event event = {
        .type = PLUMB_EVENT_LANDED,
        .character = {character->id},
        .body = support->body,
        .position = stride->footing->point,
        .normal = support->normal,
        .value = pl_max(-parting, 0),
    };
    pl_raise(stride->context, &event);
}

void pl_find_support(pl_stride *stride)
{
    pl_character *character = stride->character;
    character->on_steep = 0;
    for (uint32_t i = 0; i < stride->contact_count; i++) {
        const pl_contact *contact = &stride->contacts[i];
        character->on_steep |= pl_is_steep(contact) && pl_touches(stride, contact);
    }

    pl_support support;
    stride->clings = may_cling(stride);
    if (!find_ground(stride, &support) && !find_snap(stride, &support) &&
        !find_crevice(stride, &support)) {
        stride->clings = false;
        character->support.kind = PLUMB_SUPPORT_NONE;
        character->air_time += stride->dt;
        return;
    }
    stride->clings =
        stride->clings && support.kind != PLUMB_SUPPORT_CREVICE && is_probed(stride, support.body);
    if (stride->clings) {
        cling(stride, &support);
    } else if (!stride->was_supported && !character->placed) {
        land(stride, &support);
    }
    character->support = support;
    character->air_time = 0;
    character->launched = character->rising = character->may_cut = 0;
    character->air_jumps_used = 0;
}
