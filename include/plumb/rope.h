/* Ropes: rows of point masses joined by links that keep their length.
 *
 * Reads give the last finished step, also while the next one runs on the workers. Distances along a
 * rope (`at`) are metres of rest length from its start. */
#ifndef PLUMB_ROPE_H
#define PLUMB_ROPE_H

#include "plumb/base.h"

#define PLUMB_MAX_ROPE_NODES 4096
/* A rope also has a point at each grip and at each bend that it is pressed onto. */
#define PLUMB_MAX_ROPE_POINTS 12288
#define PLUMB_MAX_PATH_POINTS 65536

enum {
    PLUMB_CURVE_STRAIGHT = 0, /* the path is a polyline */
    PLUMB_CURVE_SPLINE = 1    /* a smooth curve through its points */
};

/* What holds an end. */
enum {
    PLUMB_END_FREE = 0,
    PLUMB_END_FIXED = 1, /* where it is, in the rope's frame */
    PLUMB_END_BODY = 2   /* tied to a body, where it is */
};

/* A node as a bake keeps it. */
typedef struct plumb_baked_node {
    plumb_vec3 position; /* in the rope's frame */
    float rest;          /* of the link to the next node, above 0; ignored in the last */
    float tension;       /* that the nodes give that link, in newtons */
    float load;          /* that bodies give it, at least 0 */
    uint32_t is_bend;    /* 1 if it is pressed onto a body, at a loaded bend */
} plumb_baked_node;

typedef struct plumb_rope_def {
    uint32_t size;

    /* How it lies at first, in the world. Only plumb_rope_create reads these, down to `length`. */
    uint32_t path_count; /* 2 to PLUMB_MAX_PATH_POINTS */
    const plumb_vec3 *path;
    uint32_t curve;      /* PLUMB_CURVE_...; straight */
    plumb_vec3 velocity; /* of every node */
    /* What plumb_rope_read_bake gave, to start from in place of the path; null. */
    const plumb_baked_node *bake;
    uint32_t bake_count; /* 2 to PLUMB_MAX_ROPE_POINTS */
    float bake_paid;     /* the `paid` that its info had: how much more than `length` is out */

    /* At rest and outside the spool, before that pays out or winds in; 1 mm to 100 km. The default,
     * 0, is the path's own, or no change when setting a def. Another length is reached gently. */
    float length;
    /* Over the whole rope, the spool's included: 2 to PLUMB_MAX_ROPE_NODES. The default, 0, is one
     * for each 5 cm, from 8 to 1,024. */
    uint32_t nodes;

    uint32_t start, end;                /* PLUMB_END_...; fixed, and free */
    plumb_body_id start_body, end_body; /* for PLUMB_END_BODY */
    /* A body, such as a ship, that fixed ends and pins, drag and sleep are relative to; null. */
    plumb_body_id frame;

    float radius;    /* 0.1 mm to 10 m; 0.02 */
    float density;   /* kg/m, 1e-6 to 1e6; 0.1 */
    float stiffness; /* newtons of tension for a strain of 1, at least 1e-3; 2e7 */
    float bend;      /* resistance to bending, N·m², at least 0; 0 */
    float damping;   /* per second, of the nodes' velocity relative to their mean; 0.1 */
    float drag;      /* per second, of each node's velocity relative to the wind; 0.1 */
    float friction;  /* Coulomb, at least 0; 0.5. Against a body: the root of their product */
    float strength;  /* the tension that breaks it, above 0; infinity */

    uint32_t sleep;            /* 1 lets it sleep when still; 1 */
    uint32_t collision_mask;   /* the layers that it touches; all */
    uint32_t pushes_bodies;    /* 1 lets its contacts push dynamic bodies; 1 */
    uint32_t reports_contacts; /* 1 raises PLUMB_EVENT_CONTACT; 0 */
    /* In 1/60 s, 1 to 64; 4. More keep a swing going for longer. A rope takes more by itself while
     * it moves violently, and fewer while it hangs steadily or lies calmly on things. */
    uint32_t substeps;

    /* Detail levels: distances from the world's viewer, each at least 0; infinity. */
    float coarse_distance; /* beyond it, half the substeps */
    float ghost_distance;  /* beyond it, no collision either; a rope that rests on things freezes */
    float freeze_distance; /* beyond it, the nodes stand still in the rope's frame */

    /* Radians, 0 to pi. A wrap that turns the rope by less than the first is not counted among its
     * bends; 0. A corner is divided into bends no sharper than the second, or than 10°; 179°. */
    float min_bend_angle, max_bend_angle;
    uint32_t new_bends; /* 0 keeps only the wraps that it starts with; 1 */

    /* The spool, at a start that is held. */
    float spool_stored; /* metres more, unseen, before it pays out or winds in; 0 to 100 km; 0 */
    float spool_force;  /* it pays out while the tension passes this, at least 0; infinity */
    float spool_speed;  /* at up to this speed, 0 to 1,000; 2 */
    /* It winds slack back in at this speed while nothing grips the rope, as far as `length`; 0. */
    float spool_retract_speed;
    float spool_event_distance; /* between two PLUMB_EVENT_SPOOLED, at least 1 mm; 0.2 */
    float spool_paid_out;       /* the share, 0 to 1, for PLUMB_EVENT_SPOOLED_AND_TIED; 0.7 */
    /* Other than 0, the spool is a winch: m/s, within 1,000; positive winds in; 0. */
    float reel_speed;
    float reel_force; /* the tension that stalls the winch, above 0; infinity */

    /* It is taut with less slack than the first, until it has more than the second; 0 to 1; 0.01
     * and 0.03. Here and below, a release that is not beyond its threshold is moved beyond it. */
    float taut_slack, taut_release_slack;
    /* It becomes tied with less slack, more turns and at least as many bends; 0.05, 2.5 and 1. */
    float tied_slack, tied_turns;
    uint32_t tied_bends;
    float tied_release_slack, tied_release_turns; /* either one unties it; 0.1 and 2 */
    plumb_body_id tied_on; /* the only body that counts; null for whichever it is most wound on */
    uint32_t tied_lock;    /* 1 keeps a tied wrap from ever sliding; 0 */
    uint32_t reserved;     /* 0 */
} plumb_rope_def;

