/* Anchors: the ordered points where a rope ends, is held or is bent. The line through them is its
 * taut path, and a piece is the part of that line from one to the next.
 *
 *  - A hold is a tie, a pin or a grip. It rides on its carrier: its body, or else the rope's frame.
 *  - A wrap is a run of close bends on one body. A slack one follows the nodes, which lie as their
 *    contacts leave them. A loaded one leads them: each of its bends has a node of its own.
 *  - A guide is an anchor that gives its node's move: a hold or a loaded bend. A stretch is
 *    the rope from one guide to the next.
 *  - A gate is a hold or a wrap, as a place that rope may slide through. A span is the piece from
 *    one gate to the next, and loads go through a limit on its length.
 *
 * A mark is a place in the rope's material. Sliding changes an anchor's mark and nothing else, so
 * no rope is ever made or lost. */
#ifndef PL_ROPE_ANCHOR_ANCHOR_H
#define PL_ROPE_ANCHOR_ANCHOR_H

#include "base/context.h"

#define PL_NO_NODE UINT32_MAX
/* A corner of the path that exists only while the path is traced. */
#define PL_ANCHOR_RUNNER UINT16_MAX

/* Bends deep in a loaded wrap that is stuck on a static body. Nothing about them changes, so a step
 * passes over them. They follow the anchor that has this, and their nodes follow its node. */
typedef struct pl_dormancy {
    uint32_t count;
    float angle, exponent; /* their angles summed, and those times their friction */
    float length;          /* of their pieces */
    float tension;         /* at their wrap's tenser end, when they were left */
} pl_dormancy;

/* What every walk along the list reads comes first. */
typedef struct pl_anchor {
    double mark;
    double node_mark; /* that its node has now; the nodes' step takes it to `mark` */
    uint32_t node;    /* PL_NO_NODE in a slack bend, and in a loaded one until its first step */
    plumb_body_id body;
    uint16_t kind;   /* PLUMB_ANCHOR_... */
    uint16_t motion; /* of its carrier */
    pl_dormancy dormant;

    float flow;     /* of rope through its gate, in m/s toward the end */
    float tension;  /* of the piece after it, on top of what the nodes carry */
    float strung;   /* the tension that the nodes after it are strung to while taut, or 0 */
    float pressure; /* the tension that has lately pressed its wrap; 0 unless it is loaded */

    plumb_vec3 place;  /* in rope space, after the last step */
    plumb_vec3 offset; /* on its carrier */
    /* What the rope's own mass put on a guide over the last step, and as much of that as a dynamic
     * carrier is given. */
    plumb_vec3 node_force, load;

    /* Of a bend, and 0 in a hold. */
    float friction, angle;
    float packing;   /* metres of rope for each metre of the piece after it, in a loaded wrap */
    float looseness; /* rope that a slack wrap can give before it binds */

    union {
        struct {
            plumb_quat rotation; /* of its body, whose frame the vectors are in */
            plumb_vec3 normal;
            plumb_vec3 axis; /* that it slides along: an edge, or else across the rope */
        } seat;              /* of a bend */
        struct {
            plumb_vec3 lead;
            union {
                plumb_vec3 aim; /* of a tracked hand, on its carrier */
                struct {
                    float drawing_speed, hauling_speed; /* of another grip; see drawing.h */
                };
            };
            plumb_vec3 lag; /* how far a grip has yet to draw the rope into its hand */
            uint32_t id;    /* of a pin or a grip */
        } held;             /* of a hold */
    };

    uint8_t is_led;     /* a hold is, to its `lead`, in the coming step */
    uint8_t is_limited; /* its span has a length limit, */
    uint8_t is_mobile;  /* and a body or a hand there can give way */

    /* For one step, and not saved. A dormant bend keeps `from` at its place. Once the path is
     * found, the planning of guides and the pressing of wraps use `from` and `slide` for their own
     * sums. */
    bool is_moving;   /* a bend's body is; or, while the nodes are solved, a guide may be */
    bool is_fresh;    /* it is new, or it or its neighbour has just moved */
    bool has_changed; /* it was fresh in this step */
    bool is_blocked;
    bool is_drawn;
    uint16_t sleeves[2]; /* how many nodes before and after it slide with it */
    plumb_vec3 target;   /* of a guide's node, in rope space */
    plumb_vec3 from;     /* where it is being moved from */
    float slide, coupling;
    plumb_vec3 drawn; /* where in the world a grip is shown, if `is_drawn` */
} pl_anchor;

