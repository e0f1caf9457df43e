/* One rope: its nodes, what holds them, and what is read from them. */
#ifndef PL_ROPE_ROPE_H
#define PL_ROPE_ROPE_H

#include "base/context.h"
#include "base/visit.h"
#include "geometry/path.h"
#include "plumb/rope.h"
#include "rope/anchor/anchor.h"
#include "rope/nearby.h"

#define PL_MIN_ROPE_LENGTH 1e-3f
#define PL_MAX_ROPE_LENGTH 1e5f
#define PL_MAX_HASTE 3

/* Two records of four floats, as the kernels load them. `tension` and `rest` are of the link to the
 * next node, and 0 in the last. A node has the mass of half of each of its links. */
typedef struct pl_node {
    plumb_vec3 position; /* from the line's origin */
    float tension;
    plumb_vec3 velocity;
    float rest;
} pl_node;

/* The nodes at one moment. The origin stays near them, so that they keep their precision anywhere
 * in the world. Rope space is the world's axes at that origin. */
typedef struct pl_line {
    pl_node *nodes;
    double first_mark;
    plumb_vec3 origin;
} pl_line;

/* What the stages between steps need to know of all the nodes. */
typedef struct pl_summary {
    plumb_bounds bounds; /* in rope space */
    plumb_bounds velocities;
    plumb_vec3 mean_velocity;
    plumb_vec3 mean_gravity;
    float peak_tension;
    uint32_t contacts;  /* that press on them */
    uint32_t effort;    /* the most length passes that a substep took */
    uint32_t is_ragged; /* some lengths were left wrong */
} pl_summary;

/* A contact's force at the end of a step, for the next one to start from. */
typedef struct pl_touch {
    plumb_vec3 force;
    float key; /* these four are a record, as the kernels load them */
    uint32_t link;
} pl_touch;

/* Links that pass through one solid, because it crushes them, or a hold lies inside it or lately
 * did. */
typedef struct pl_pass {
    uint32_t key; /* the solid's */
    uint32_t first_link, end_link;
    uint16_t is_held, was_crushed;
} pl_pass;

/* A rope that is not active costs no solving. Its frame carries it. */
enum { PL_ROPE_ACTIVE, PL_ROPE_ASLEEP, PL_ROPE_FROZEN };

typedef struct pl_rope {
    uint32_t id;
    plumb_rope_def def; /* with no path; `nodes` and `length` are never 0 */

    /* Reads blend from `previous` to `current`. The workers write `next`, which in a whole step
     * takes over the previous nodes. Only some uses need a third, spare line for it: a split step,
     * dividing links, rounding corners, and resting in a frame. */
    pl_line previous, current, next;
    pl_node *node_block;                /* the lines, and then room for its sections */
    uint32_t node_count, node_capacity; /* those in the spool do not exist yet */
    pl_anchors anchors;                 /* at least the two ends */
    PL_ARRAY(pl_winding) windings;
    PL_ARRAY(pl_touch) touches;
    PL_ARRAY(pl_pass) passes;
    PL_ARRAY(plumb_body_id) touched; /* those that it has reported, and has not left since */

    double paid;       /* out of the spool, since the start */
    float base_length; /* on its way to def.length */
    float length;      /* those two together */
    float length_rate; /* of the base */
    /* The length that its first links took off its path. Until they are rounded, `next` holds the
     * corner that each link cut, from that link's start. */
    float corners_cut;
    pl_readings readings;
    uint32_t is_uneven;       /* some links may want dividing or joining */
    uint32_t path_is_stale;   /* it must be traced before it bears a load */
    uint32_t path_is_settled; /* no bend has further to slide */
    float trace_age;          /* seconds since it was traced, */
    float trace_drift;        /* and metres that nodes may have gone since */
    pl_summary summary;
    plumb_body_state frame;                /* after the last step */
    uint32_t activity;                     /* PL_ROPE_... */
    uint32_t detail;                       /* PLUMB_DETAIL_... */
    uint32_t is_watched, is_being_carried; /* while it is not active */
    uint32_t haste;  /* how many times its substeps are doubled, after it took much effort */
    float calm_time; /* since it last took any */
    float last_dt;   /* of the last step that it took */
    float still_time;
    plumb_vec3 resting_pull;  /* what it felt, in its frame's axes, as it fell asleep */
    uint32_t steps_to_settle; /* after a jump of a hold: steps in which it gains no speed */
    uint32_t steps_to_warm;   /* after a bake: steps in which only its forces change */
    float end_tensions[2];
    plumb_bounds reach; /* in the world: all that it could touch in a step */
    uint32_t leaf;      /* in the movers' tree */

    uint32_t index; /* in the list of active ropes */
    bool has_spare;
    bool is_routine, is_ready; /* see outline.h */

    /* For one step. The workers write `next_summary`, `touches`, the guides' `node_force` and
     * the neighbours' pushes. */
    uint32_t substeps;
    bool bears_only_itself;
    float dissipation; /* of a free rope's tension pass; see lengths_wide.c */
    float growth;      /* the rest length after the step, over that before; the spool aside */
    float next_base_length;
    uint32_t pass_limit; /* how many passes it may have */
    plumb_vec3 frame_acceleration;
    float mover_speed; /* of the fastest body near it, against it */
    uint32_t first_meeting;
    pl_nearby nearby;
    pl_summary next_summary;
} pl_rope;