PLUMB_API plumb_status plumb_rope_def_init(plumb_rope_def *def, uint32_t size);
PLUMB_API plumb_status plumb_rope_create(plumb_world *world, const plumb_rope_def *def,
                                         plumb_rope_id *out_rope);
PLUMB_API plumb_status plumb_rope_destroy(plumb_world *world, plumb_rope_id rope);

/* To change a rope, get its def, edit it and set it. An end whose hold changes is tied or untied
 * where it is, and keeps its momentum. The def that this gives has no path. */
PLUMB_API plumb_status plumb_rope_get_def(const plumb_world *world, plumb_rope_id rope,
                                          plumb_rope_def *out_def);
PLUMB_API plumb_status plumb_rope_set_def(plumb_world *world, plumb_rope_id rope,
                                          const plumb_rope_def *def);

/* Cuts a rope at least 1 mm from either end. `rope` keeps the start, and pins go with their piece.
 */
PLUMB_API plumb_status plumb_rope_cut(plumb_world *world, plumb_rope_id rope, float at,
                                      plumb_rope_id *out_other);

/* A pin binds the node nearest to `at`, which must not be bound already, where that node now is. */
typedef struct plumb_pin_def {
    uint32_t size;
    float at;           /* 0 to the rope's length */
    plumb_body_id body; /* the body that it follows; null fixes it in the rope's frame */
} plumb_pin_def;

PLUMB_API plumb_status plumb_pin_def_init(plumb_pin_def *def, uint32_t size);
PLUMB_API plumb_status plumb_pin_create(plumb_world *world, plumb_rope_id rope,
                                        const plumb_pin_def *def, plumb_pin_id *out_pin);
/* The node goes on with the pin's velocity. A pin also goes when its rope or its body does. */
PLUMB_API plumb_status plumb_pin_destroy(plumb_world *world, plumb_pin_id pin);
/* Moves a pin, over the next step, to a place in the world; from there it follows its body or frame
 * as before. Call it before each step to lead a rope by hand. */
PLUMB_API plumb_status plumb_pin_set_target(plumb_world *world, plumb_pin_id pin,
                                            const plumb_vec3 *target);

