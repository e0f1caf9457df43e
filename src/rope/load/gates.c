#include "rope/load/gates.h"

#include "rope/anchor/drawing.h"
#include "rope/anchor/grip.h"
#include "rope/anchor/wraps.h"
#include "rope/load/spans.h"

/* No wrap holds more than this many times the tension behind it, and nothing pulls with more
 * newtons than the second. */
#define MOST_RATIO 1e7f
#define MOST_FORCE 1e12f
/* A wrap always has the weight of this many metres behind it: rope is never quite limp. */
#define LEAST_TAIL 0.1f
/* A span with this many metres of slack will not turn taut within a step by its own weight. */
#define LOOSE 0.05f
/* A retracting spool pulls with this many weights of the rope that is out. */
#define RETRACTING_PULL 2.0f
/* A hauling hand holds this many times the force that its body needs. */
#define HAULING_MARGIN 1.25f
/* A climber pulls with up to its weight twice over and this many m/s² more. */
#define CLIMBING_SPURT 20.0f
/* It stops this many metres short of another hold. */
#define CLIMBING_MARGIN 0.2f

/* The rope on one side of a gate. */
typedef struct gate_side {
    float pull; /* of its nodes, which its limit's tension is on top of */
    bool is_strung, is_loose;
    float room;   /* metres of it that may pass the gate, before the next hold or the end does */
    bool is_tail; /* that is a free end */
} gate_side;

/* Whether only the rope's own weight pulls on a piece, however little slack it has. */
static bool hangs_still(const pl_rope *rope, const pl_anchor *piece)
{
    return pl_is_hold(piece) && pl_is_hold(piece + 1) && !piece->is_mobile && piece->strung == 0 &&
           pl_parting_speed(rope, piece) <= PL_STILL_SPEED;
}

static gate_side side_of(pl_gate_walk *walk, const pl_anchor *anchor, bool toward_end)
{
    const pl_rope *rope = walk->rope;
    if (anchor == (toward_end ? pl_last_anchor(rope) : pl_first_anchor(rope))) {
        return (gate_side){.is_loose = true};
    }
    const pl_anchor *piece = toward_end ? anchor : anchor - 1;
    const pl_anchor *other = toward_end ? anchor + 1 : anchor - 1;
    gate_side side = {
        .pull = pl_node_pull(rope, &walk->cursor, anchor, toward_end),
        .is_strung = piece->strung > 0,
        .is_loose = pl_is_free_end(other) ||
                    pl_piece_rest(piece) - pl_piece_length(piece) > LOOSE ||
                    hangs_still(rope, piece),
    };
    if (pl_is_hold(anchor)) {
        while (pl_is_bend(other)) {
            other += toward_end ? 1 : -1;
        }
        float least = pl_max(pl_rope_shortest_link(rope), PL_MIN_ROPE_LENGTH);
        /* Two that slide toward each other each get half. */
        float share = other->kind == PLUMB_ANCHOR_GRIP ? 0.5f : 1;
        side.room = pl_max((float)fabs(other->mark - anchor->mark) - least, 0) * share;
        side.room = side.room > 1e-3f * least ? side.room : 0;
        side.is_tail = pl_is_free_end(other);
    }
    return side;
}

typedef struct gate_maker {
    pl_gate gate;
    gate_side sides[2]; /* the one that rope flows toward, by way */
    const pl_gate_walk *walk;
    float last_flow;
} gate_maker;

static float last_speed(const gate_maker *maker, uint32_t way)
{
    return pl_max(way == PL_FORTH ? maker->last_flow : -maker->last_flow, 0);
}

/* Lets it slide one way once the whole tension ahead passes ratio·(that behind) + force. The rope's
 * own weight can do that; then, since the limits know nothing of its mass, it gains speed as a
 * falling thing does. */
static void allow(gate_maker *maker, uint32_t way, float force, float speed, bool runs_by_itself)
{
    pl_gate *gate = &maker->gate;
    const gate_side *ahead = &maker->sides[way];
    float behind = maker->sides[!way].pull;
    float bias = force + (behind > 0 ? gate->ratio * behind : behind) - ahead->pull;
    if (bias < 0 && runs_by_itself && ahead->is_loose) {
        float fall =
            pl_max(v3_length(maker->walk->rope->summary.mean_gravity), 1) * maker->walk->dt;
        speed = pl_min(speed, last_speed(maker, way) +
                                  fall * (ahead->pull > -bias ? -bias / ahead->pull : 1));
    } else if (!(runs_by_itself && ahead->is_strung && maker->sides[!way].is_strung)) {
        bias = pl_max(bias, 0);
    }
    gate->biases[way] = pl_min(bias, MOST_FORCE) * maker->walk->dt;
    gate->speeds[way] = force < MOST_FORCE ? speed : 0;
    if (last_speed(maker, way) > 0 && gate->speeds[way] > 0) {
        gate->way = way;
        gate->state = PL_GATE_SLIDING;
    }
}