plumb_rope_def pl_rope_defaults(void);
/* Everything but how it lies at first, and then that. */
plumb_status pl_rope_check(pl_context *context, const plumb_rope_def *def);
plumb_status pl_rope_check_path(plumb_error *error, const plumb_rope_def *def);
uint32_t pl_rope_default_nodes(float length);
/* That of its path; or of its bake, less what that had paid out. */
float pl_rope_laid_length(const plumb_rope_def *def);
pl_path pl_rope_path(const plumb_rope_def *def);

/* Gives a rope that owns nothing its nodes, and room for anchors. */
bool pl_rope_allocate(pl_rope *rope, pl_memory *memory, uint32_t node_count, uint32_t anchor_count);
/* Makes room for so many nodes and a spare line, and keeps those that it has. */
bool pl_rope_reserve_nodes(pl_rope *rope, pl_memory *memory, uint32_t capacity);
bool pl_rope_reserve_spare(pl_rope *rope, pl_memory *memory);
bool pl_rope_shed_spare(pl_rope *rope, pl_memory *memory);
/* Makes a copy of a rope own nothing, so that it can be given room of its own. */
void pl_rope_disown(pl_rope *rope);
void pl_rope_release(pl_rope *rope, pl_memory *memory);
/* Makes a rope the one that was made from it, which takes over what its events have told. */
void pl_rope_replace(pl_rope *rope, pl_memory *memory, pl_rope *made);

/* Spreads the nodes along the def's path, or evenly along another rope. */
void pl_rope_lay(pl_rope *rope, const plumb_rope_def *def);
void pl_rope_lay_along(pl_rope *rope, const pl_rope *model);
/* Gives each link the rest length that it lies at, in a rope of about the given length. */
void pl_rope_rest_as_it_lies(pl_rope *rope, float length);
/* After the current nodes were made anew: renews what is derived from them. */
void pl_rope_summarize(pl_rope *rope);
/* Makes the previous nodes the current ones, so that reads show no motion. */
void pl_rope_forget_motion(pl_rope *rope);
/* Brings the origin back to the nodes when they have strayed. They do not move. Returns whether
 * it did. */
bool pl_rope_recenter(pl_rope *rope);
/* Puts the rope on one body as it was on another, with its motion against it. */
void pl_rope_transform(pl_rope *rope, const plumb_body_state *from, const plumb_body_state *to);

static inline plumb_vec3 pl_node_place(const pl_line *line, uint32_t node)
{
    return v3_add(line->origin, line->nodes[node].position);
}

/* The nodes of a rope that is not active, in its frame's space. */
static inline const pl_line *pl_resting_line(const pl_rope *rope)
{
    return rope->def.frame.bits ? &rope->next : &rope->current;
}

