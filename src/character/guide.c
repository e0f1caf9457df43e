/* Keeps a character on the ground and out of solids.
 *
 * Guidance is velocity that is added for one step and then taken away again. It lifts the character
 * over a step, lowers it onto ground that falls away, and ends a fast move at a surface rather than
 * inside it, all without costing it any speed, and without a teleport that the host's solver and
 * the ropes would know nothing of. */
#include "character/stride.h"

/* It rises and sinks at up to this multiple of its speed, plus so many radii a second. */
#define LIFT_SLOPE 2.0f
#define LIFT_RADII_PER_SECOND 2.0f
/* The fastest that it comes out of a solid. */
#define PUSH_RADII_PER_SECOND 6.0f

/* How much faster than the gap allows a velocity closes on a contact. */
static float excess_speed(const pl_stride *stride, plumb_vec3 velocity, const pl_contact *contact)
{
    return -pl_parting_speed(velocity, contact, contact->normal) -
           pl_max(contact->gap, 0) / stride->dt;
}

/* Takes away that excess. With `level`, and on the ground, it does so as far as it can by holding
 * the character back, rather than by lifting it or by wedging it into the ground. */
static plumb_vec3 hold_off(const pl_stride *stride, plumb_vec3 velocity, const pl_contact *contact,
                           bool level)
{
    float excess = excess_speed(stride, velocity, contact);
    if (excess <= 0) {
        return velocity;
    }
    plumb_vec3 back = v3_flatten(contact->normal, stride->character->support.normal);
    float directness = v3_length(back);
    if (level && stride->footing && directness > 0.01f) {
        back = v3_scale(back, 1 / directness);
        float held = pl_clamp(-pl_parting_speed(velocity, contact, back), 0, excess / directness);
        velocity = v3_add_scaled(velocity, back, held);
        excess -= held * directness;
    }
    return v3_add_scaled(velocity, contact->normal, excess);
}

/* In a corner, holding off from one contact drives it at another. */
static uint32_t passes_for(const pl_stride *stride) { return stride->contact_count > 1 ? 4 : 1; }

/* The host would do this too, but only for contacts that it has found, and it would let a round
 * foot ride up a ledge. Dynamic bodies are left to the host, so that they are pushed. */
void pl_stop_at_solids(pl_stride *stride)
{
    if (stride->footing && pl_is_edge(stride->footing)) {
        plumb_vec3 normal = stride->character->support.normal;
        float parting = pl_parting_speed(stride->velocity, stride->footing, normal);
        stride->velocity = v3_add_scaled(stride->velocity, normal, -pl_min(parting, 0));
    }
    for (uint32_t pass = passes_for(stride); pass > 0; pass--) {
        for (uint32_t i = 0; i < stride->contact_count; i++) {
            const pl_contact *contact = &stride->contacts[i];
            bool level = contact->kind == PL_CONTACT_LEDGE || contact->kind == PL_CONTACT_CEILING;
            if (pl_touches(stride, contact) && !contact->dynamic && !pl_is_edge(contact)) {
                stride->velocity = hold_off(stride, stride->velocity, contact, level);
            }
        }
    }
}

/* The speed along up with which it would end the step just touching a footing. */
static float lift_for(const pl_stride *stride, const pl_contact *footing)
{
    float level = pl_max(v3_dot(footing->normal, stride->up), 0.01f);
    float lift = excess_speed(stride, stride->velocity, footing) / level;
    if (!pl_is_edge(footing)) {
        return footing->gap > PL_CLOSED_GAP / 4 ? pl_min(lift, 0) : 0;
    }
    /* The host takes an edge for a plane, and to clear that takes a little more than its top. */
    float highest = pl_max(footing->top + 2 * stride->skin, 0);
    return pl_clamp(lift, pl_min(footing->bottom, 0) / stride->dt, highest / stride->dt);
}

static float lift(const pl_stride *stride)
{
    float wanted = stride->clings ? -INFINITY : 0;
    for (uint32_t i = 0; i < stride->contact_count; i++) {
        if (pl_is_footing(&stride->contacts[i])) {
            wanted = pl_max(wanted, lift_for(stride, &stride->contacts[i]));
        }
    }
    float speed = v3_distance(stride->velocity, stride->footing->velocity);
    float most = LIFT_SLOPE * speed + LIFT_RADII_PER_SECOND * stride->shape.radius;
    return pl_clamp(wanted, -most, most);
}

/* A long move is swept as well, so that it cannot pass through anything. */
static plumb_vec3 stop_long_move(const pl_stride *stride, plumb_vec3 velocity)
{
    plumb_vec3 carried = stride->footing ? stride->footing->velocity : v3_zero();
    for (int turn = 0; turn < 4; turn++) {
        plumb_vec3 motion = v3_scale(v3_sub(velocity, carried), stride->dt);
        pl_contact ahead;
        if (v3_length(motion) <= stride->shape.radius / 2 ||
            !pl_sweep(stride, stride->shape, stride->pose.position, motion,
                      stride->character->def.collision_mask, &ahead) ||
            (ahead.dynamic && ahead.gap <= PL_CLOSED_GAP) ||
            excess_speed(stride, velocity, &ahead) <= 0) {
            break;
        }
        velocity = hold_off(stride, velocity, &ahead, false);
    }
    return velocity;
}

/* The host pushes it out too, but perhaps not all the way, and not from the back of a mesh. */
static plumb_vec3 push_out(const pl_stride *stride, plumb_vec3 velocity, const pl_contact *contact)
{
    float depth = -contact->gap - PL_CLOSED_GAP;
    float wanted = pl_min(depth / (2 * stride->dt), PUSH_RADII_PER_SECOND * stride->shape.radius);
    float lacking = wanted - pl_parting_speed(velocity, contact, contact->normal);
    return v3_add_scaled(velocity, contact->normal, pl_max(lacking, 0));
}

plumb_vec3 pl_guidance(const pl_stride *stride)
{
    plumb_vec3 velocity = stride->velocity;
    if (stride->footing) {
        velocity = v3_add_scaled(velocity, stride->up, lift(stride));
    }
    for (uint32_t pass = passes_for(stride); pass > 0; pass--) {
        for (uint32_t i = 0; i < stride->contact_count; i++) {
            const pl_contact *contact = &stride->contacts[i];
            if (!contact->dynamic || contact->gap > PL_CLOSED_GAP || pl_is_edge(contact)) {
                velocity = hold_off(stride, velocity, contact, contact->kind != PL_CONTACT_FACE);
            }
            if (!contact->dynamic && contact->gap < -PL_CLOSED_GAP) {
                velocity = push_out(stride, velocity, contact);
            }
        }
    }
    return v3_sub(stop_long_move(stride, velocity), stride->velocity);
}
