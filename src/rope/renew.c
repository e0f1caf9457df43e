/* Bringing a rope's taut path up to date with its nodes, and its nodes with the path. */
#include "rope/anchor/path.h"
#include "rope/anchor/readings.h"
#include "rope/anchor/wraps.h"
#include "rope/bake.h"
#include "rope/guides.h"
#include "rope/own_motion.h"

/* A slack path is traced again no sooner than this, in seconds: if it may bear a load, and if it
 * only gives readings. */
#define WORKING_TRACE_AGE 0.1f
#define IDLE_TRACE_AGE 0.25f
/* The same for one that only gives readings, while no node has been faster than so many m/s. */
#define CALM_TRACE_AGE 0.95f
#define CALM_SPEED 1.0f
/* Nodes that pull with this many weights of the rope have caught on something. */
#define CAUGHT_TENSION 20.0f
/* A taut stretch leaves its ends at no more than this slope. */
#define TAUT_SLOPE 0.1f

/* Something that moves against a rope's frame may cut across a path that bears no load yet. */
static bool may_be_struck(const pl_rope *rope)
{
    bool has_span = rope->anchors.count - pl_is_free_end(pl_first_anchor(rope)) -
                        pl_is_free_end(pl_last_anchor(rope)) >
                    1;
    for (uint32_t i = 0; has_span && i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        if ((neighbor->is_moving || rope->frame.awake) &&
            neighbor->body.bits != rope->def.frame.bits) {
            return true;
        }
    }
    return false;
}

/* Nodes that pull hard on a hold, where the path is slack, have caught on something. */
static bool has_caught(const pl_rope *rope)
{
    float hard = CAUGHT_TENSION * pl_rope_heft(rope) * rope->length;
    if (rope->summary.contacts == 0 || rope->summary.peak_tension < hard) {
        return false;
    }
    PL_FOR_ANCHORS (rope, hold) {
        bool is_last = hold == pl_last_anchor(rope);
        if (pl_is_hold(hold) && (is_last ? hold[-1].strung : hold->strung) == 0 &&
            rope->current.nodes[hold->node - is_last].tension > hard) {
            return true;
        }
    }
    return false;
}

void pl_rope_age_path(pl_rope *rope, float dt)
{
    if (rope->nearby.neighbor_count > 0) {
        rope->trace_age += dt;
        rope->trace_drift += pl_rope_own_motion(rope).slack_speed * dt;
    }
}

bool pl_rope_trace_is_due(const pl_rope *rope, bool is_working)
{
    if (rope->nearby.neighbor_count == 0) {
        return rope->path_is_stale || rope->windings.count > 0;
    }
    bool is_calm = rope->trace_drift < CALM_SPEED * rope->trace_age;
    float age = is_working ? WORKING_TRACE_AGE : (is_calm ? CALM_TRACE_AGE : IDLE_TRACE_AGE);
    return rope->path_is_stale || has_caught(rope) ||
           (rope->trace_drift >= rope->def.radius && rope->trace_age >= age);
}

static void place_node(pl_rope *rope, uint32_t node, plumb_vec3 position)
{
    rope->current.nodes[node].position = position;
    rope->summary.bounds = bounds_include(rope->summary.bounds, position);
}

/* Keeps a taut stretch's free nodes near its piece, the more so toward its ends. */
static void straighten(pl_rope *rope, const pl_anchor *piece)
{
    pl_node *nodes = rope->current.nodes;
    if (piece[1].node == piece->node + 1) {
        return;
    }
    float rest = (float)(piece[1].node_mark - piece->node_mark);
    float length = pl_piece_length(piece);
    float passed = 0;
    for (uint32_t i = piece->node + 1; i < piece[1].node; i++) {
        passed += nodes[i - 1].rest;
        float share = passed / rest;
        plumb_vec3 straight = v3_lerp(piece->place, piece[1].place, share);
        float most = TAUT_SLOPE * (pl_min(share, 1 - share) * length + rope->def.radius);
        plumb_vec3 sag = v3_sub(nodes[i].position, straight);
        if (v3_length(sag) > most) {
            place_node(rope, i, v3_add(straight, v3_limit(sag, most)));
        }
    }
}

/* The nodes took their step by the old path. Where it is taut they go onto the new one, so that the
 * drawn rope never lags inside what it has just met. A bend beside slack rope leads it there in the
 * next step. */
static void lay_nodes_on_path(pl_ropes *ropes, pl_rope *rope)
{
    bool is_loaded = false;
    bool lacks_nodes = false;
    PL_FOR_ANCHORS (rope, bend) {
        is_loaded |= pl_is_loaded(bend);
        lacks_nodes |= pl_is_loaded(bend) && !pl_has_node(bend);
    }
    if (lacks_nodes) {
        pl_rope_redivide(ropes, rope);
    }
    if (!is_loaded) {
        return;
    }
    pl_rope_lull_bends(rope);
    for (pl_anchor *piece = pl_first_anchor(rope); piece < pl_last_anchor(rope);
         piece = pl_next_live(piece)) {
        if ((pl_is_bend(piece) || pl_is_bend(piece + 1)) && piece->strung > 0 &&
            pl_is_guide(piece) && pl_is_guide(piece + 1)) {
            straighten(rope, piece);
            if (pl_is_bend(piece) && piece[-1].strung > 0) {
                place_node(rope, piece->node, piece->place);
            }
        }
    }
}

void pl_rope_renew_path(pl_ropes *ropes, pl_rope *rope, float dt)
{
    pl_context *context = ropes->context;
    PL_FOR_ANCHORS (rope, anchor) {
        if (pl_is_bend(anchor) && anchor->motion == PLUMB_MOTION_MISSING) {
            pl_rope_drop_bends(rope);
            break;
        }
    }
    if (!rope->readings.have_begun) {
        pl_rope_seat_baked_bends(rope);
    }
    if (rope->corners_cut > 0) {
        pl_rope_round_corners(rope, context);
    }
    bool is_working = pl_rope_is_working(rope);
    bool is_followed = dt > 0 && (is_working || may_be_struck(rope));
    if (is_followed) {
        pl_path_follow(rope, context, dt);
    }
    bool is_traced = pl_rope_trace_is_due(rope, is_working);
    if (is_traced) {
        pl_path_trace(rope, context);
    }
    if (is_followed || is_traced) {
        pl_rope_measure_wraps(rope);
        pl_rope_order_marks(rope);
        lay_nodes_on_path(ropes, rope);
    }
    if (is_followed || is_traced || rope->growth != 1) {
        pl_rope_take_readings(rope, context);
    }
}