typedef PL_ARRAY(pl_anchor) pl_anchors;

/* How a rope is wound on one body, and what its events last said of that. */
typedef struct pl_winding {
    plumb_body_id body;
    uint32_t bends, told_bends;
    float angle, told_angle;
    plumb_vec3 place; /* of its last bend, in the world */
} pl_winding;

typedef struct pl_readings {
    uint32_t bends;
    float angle, slack;
    uint32_t is_taut, is_spooled_and_tied;
    plumb_body_id tied_to;
    float told_paid;
    uint32_t have_begun;
} pl_readings;

static inline bool pl_is_bend(const pl_anchor *anchor) { return anchor->kind == PLUMB_ANCHOR_BEND; }

static inline bool pl_is_free_end(const pl_anchor *anchor)
{
    return anchor->kind == PLUMB_ANCHOR_FREE_END;
}

static inline bool pl_is_hold(const pl_anchor *anchor)
{
    return anchor->kind >= PLUMB_ANCHOR_TIE && anchor->kind <= PLUMB_ANCHOR_GRIP;
}

static inline plumb_vec3 pl_lag_of(const pl_anchor *anchor)
{
    return anchor->kind == PLUMB_ANCHOR_GRIP ? anchor->held.lag : v3_zero();
}

/* In rope space; zero unless it is a bend. */
static inline plumb_vec3 pl_normal_of(const pl_anchor *anchor)
{
    return pl_is_bend(anchor) ? quat_rotate(anchor->seat.rotation, anchor->seat.normal) : v3_zero();
}

static inline bool pl_is_loaded(const pl_anchor *anchor) { return anchor->pressure > 0; }
static inline bool pl_has_node(const pl_anchor *anchor) { return anchor->node != PL_NO_NODE; }

static inline bool pl_is_guide(const pl_anchor *anchor)
{
    return pl_has_node(anchor) && !pl_is_free_end(anchor);
}

/* Whether the rope passes through a solid from this anchor until it is out, given the anchor's
 * distance from the surface. From a tie just inside, it only reaches the nearest face or corner. */
static inline bool pl_threads_solid(const pl_anchor *anchor, float distance, float radius)
{
    const float deep = anchor->kind == PLUMB_ANCHOR_GRIP ? 1 : 4;
    return distance < -deep * radius;
}

static inline bool pl_is_slack_bend(const pl_anchor *anchor)
{
    return pl_is_bend(anchor) && !pl_is_loaded(anchor);
}

static inline bool pl_are_bends_of_one_body(const pl_anchor *a, const pl_anchor *b)
{
    return pl_is_bend(a) && pl_is_bend(b) && a->body.bits == b->body.bits;
}

static inline pl_anchor *pl_next_live(const pl_anchor *anchor)
{
    return (pl_anchor *)anchor + 1 + anchor->dormant.count;
}

/* Not for the last anchor. Both ends have nodes, so there is always one. */
static inline pl_anchor *pl_next_with_node(pl_anchor *anchor)
{
    do {
        anchor++;
    } while (!pl_has_node(anchor));
    return anchor;
}

static inline float pl_piece_length(const pl_anchor *piece)
{
    return v3_distance(piece[0].place, piece[1].place);
}

static inline float pl_piece_rest(const pl_anchor *piece)
{
    return (float)(piece[1].mark - piece[0].mark);
}

static inline plumb_vec3 pl_direction_to(const pl_anchor *from, const pl_anchor *to)
{
    return v3_unit_or(v3_sub(to->place, from->place), v3_zero());
}

/* The force of a unit of tension on a bend, and how hard that presses it onto its surface. */
static inline plumb_vec3 pl_bend_pull(const pl_anchor *bend)
{
    return v3_add(pl_direction_to(bend, bend - 1), pl_direction_to(bend, bend + 1));
}

static inline float pl_bend_press(const pl_anchor *bend, plumb_vec3 pull)
{
    return -v3_dot(pull, pl_normal_of(bend));
}

#endif