static inline void pl_swap_nodes(pl_line *a, pl_line *b)
{
    pl_node *nodes = a->nodes;
    a->nodes = b->nodes;
    b->nodes = nodes;
}

static inline plumb_bounds pl_rope_bounds(const pl_rope *rope)
{
    return bounds_shift(rope->summary.bounds, rope->current.origin);
}

/* No velocity within the bounds is further than this from the given one. */
static inline float pl_fastest_against(plumb_bounds velocities, plumb_vec3 velocity)
{
    velocities = bounds_shift(velocities, v3_neg(velocity));
    return v3_length(v3_max(v3_abs(velocities.min), v3_abs(velocities.max)));
}

static inline float pl_rope_speed_against(const pl_rope *rope, plumb_vec3 velocity)
{
    return pl_fastest_against(rope->summary.velocities, velocity);
}

static inline float pl_rope_spooled(const pl_rope *rope)
{
    return pl_max((float)((double)rope->def.spool_stored - rope->paid), 0);
}

/* What `base_length` is on its way to: def.length, unless the winch has left too little for that.
 */
static inline float pl_rope_wanted_base(const pl_rope *rope)
{
    return rope->def.length < rope->base_length ? pl_clamp(PL_MIN_ROPE_LENGTH - (float)rope->paid,
                                                           rope->def.length, rope->base_length)
                                                : rope->def.length;
}

/* The rest length of an even link, and the least that dividing leaves one beside a guide. */
static inline float pl_rope_spacing(const pl_rope *rope)
{
    return (rope->length + pl_rope_spooled(rope)) / (float)(rope->def.nodes - 1);
}

static inline float pl_rope_shortest_link(const pl_rope *rope)
{
    return pl_min(0.1f * pl_rope_spacing(rope), rope->def.radius);
}

/* What a metre of it weighs, as a scale for forces: there is one in no gravity too. */
static inline float pl_rope_heft(const pl_rope *rope)
{
    return rope->def.density * pl_max(v3_length(rope->summary.mean_gravity), 1);
}

/* How many touches a step may leave: one or two for each node, by how many the last one left. */
static inline uint32_t pl_rope_touch_limit(const pl_rope *rope)
{
    uint32_t count = rope->node_count;
    return rope->summary.contacts < count - count / 4 ? count : 2 * count;
}

static inline pl_anchor *pl_first_anchor(const pl_rope *rope) { return rope->anchors.items; }

static inline pl_anchor *pl_last_anchor(const pl_rope *rope)
{
    return rope->anchors.items + rope->anchors.count - 1;
}

/* The first passes over dormant bends. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none */
#define PL_FOR_ANCHORS(rope, anchor)                                                               \
    for (pl_anchor *anchor = pl_first_anchor(rope); anchor <= pl_last_anchor(rope);                \
         anchor = pl_next_live(anchor))