/* Makes it feed one way, against up to a force. */
static void drive(gate_maker *maker, uint32_t way, float force, float speed)
{
    pl_gate *gate = &maker->gate;
    gate->biases[way] = -pl_min(force, MOST_FORCE) * maker->walk->dt;
    gate->speeds[way] = speed;
    if (speed > 0 && gate->state == PL_GATE_STUCK) {
        gate->way = way;
        gate->state = PL_GATE_FEEDING;
        gate->flow = way == PL_FORTH ? speed : -speed;
    }
}

static bool is_gripped(const pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->kind == PLUMB_ANCHOR_GRIP) {
            return true;
        }
    }
    return false;
}

/* Less than this is rounding. */
static float beyond_rounding(float metres) { return metres > 1e-6f ? metres : 0; }

static bool can_pay_out(const pl_rope *rope)
{
    return rope->def.spool_force < MOST_FORCE && rope->def.spool_speed > 0 &&
           beyond_rounding(pl_rope_spooled(rope)) > 0;
}

bool pl_spool_is_live(const pl_rope *rope)
{
    return pl_first_anchor(rope)->kind == PLUMB_ANCHOR_TIE &&
           (rope->def.reel_speed != 0 || can_pay_out(rope) ||
            (rope->def.spool_retract_speed > 0 && beyond_rounding((float)rope->paid) > 0));
}

/* The metres that a spool can take from a span that hangs from it, before the sag pulls with half
 * its force. Any more would only be drawn out again. */
static float spare_in_sag(const pl_rope *rope)
{
    const pl_anchor *span = pl_first_anchor(rope);
    if (!pl_is_hold(span + 1) || span->is_mobile || rope->def.spool_force >= MOST_FORCE) {
        return INFINITY;
    }
    float rest = pl_piece_rest(span);
    plumb_vec3 across = v3_flatten(rope->summary.mean_gravity, pl_direction_to(span, span + 1));
    float slope =
        2 * v3_length(across) * rope->def.density * rest / pl_max(rope->def.spool_force, 1e-6f);
    return beyond_rounding(rest - pl_piece_length(span) - rest * slope * slope / 24);
}

static void make_spool(gate_maker *maker, pl_gate_walk *walk)
{
    const pl_rope *rope = walk->rope;
    const plumb_rope_def *def = &rope->def;
    float to_give = beyond_rounding(pl_rope_spooled(rope)) / walk->dt;
    float to_take = maker->sides[PL_FORTH].room / walk->dt;
    if (def->reel_speed != 0) {
        uint32_t way = def->reel_speed > 0 ? PL_BACK : PL_FORTH;
        drive(maker, way, def->reel_force,
              pl_min(fabsf(def->reel_speed), way == PL_BACK ? to_take : to_give));
        return;
    }
    if (can_pay_out(rope)) {
        allow(maker, PL_FORTH, def->spool_force, pl_min(def->spool_speed, to_give), true);
        walk->spool_force = def->spool_force;
    }
    if (def->spool_retract_speed > 0 && !is_gripped(rope)) {
        float pull = RETRACTING_PULL * pl_rope_heft(rope) * rope->length;
        if (maker->gate.speeds[PL_FORTH] > 0) {
            pull = pl_min(pull, maker->gate.biases[PL_FORTH] / walk->dt / 2);
        }
        to_take = pl_min(to_take,
                         pl_min(beyond_rounding((float)rope->paid), spare_in_sag(rope)) / walk->dt);
        drive(maker, PL_BACK, pull, pull > 0 ? pl_min(def->spool_retract_speed, to_take) : 0);
    }
}

/* Up is where the rope that bears it goes. With no load it is where the rope itself rises, and on
 * one that lies level it is away from a free end, or else stays as it was. */
static void find_way_up(const gate_maker *maker, const pl_anchor *anchor, pl_grip *grip)
{
    float rise = anchor->tension * v3_dot(pl_direction_to(anchor, anchor + 1), grip->up) -
                 anchor[-1].tension * v3_dot(pl_direction_to(anchor, anchor - 1), grip->up);
    float scale = anchor->tension + anchor[-1].tension;
    if (scale == 0) {
        const pl_node *node = &maker->walk->rope->current.nodes[anchor->node];
        plumb_vec3 along = v3_sub(node[1].position, node[-1].position);
        rise = v3_dot(along, grip->up);
        scale = v3_length(along);
    }
    if (fabsf(rise) > 0.5f * scale) {
        grip->up_is_toward_end = rise > 0;
    } else if (maker->sides[PL_BACK].is_tail != maker->sides[PL_FORTH].is_tail) {
        grip->up_is_toward_end = maker->sides[PL_BACK].is_tail;
    }
    grip->keeps_its_way = 1;
}

