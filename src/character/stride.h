/* What one character works with during one step, and the stages of that step. */
#ifndef PL_CHARACTER_STRIDE_H
#define PL_CHARACTER_STRIDE_H

#include "character/character.h"

#define PL_MAX_CONTACTS 12
/* A gap this small is closed: the host's own contact holds there. */
#define PL_CLOSED_GAP 0.004f
/* For comparing a sum of steps with a setting in seconds. */
#define PL_TIME_ROUNDING 1e-5f

typedef enum pl_contact_kind {
    /* It can stand on these three. */
    PL_CONTACT_FACE,  /* ground */
    PL_CONTACT_STEP,  /* the edge of some ground, with more ground a step below */
    PL_CONTACT_BRINK, /* the edge of some ground above a drop, under its feet */

    PL_CONTACT_LEDGE, /* such an edge, against its side */
    PL_CONTACT_STEEP,
    PL_CONTACT_CEILING
} pl_contact_kind;

typedef struct pl_contact {
    pl_contact_kind kind;
    plumb_body_id body;
    plumb_vec3 point, normal;
    float gap;
    plumb_vec3 velocity; /* that would carry the character along with the body */
    bool dynamic;
    plumb_vec3 surface; /* the normal of the ground that an edge belongs to; else `normal` */
    float top, bottom;  /* of an edge: how far above the feet the ground is on either side */
} pl_contact;

typedef struct pl_stride {
    pl_character *character;
    pl_context *context;
    const pl_surroundings *around;
    float dt;
    plumb_body_id known_static; /* most characters stand on one body, which is read only once */

    plumb_shape shape;
    plumb_pose pose;
    plumb_vec3 up;
    plumb_vec3 base; /* the centre of its lower sphere */
    float skin;      /* a contact with a gap up to this touches */
    plumb_vec3 velocity;

    bool was_supported;
    bool clings; /* the conditions of a snap hold */
    bool jumped;
    const pl_contact *footing; /* the contact that bears most on its support; null with none */

    uint32_t contact_count;
    pl_contact contacts[PL_MAX_CONTACTS + 1]; /* the last place is for a snap's */
} pl_stride;

static inline bool pl_is_footing(const pl_contact *contact)
{
    return contact->kind <= PL_CONTACT_BRINK;
}

static inline bool pl_is_edge(const pl_contact *contact)
{
    return contact->kind == PL_CONTACT_STEP || contact->kind == PL_CONTACT_BRINK;
}

static inline bool pl_is_steep(const pl_contact *contact)
{
    return contact->kind == PL_CONTACT_LEDGE || contact->kind == PL_CONTACT_STEEP;
}

static inline bool pl_touches(const pl_stride *stride, const pl_contact *contact)
{
    return contact->gap <= stride->skin;
}

/* The speed of a velocity away from a contact's body, along a normal. */
static inline float pl_parting_speed(plumb_vec3 velocity, const pl_contact *contact,
                                     plumb_vec3 normal)
{
    return v3_dot(v3_sub(velocity, contact->velocity), normal);
}

/* stance.c */
void pl_come_out_of_mesh(pl_stride *stride);

/* contacts.c */
void pl_find_contacts(pl_stride *stride);
/* Sweeps a shape that is a little slimmer than the character, so that what it touches already is
 * not in the way. The contact has the whole character's gap, and is not yet judged. */
bool pl_sweep(const pl_stride *stride, plumb_shape shape, plumb_vec3 from, plumb_vec3 motion,
              uint32_t mask, pl_contact *out_contact);

/* edges.c */
/* Sets a contact's kind. With `look_closer` it casts rays, to tell an edge from a face. */
void pl_judge_contact(const pl_stride *stride, pl_contact *contact, bool look_closer);

/* support.c */
void pl_find_support(pl_stride *stride);
/* The steep contacts that it touches, as one support. Returns how many there are. */
uint32_t pl_sum_steep_contacts(const pl_stride *stride, pl_support *out_support,
                               const pl_contact **out_nearest);

/* steer.c and jump.c */
void pl_steer(pl_stride *stride);
void pl_jump(pl_stride *stride);

/* guide.c */
void pl_stop_at_solids(pl_stride *stride);
plumb_vec3 pl_guidance(const pl_stride *stride);

#endif
