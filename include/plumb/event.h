/* What happened in a step. Events are polled, and their order never depends on threads. */
#ifndef PLUMB_EVENT_H
#define PLUMB_EVENT_H

#include "plumb/anchor.h"

/* Later versions add types: skip those that you do not know. */
enum {
    PLUMB_EVENT_JUMPED = 1,     /* character, position; value is the launch speed */
    PLUMB_EVENT_LANDED = 2,     /* character, body, position, normal; value is the impact speed */
    PLUMB_EVENT_ROPE_SLEPT = 3, /* rope */
    PLUMB_EVENT_ROPE_WOKE = 4,  /* rope */
    /* A rope that reports contacts began to touch a body: rope, body, position, normal, at; value
     * is the force, in newtons. */
    PLUMB_EVENT_CONTACT = 5,
    /* rope (the piece with the start), other_rope, position, at; value is the tension. */
    PLUMB_EVENT_BROKE = 6,

    /* Within a step, a rope raises these in this order, and then PLUMB_EVENT_BROKE. The first three
     * have rope, grip, body, character, position and at. */
    PLUMB_EVENT_GRABBED = 7,
    PLUMB_EVENT_RELEASED = 8,
    PLUMB_EVENT_SLIPPED = 9,     /* in each step that a hand slides; value is the distance */
    PLUMB_EVENT_SPOOLED = 10,    /* rope, position; value is the distance, negative when wound in */
    PLUMB_EVENT_BEND_ADDED = 11, /* rope, body, position, normal, at */
    PLUMB_EVENT_BEND_REMOVED = 12,    /* rope, body, position */
    PLUMB_EVENT_TAUT = 13,            /* rope; value is the slack */
    PLUMB_EVENT_SLACKENED = 14,       /* the same */
    PLUMB_EVENT_TIED = 15,            /* rope, body, position; value is the turns on that body */
    PLUMB_EVENT_UNTIED = 16,          /* the same */
    PLUMB_EVENT_SPOOLED_AND_TIED = 17 /* the same; value is the share paid out */
};

/* Fields that a type does not list are zero. */
typedef struct plumb_event {
    uint32_t type; /* PLUMB_EVENT_... */
    plumb_rope_id rope;
    plumb_rope_id other_rope;
    plumb_character_id character;
    plumb_body_id body;
    plumb_vec3 position;
    plumb_vec3 normal;
    float at; /* metres along the rope, from its start */
    float value;
    plumb_grip_id grip;
    uint32_t reserved[2];
} plumb_event;

/* The type's name in lower case, such as "broke"; "unknown" for no type. The string is static. */
PLUMB_API const char *plumb_event_name(uint32_t type);

/* Writes up to `capacity` events of the last finished step, those of the calls before it included.
 * `*out_total` is how many there are. `out_events` may be null when capacity is 0. */
PLUMB_API plumb_status plumb_world_read_events(const plumb_world *world, plumb_event *out_events,
                                               uint32_t capacity, uint32_t *out_total);

#endif