enum {
    PLUMB_DETAIL_FULL = 0,
    PLUMB_DETAIL_COARSE = 1,
    PLUMB_DETAIL_GHOST = 2,
    PLUMB_DETAIL_FROZEN = 3
};

typedef struct plumb_rope_info {
    uint32_t size;
    uint32_t point_count;
    float length; /* at rest and outside the spool, as it is now */
    /* The force on what holds the start and the end, in newtons, averaged over the last step and
     * with the rope's own weight. 0 at a free end. A sleeping rope keeps its last. */
    float tension[2];
    /* 1 - the taut path's length over the rope's, 0 to 1, leaving out a free tail. */
    float slack;
    uint32_t asleep;
    uint32_t detail;     /* PLUMB_DETAIL_... */
    uint32_t contacts;   /* how many pressed on it at the end of the last step */
    plumb_bounds bounds; /* of its points */

    float spooled; /* metres in the spool */
    float paid;    /* metres that the spool has given since the start; negative if it took some */
    float paid_share; /* that over `spool_stored`, 0 to 1 */
    uint32_t bends;
    float turns; /* the bends' angles summed, in full turns */
    uint32_t taut, tied;
    plumb_body_id tied_to; /* null unless it is tied */
} plumb_rope_info;

PLUMB_API plumb_status plumb_rope_read_info(const plumb_world *world, plumb_rope_id rope,
                                            plumb_rope_info *out_info);

/* Writes up to `capacity` points of the centre line, from the start; `*out_total` is how many it
 * has. `blend` runs from 0, before the last step, to 1, after it, as for bodies' poses.
 * `out_points` may be null when capacity is 0. */
PLUMB_API plumb_status plumb_rope_read_points(const plumb_world *world, plumb_rope_id rope,
                                              float blend, plumb_vec3 *out_points,
                                              uint32_t capacity, uint32_t *out_total);

/* The same, and with each point its mark: metres along the rope's material, which a piece of rope
 * keeps as it spools, slides or is cut. Either array may be null. The number of points changes as
 * the rope spools and wraps. */
PLUMB_API plumb_status plumb_rope_read_line(const plumb_world *world, plumb_rope_id rope,
                                            float blend, plumb_vec3 *out_points, float *out_marks,
                                            uint32_t capacity, uint32_t *out_total);

/* The same for its nodes, as a def's `bake` takes them. Bake a rope that is at rest: it then starts
 * at rest, wrapped and loaded as it was. */
PLUMB_API plumb_status plumb_rope_read_bake(const plumb_world *world, plumb_rope_id rope,
                                            plumb_baked_node *out_nodes, uint32_t capacity,
                                            uint32_t *out_total);

typedef struct plumb_rope_contact {
    plumb_vec3 position; /* where its link begins */
    plumb_vec3 force;    /* on the rope, in newtons */
    float at;
} plumb_rope_contact;

/* The same for the contacts that pressed on its nodes as the last step ended. Unlike the other
 * reads, it is not for while the ropes are at work. */
PLUMB_API plumb_status plumb_rope_read_contacts(const plumb_world *world, plumb_rope_id rope,
                                                plumb_rope_contact *out_contacts, uint32_t capacity,
                                                uint32_t *out_total);

/* A place on a rope's centre line. */
typedef struct plumb_rope_point {
    uint32_t size;
    float at;
    plumb_vec3 position;
    plumb_vec3 direction; /* unit, toward the end */
    plumb_vec3 velocity;
    float tension;  /* newtons */
    float distance; /* from the point or the ray that was asked about; else 0 */
} plumb_rope_point;

/* `at` is clamped to the rope. */
PLUMB_API plumb_status plumb_rope_sample(const plumb_world *world, plumb_rope_id rope, float at,
                                         plumb_rope_point *out_point);
PLUMB_API plumb_status plumb_rope_closest_to_point(const plumb_world *world, plumb_rope_id rope,
                                                   const plumb_vec3 *point,
                                                   plumb_rope_point *out_point);
/* The ray runs from `origin` to origin + `motion`. It hits if the distance is under the radius. */
PLUMB_API plumb_status plumb_rope_closest_to_ray(const plumb_world *world, plumb_rope_id rope,
                                                 const plumb_vec3 *origin, const plumb_vec3 *motion,
                                                 plumb_rope_point *out_point);

#endif