/* A hand that is still hauling the rope in may draw its body against a load. So it lets the rope
 * through at a little more force than hauling that body takes. */
static bool yields_as_it_hauls(gate_maker *maker, const pl_anchor *anchor, const pl_grip *grip)
{
    const pl_gate_walk *walk = maker->walk;
    if (!pl_is_hauling(anchor) || anchor->motion != PLUMB_MOTION_DYNAMIC) {
        return false;
    }
    float gravity = v3_length(walk->rope->summary.mean_gravity);
    float force = HAULING_MARGIN * (gravity + PL_CLIMBING_ACCELERATION) /
                  pl_body_traits(walk->context, anchor->body).inverse_mass;
    for (uint32_t way = PL_BACK; force < grip->def.slip_force && way <= PL_FORTH; way++) {
        float speed = pl_min(anchor->held.drawing_speed, maker->sides[!way].room / walk->dt);
        allow(maker, way, force, speed, false);
    }
    return force < grip->def.slip_force;
}

/* Rope flows through a hand against the way that the hand goes along it. */
static void make_grip(gate_maker *maker, const pl_gate_walk *walk, const pl_anchor *anchor)
{
    pl_grip *grip = pl_pool_find(walk->grips, anchor->held.id);
    if (grip->climb != 0) {
        if (!grip->keeps_its_way) {
            find_way_up(maker, anchor, grip);
        }
        uint32_t way = (grip->climb > 0) == grip->up_is_toward_end ? PL_BACK : PL_FORTH;
        float mass = 1 / pl_body_traits(walk->context, anchor->body).inverse_mass;
        const gate_side *ahead = &maker->sides[!way];
        float room = pl_max(ahead->room - (ahead->is_tail ? 0 : CLIMBING_MARGIN), 0);
        float speed = pl_min(fabsf(grip->climb),
                             pl_min(sqrtf(2 * PL_CLIMBING_ACCELERATION * room), room / walk->dt));
        grip->climb = copysignf(speed, grip->climb);
        drive(maker, way, mass * (2 * v3_length(grip->gravity) + CLIMBING_SPURT), speed);
        return;
    }
    if (yields_as_it_hauls(maker, anchor, grip)) {
        return;
    }
    for (uint32_t way = PL_BACK; way <= PL_FORTH; way++) {
        const gate_side *behind = &maker->sides[!way];
        /* A spool at its top speed holds other hands back, but a kinematic one can only slip. */
        bool spool_gives_first = way == PL_BACK && walk->spool_force <= grip->def.slip_force &&
                                 (pl_is_tracked(anchor) || anchor->motion == PLUMB_MOTION_DYNAMIC);
        float speed =
            pl_min(grip->def.slip_speed, behind->is_tail ? INFINITY : behind->room / walk->dt);
        allow(maker, way, grip->def.slip_force, spool_gives_first ? 0 : speed, true);
    }
}

static void make_wrap(gate_maker *maker, const pl_anchor *first, const pl_anchor *last)
{
    maker->gate.ratio = pl_min(pl_exp(pl_wrap_exponent(first, last)), MOST_RATIO);
    float stiction = (maker->gate.ratio - 1) * LEAST_TAIL * pl_rope_heft(maker->walk->rope);
    for (uint32_t way = PL_BACK; way <= PL_FORTH; way++) {
        allow(maker, way, pl_min(stiction, MOST_FORCE / 2), INFINITY, pl_is_loaded(first));
    }
}

pl_gate pl_gate_of(pl_gate_walk *walk, const pl_anchor *first, const pl_anchor *last)
{
    const pl_rope *rope = walk->rope;
    bool is_spool = first == pl_first_anchor(rope) && pl_spool_is_live(rope);
    bool is_wrap = pl_is_bend(first) && !pl_is_locked(rope, first);
    if (!is_spool && !is_wrap && first->kind != PLUMB_ANCHOR_GRIP) {
        walk->spool_force = INFINITY;
        return (pl_gate){0};
    }
    gate_maker maker = {.gate = {.ratio = 1}, .walk = walk, .last_flow = first->flow};
    maker.sides[PL_BACK] = side_of(walk, first, false);
    maker.sides[PL_FORTH] = side_of(walk, last, true);
    if (is_spool) {
        make_spool(&maker, walk);
    } else if (is_wrap) {
        make_wrap(&maker, first, last);
        walk->spool_force *= maker.gate.ratio;
    } else {
        make_grip(&maker, walk, first);
        walk->spool_force = INFINITY;
    }
    return maker.gate;
}
