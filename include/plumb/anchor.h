/* Ropes at work: what they are bent round, the hands that hold them, and characters on them.
 *
 * The spool and the thresholds of events are in plumb_rope_def, and the readings of a whole rope in
 * plumb_rope_info. Reads give the last finished step, also while the next one runs on the workers.
 * Other calls are for between steps, unless they say otherwise. */
#ifndef PLUMB_ANCHOR_H
#define PLUMB_ANCHOR_H

#include "plumb/rope.h"

/* Finds the bends of the ropes that were made or changed since the last step, so that their
 * readings are right at once. The next step would do it anyway: call it after loading a level.
 * If memory runs out it fails with some bends left out, which later steps find. */
PLUMB_API plumb_status plumb_world_find_bends(plumb_world *world);

enum {
    PLUMB_ANCHOR_FREE_END = 0,
    PLUMB_ANCHOR_TIE = 1, /* an end that is fixed, or tied to a body */
    PLUMB_ANCHOR_PIN = 2,
    PLUMB_ANCHOR_GRIP = 3,
    PLUMB_ANCHOR_BEND = 4
};

/* A corner of the taut path: the line that the rope would take if it were pulled tight. */
typedef struct plumb_anchor {
    uint32_t kind;      /* PLUMB_ANCHOR_... */
    plumb_body_id body; /* null for what is fixed, free or a tracked hand */
    float at;
    plumb_vec3 position; /* a bend is the rope's radius off its body */
    plumb_vec3 normal;   /* of a bend's surface */
    float angle;         /* of a bend, in radians */
    float tension;       /* what loads put on the rope from here to the next anchor, in newtons */
    uint32_t loaded;     /* 1 for a bend that the rope is pressed onto */
} plumb_anchor;

/* These two write up to `capacity` items, in order from the start; `*out_total` is how many there
 * are. The array may be null when capacity is 0. */
PLUMB_API plumb_status plumb_rope_read_anchors(const plumb_world *world, plumb_rope_id rope,
                                               plumb_anchor *out_anchors, uint32_t capacity,
                                               uint32_t *out_total);

/* How a rope is wound on one body. */
typedef struct plumb_winding {
    plumb_body_id body;
    uint32_t bends;
    float turns; /* the bends' angles summed, in full turns */
} plumb_winding;

PLUMB_API plumb_status plumb_rope_read_windings(const plumb_world *world, plumb_rope_id rope,
                                                plumb_winding *out_windings, uint32_t capacity,
                                                uint32_t *out_total);

typedef struct plumb_grip_id {
    uint32_t bits;
} plumb_grip_id;

/* A grip takes the rope's nearest point, and draws it into the hand. A hand that is not a dynamic
 * body takes the nearest that can reach it without a pull. */
typedef struct plumb_grip_def {
    uint32_t size;
    /* The hand. Null makes a tracked hand, which follows plumb_grip_set_target as far as the rope
     * and the solids that it touches let it. */
    plumb_body_id body;
    plumb_vec3 point; /* where it holds: in the body's frame, or for a tracked hand in the world */
    float reach;      /* how far from there the rope may be, at least 0; infinity */
    float slip_force; /* above this, in newtons, the rope slides through it; infinity */
    float slip_speed; /* at up to this speed, 0 to 1,000; 1 */
    float max_force;  /* that a tracked hand pulls with, 0.001 to 1e9; 400 */
} plumb_grip_def;

PLUMB_API plumb_status plumb_grip_def_init(plumb_grip_def *def, uint32_t size);
/* A grab that misses succeeds, and leaves `*out_grip` null. */
PLUMB_API plumb_status plumb_grip_create(plumb_world *world, plumb_rope_id rope,
                                         const plumb_grip_def *def, plumb_grip_id *out_grip);
/* A grip also goes when it slips off an end, or when its rope or its body does. */
PLUMB_API plumb_status plumb_grip_destroy(plumb_world *world, plumb_grip_id grip);
/* Lets go of every grip that a body has on a rope, if it has any. */
PLUMB_API plumb_status plumb_rope_release(plumb_world *world, plumb_rope_id rope,
                                          plumb_body_id body);

/* To tighten or loosen a grip, get its def, edit it and set it. Setting reads only the forces and
 * the speed. */
PLUMB_API plumb_status plumb_grip_get_def(const plumb_world *world, plumb_grip_id grip,
                                          plumb_grip_def *out_def);
PLUMB_API plumb_status plumb_grip_set_def(plumb_world *world, plumb_grip_id grip,
                                          const plumb_grip_def *def);

/* Where in the world a tracked hand should be after the next step. The target then rides on the
 * rope's frame until it is set again. */
PLUMB_API plumb_status plumb_grip_set_target(plumb_world *world, plumb_grip_id grip,
                                             const plumb_vec3 *target);
/* Fits the rope's points to a hand that is drawn at a later pose than the simulated one, until the
 * next step finishes. It changes nothing that is simulated, and may be called at any point of a
 * step, but not beside a read. */
PLUMB_API plumb_status plumb_grip_draw_at(plumb_world *world, plumb_grip_id grip,
                                          const plumb_vec3 *position);

typedef struct plumb_grip_info {
    uint32_t size;
    plumb_rope_id rope;
    float at;
    plumb_vec3 position; /* where the rope lets the hand be: draw it here */
    plumb_vec3 force;    /* of the rope on the hand, in newtons */
    float slip_speed;    /* of the hand along the rope; positive toward the end */
} plumb_grip_info;

PLUMB_API plumb_status plumb_grip_read_info(const plumb_world *world, plumb_grip_id grip,
                                            plumb_grip_info *out_info);

/* Makes a character take hold of a rope, and let go of any other. It then swings by the stick, and
 * a jump lets go. The def's point is in the character's body, and its body is ignored; a null def
 * holds at the centre, from any distance. After a miss `*out_grip` is null and nothing has changed.
 */
PLUMB_API plumb_status plumb_character_grab(plumb_world *world, plumb_character_id character,
                                            plumb_rope_id rope, const plumb_grip_def *def,
                                            plumb_grip_id *out_grip);
/* It keeps its momentum. Does nothing to a character that holds no rope. */
PLUMB_API plumb_status plumb_character_release(plumb_world *world, plumb_character_id character);
/* From -1, down its rope, to 1, up it, as a share of `climb_speed`. It holds until it is set again,
 * and may be called at any point of a step. A climber stops at the rope's ends and at other holds.
 */
PLUMB_API plumb_status plumb_character_climb(plumb_world *world, plumb_character_id character,
                                             float climb);
/* Null while it holds no rope. */
PLUMB_API plumb_status plumb_character_read_grip(const plumb_world *world,
                                                 plumb_character_id character,
                                                 plumb_grip_id *out_grip);

#endif