#define PL_FOR_EVERY_ANCHOR(rope, anchor)                                                          \
    for (pl_anchor *anchor = pl_first_anchor(rope); anchor <= pl_last_anchor(rope); anchor++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Its distance from the start. */
static inline float pl_anchor_at(const pl_rope *rope, const pl_anchor *anchor)
{
    return (float)(anchor->mark - pl_first_anchor(rope)->mark);
}

static inline plumb_body_id pl_carrier_of(const pl_rope *rope, const pl_anchor *anchor)
{
    return anchor->body.bits || pl_is_free_end(anchor) ? anchor->body : rope->def.frame;
}

/* A body's state; for null, that of the world itself. */
plumb_body_state pl_carrier_state(const pl_context *context, plumb_body_id body);

/* Makes dormant what bends can be, at the end of a step; and makes them all live again. */
void pl_rope_lull_bends(pl_rope *rope);
void pl_rope_rouse_bends(pl_rope *rope);

/* Gives a rope with new nodes its two free ends. */
void pl_rope_begin_anchors(pl_rope *rope);
/* Makes room for one more. Anchors are large, so a short list grows by only a few. */
bool pl_rope_reserve_anchor(pl_rope *rope, pl_memory *memory);
/* There must be room for it. Pointers to the later anchors then mean others. */
pl_anchor *pl_rope_insert_anchor(pl_rope *rope, uint32_t index, const pl_anchor *anchor);
void pl_rope_erase_anchors(pl_rope *rope, pl_anchor *first, uint32_t count);
/* An insertion that can be withdrawn without trace. Until it is accepted, the list is fit only for
 * planning a division. */
pl_anchor *pl_rope_propose_anchor(pl_rope *rope, uint32_t index, const pl_anchor *anchor);
void pl_rope_withdraw_anchor(pl_rope *rope, pl_anchor *anchor);
void pl_rope_accept_anchor(pl_rope *rope);
/* The index for an anchor with this mark, between the ends. */
uint32_t pl_rope_index_for(const pl_rope *rope, double mark);
/* Null for none. */
pl_anchor *pl_rope_hold_at(const pl_rope *rope, uint32_t node);
pl_anchor *pl_rope_find_hold(const pl_rope *rope, uint32_t kind, uint32_t id);
/* Binds a node that no hold has, where it is. There must be room for an anchor. */
pl_anchor *pl_rope_bind(pl_rope *rope, const pl_context *context, uint32_t node, uint32_t kind,
                        plumb_body_id body);
void pl_rope_unbind(pl_rope *rope, pl_anchor *hold);
/* Leaves the nodes to their contacts, and the path to be traced again. */
void pl_rope_drop_bends(pl_rope *rope);
/* Makes a hold ride on its carrier from where its node is. */
void pl_rope_attach(const pl_rope *rope, const pl_context *context, pl_anchor *hold);
/* Its fixed holds stay where they are, in the new frame. */
void pl_rope_change_frame(pl_rope *rope, const pl_context *context, plumb_body_id frame);
/* Takes the marks of the anchors that have nodes from the links' rest lengths. */
void pl_rope_mark_anchors(pl_rope *rope);
/* Moves the anchors' places to their nodes and their bodies. */
void pl_rope_locate_anchors(pl_rope *rope, const pl_context *context);

/* Once its holds have their targets; and then once it has its neighbours. */
void pl_rope_bound_holds(pl_rope *rope);
void pl_rope_update_passes(pl_rope *rope, pl_context *context, float dt);

/* Lets a link through a solid, until they part. For the workers: false when there is no room. */
bool pl_rope_pass_through(pl_rope *rope, uint32_t key, uint32_t link);

/* A link, and a share of the way along it. */
typedef struct pl_place {
    uint32_t link;
    float share;
} pl_place;

/* For going to many marks in order. Start it with pl_cursor_of. */
typedef struct pl_cursor {
    uint32_t link;
    double mark; /* at which that link begins */
} pl_cursor;

static inline pl_cursor pl_cursor_of(const pl_line *line)
{
    return (pl_cursor){0, line->first_mark};
}
pl_place pl_rope_seek(const pl_rope *rope, pl_cursor *cursor, double mark);

pl_place pl_rope_place_at(const pl_rope *rope, float at);
uint32_t pl_rope_node_nearest(const pl_rope *rope, float at);
float pl_rope_rest_between(const pl_rope *rope, uint32_t first_node, uint32_t last_node);
plumb_rope_point pl_rope_point_of(const pl_rope *rope, pl_place place);
/* To the segment from `start` along `edge`, which may be zero. */
plumb_rope_point pl_rope_closest(const pl_rope *rope, plumb_vec3 start, plumb_vec3 edge);
void pl_rope_read_points(const pl_rope *rope, float blend, plumb_vec3 *out_points, uint32_t count);
void pl_rope_read_marks(const pl_rope *rope, float blend, float *out_marks, uint32_t count);
/* Returns how many there are. The workers write these, so it is for between steps. */
uint32_t pl_rope_read_contacts(const pl_rope *rope, plumb_rope_contact *out_contacts,
                               uint32_t capacity);
plumb_rope_info pl_rope_info(const pl_rope *rope);

#endif
