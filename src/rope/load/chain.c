#include "rope/load/chain.h"

#include "rope/load/complement.h"

/* The speed at which an open limit could give rope. */
#define ENDLESS 1e6f
#define MOST_IMPULSE 1e15

enum { MAX_TRIES = 32, MAX_HAND_TRIES = 3, RUNS_ON_STACK = 12 };

static plumb_vec3 velocity_at_arm(const plumb_body_velocity *velocity, plumb_vec3 arm)
{
    return v3_add(velocity->linear, v3_cross(velocity->angular, arm));
}

static plumb_vec3 firm_velocity(const pl_hand *hand)
{
    return v3_add_scaled(hand->wanted, v3_sub(hand->undriven.linear, hand->first_velocity),
                         hand->give);
}

static void follow_drive(pl_hand *hand)
{
    hand->velocity =
        hand->is_firm ? firm_velocity(hand) : v3_add(hand->undriven.linear, hand->drive);
}

static void apply(const pl_chains *chains, const pl_limit *limit, float impulse)
{
    for (const pl_limit_side *side = limit->sides; limit->is_mobile && side < limit->sides + 2;
         side++) {
        if (side->hand > 0) {
            pl_hand *hand = &chains->hands[side->hand - 1];
            hand->undriven.linear =
                v3_add_scaled(hand->undriven.linear, side->response.linear, impulse);
            follow_drive(hand);
        } else if (side->body.bits && !limit->damped_responses) {
            pl_add_response(&chains->velocities[side->slot], &side->response, impulse);
        }
    }
    for (uint32_t slot = 0; limit->damped_responses && slot < chains->body_count; slot++) {
        pl_add_response(&chains->velocities[slot], &limit->damped_responses[slot], impulse);
    }
}

static plumb_vec3 velocity_of(const pl_chains *chains, const pl_limit_side *side)
{
    if (side->hand > 0) {
        return chains->hands[side->hand - 1].velocity;
    }
    return side->body.bits ? velocity_at_arm(&chains->velocities[side->slot], side->arm)
                           : v3_zero();
}

/* The speed at which a limit lacks rope, and the gradient of its square term in the velocity. */
typedef struct lack {
    float speed;
    plumb_vec3 slope;
} lack;

static lack lack_of(const pl_chains *chains, const pl_limit *limit)
{
    if (limit->is_open) {
        return (lack){.speed = -ENDLESS};
    }
    plumb_vec3 velocity = v3_add(limit->driven, v3_sub(velocity_of(chains, &limit->sides[1]),
                                                       velocity_of(chains, &limit->sides[0])));
    float along = v3_dot(velocity, limit->direction);
    plumb_vec3 sideways = v3_add_scaled(velocity, limit->direction, -along);
    float across = pl_min(v3_length(sideways), limit->most_across);
    return (lack){along + across * pl_min(across * limit->swing, 1) - limit->allowed_speed -
                      limit->softness * limit->impulse,
                  v3_limit(v3_scale(sideways, 2 * limit->swing), 1)};
}

/* How a unit of impulse in a limit moves one end of any. */
static plumb_vec3 response_at(const pl_chains *chains, const pl_limit_side *side,
                              const pl_limit *pulling)
{
    if (side->body.bits && pulling->damped_responses) {
        return velocity_at_arm(&pulling->damped_responses[side->slot], side->arm);
    }
    for (const pl_limit_side *other = pulling->sides; other < pulling->sides + 2; other++) {
        if (side->hand > 0 && side->hand == other->hand) {
            const pl_hand *hand = &chains->hands[side->hand - 1];
            return v3_scale(other->response.linear, hand->is_firm ? hand->give : 1);
        }
        if (side->body.bits && side->body.bits == other->body.bits) {
            return velocity_at_arm(&other->response, side->arm);
        }
    }
    return v3_zero();
}

/* How it moves the near end of another against its far end. */
static plumb_vec3 closing_of(const pl_chains *chains, const pl_limit *closed,
                             const pl_limit *pulling)
{
    return closed->is_mobile && pulling->is_mobile
               ? v3_sub(response_at(chains, &closed->sides[0], pulling),
                        response_at(chains, &closed->sides[1], pulling))
               : v3_zero();
}

/* Limits that sliding gates join. With x at 0, its source has no impulse and no other has less. */
typedef struct run {
    pl_limit *first, *end, *source;
    float inflow, outflow;
    bool is_open;
} run;

static run relate_run(pl_limit *first, const pl_limit *end)
{
    run joined = {.first = first, .end = first, .source = first, .inflow = first->gate.flow};
    double scale = 1;
    double shift = 0;
    double least = 0;
    do {
        pl_limit *limit = joined.end++;
        const pl_gate *gate = &limit->gate;
        if (limit > first && gate->way == PL_FORTH) {
            scale *= (double)gate->ratio;
            shift = shift * (double)gate->ratio + (double)gate->biases[PL_FORTH];
        } else if (limit > first) {
            scale /= (double)gate->ratio;
            shift = (shift - (double)gate->biases[PL_BACK]) / (double)gate->ratio;
        }
        limit->scale = scale = fmin(fmax(scale, 1e-100), 1e100);
        limit->shift = shift = fmin(fmax(shift, -1e100), 1e100);
        if (-shift / scale > least || (-shift / scale == least && limit->is_open)) {
            least = -shift / scale;
            joined.source = limit;
        }
        joined.is_open |= limit->is_open;
    } while (joined.end < end && joined.end->gate.state == PL_GATE_SLIDING);
    for (pl_limit *limit = first; limit < joined.end; limit++) {
        limit->shift = limit == joined.source ? 0 : fmax(limit->shift + limit->scale * least, 0);
    }
    joined.outflow = joined.end < end ? joined.end->gate.flow : 0;
    return joined;
}

/* Row r says that run r lacks nothing.
 *
 * The square terms are taken as they are. But where a body strikes a straight rope, a pull changes
 * those far more than the rest, and each solve would overshoot the last. So the row resists a
 * change of its impulse by as much as they would, which leaves the answer as it is. */
static void set_up_row(const pl_chains *chains, const run *runs, uint32_t r,
                       const pl_complement *problem)
{
    double *row = pl_complement_row(problem, r);
    double lacking = (double)(runs[r].outflow - runs[r].inflow);
    double wanted = lacking;
    double resistance = 0;
    for (const pl_limit *closed = runs[r].first; closed < runs[r].end; closed++) {
        lack own = lack_of(chains, closed);
        lacking += (double)own.speed;
        wanted += (double)own.speed;
        for (uint32_t s = 0; s < problem->count; s++) {
            for (const pl_limit *other = runs[s].first; other < runs[s].end; other++) {
                plumb_vec3 closing = closing_of(chains, closed, other);
                double speed = (double)(v3_dot(closing, closed->direction) +
                                        (closed == other ? closed->softness : 0));
                row[s] += speed * other->scale;
                wanted += speed * ((double)other->impulse - other->shift);
                resistance += (double)v3_dot(closing, own.slope) * closed->scale;
            }
        }
    }
    resistance = fmax(resistance, 0);
    row[r] += resistance;
    problem->wanted[r] =
        wanted + resistance * (double)runs[r].source->impulse / runs[r].source->scale;
    problem->x[r] = lacking > 0 || runs[r].source->impulse > 0;
}

static void set_up(const pl_chains *chains, const run *runs, const pl_complement *problem)
{
    for (uint32_t r = 0; r < problem->count; r++) {
        for (uint32_t s = 0; s < problem->count; s++) {
            pl_complement_row(problem, r)[s] = 0;
        }
        problem->x[r] = 0;
        problem->wanted[r] = -1;
        if (!runs[r].is_open) {
            set_up_row(chains, runs, r, problem);
        }
    }
}

/* The flow on the far side of a limit, toward the source. One with no tension keeps what it can of
 * the run's spare rope, and so passes on only what is needed. */
static float pass_on(const pl_chains *chains, const pl_limit *limit, float flow, float *spare)
{
    flow -= lack_of(chains, limit).speed;
    float kept = limit->impulse == 0 ? pl_clamp(flow, 0, *spare) : 0;
    *spare -= kept;
    return flow - kept;
}

static void find_flows(const pl_chains *chains, const run *joined)
{
    float spare = joined->inflow - joined->outflow;
    for (const pl_limit *limit = joined->first; limit < joined->end; limit++) {
        spare -= lack_of(chains, limit).speed;
    }
    spare = joined->source->is_open ? INFINITY : pl_max(spare, 0);
    float flow = joined->inflow;
    for (pl_limit *limit = joined->first; limit < joined->source; limit++) {
        limit[1].gate.flow = flow = pass_on(chains, limit, flow, &spare);
    }
    flow = -joined->outflow;
    for (pl_limit *limit = joined->end - 1; limit > joined->source; limit--) {
        flow = pass_on(chains, limit, flow, &spare);
        limit->gate.flow = -flow;
    }
}

/* Directly, so that a light body between two runs passes a heavy load on. */
static void solve_together(const pl_chains *chains, const run *runs, uint32_t count)
{
    double room[PL_COMPLEMENT_ROOM(RUNS_ON_STACK)];
    pl_complement problem =
        pl_complement_in(count > RUNS_ON_STACK ? chains->room.numbers : room, count);
    set_up(chains, runs, &problem);
    pl_complement_solve(&problem);
    for (uint32_t r = 0; r < count; r++) {
        for (pl_limit *limit = runs[r].first; limit < runs[r].end; limit++) {
            float impulse = (float)fmin(limit->scale * problem.x[r] + limit->shift, MOST_IMPULSE);
            apply(chains, limit, impulse - limit->impulse);
            limit->impulse = impulse;
        }
    }
    for (uint32_t r = 0; r < count; r++) {
        if (runs[r].first + 1 < runs[r].end) {
            find_flows(chains, &runs[r]);
        }
    }
}

static void solve_runs(const pl_chains *chains)
{
    run runs[PL_MAX_COMPLEMENT];
    uint32_t count = 0;
    for (const pl_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        const pl_limit *end = chains->limits + chain->end_limit;
        for (pl_limit *next = chains->limits + chain->first_limit; next < end;) {
            if (next->is_open && next->impulse == 0 &&
                (next + 1 == end || next[1].gate.state != PL_GATE_SLIDING)) {
                next++;
                continue;
            }
            runs[count] = relate_run(next, end);
            next = runs[count++].end;
            if (count == pl_max_u32(chains->room.runs, RUNS_ON_STACK)) {
                solve_together(chains, runs, count);
                count = 0;
            }
        }
    }
    solve_together(chains, runs, count);
}

/* Whether the impulses on both sides of a limit's gate would slide it the given way. */
static bool is_overcome(const pl_limit *limit, uint32_t way)
{
    const pl_gate *gate = &limit->gate;
    float ahead = way == PL_FORTH ? limit->impulse : limit[-1].impulse;
    float behind = way == PL_FORTH ? limit[-1].impulse : limit->impulse;
    return gate->speeds[way] > 0 && ahead * (1 - 1e-5f) > gate->ratio * behind + gate->biases[way];
}

/* Each of these takes the limit after a gate, and returns whether it changed that gate. */
typedef bool gate_rule(pl_limit *limit);

static float speed_of(const pl_gate *gate)
{
    return gate->way == PL_FORTH ? gate->flow : -gate->flow;
}

static bool keep_to_its_speed(pl_limit *limit)
{
    pl_gate *gate = &limit->gate;
    float top = gate->speeds[gate->way];
    if (gate->state != PL_GATE_SLIDING || !(speed_of(gate) > top)) {
        return false;
    }
    gate->state = PL_GATE_FEEDING;
    gate->flow = gate->way == PL_FORTH ? top : -top;
    return true;
}

static bool keep_to_its_way(pl_limit *limit)
{
    pl_gate *gate = &limit->gate;
    if (gate->state != PL_GATE_SLIDING || speed_of(gate) > 0) {
        return false;
    }
    gate->state = PL_GATE_STUCK;
    gate->flow = 0;
    return true;
}

/* One that is stuck slides once it is overcome, and one that feeds once it no longer is. */
static bool let_it_slide(pl_limit *limit)
{
    pl_gate *gate = &limit->gate;
    bool is_stuck = gate->state == PL_GATE_STUCK;
    if (is_stuck) {
        gate->way = is_overcome(limit, PL_FORTH) ? PL_FORTH : PL_BACK;
    }
    if (gate->state == PL_GATE_SLIDING || is_overcome(limit, gate->way) != is_stuck) {
        return false;
    }
    gate->state = PL_GATE_SLIDING;
    return true;
}

/* One that feeds against more than its own force could make any tension at all. */
static bool stall(pl_limit *limit)
{
    pl_gate *gate = &limit->gate;
    if (gate->state != PL_GATE_FEEDING || is_overcome(limit, gate->way)) {
        return false;
    }
    gate->state = PL_GATE_STUCK;
    gate->flow = gate->speeds[gate->way] = 0;
    return true;
}

static bool apply_rule(const pl_chains *chains, gate_rule *rule, bool only_once)
{
    bool has_changed = false;
    for (const pl_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        for (uint32_t i = chain->first_limit + 1; i < chain->end_limit; i++) {
            has_changed |= !(has_changed && only_once) && rule(&chains->limits[i]);
        }
    }
    return has_changed;
}

/* What a rope took from a firm hand may be any force at all, and is no start for one that yields.
 */
static void unload_hand(const pl_chains *chains, const pl_chain *chain, uint32_t hand)
{
    for (uint32_t i = chain->first_limit; i < chain->end_limit; i++) {
        pl_limit *limit = &chains->limits[i];
        if (limit->sides[0].hand == hand + 1 || limit->sides[1].hand == hand + 1) {
            apply(chains, limit, -limit->impulse);
            limit->impulse = 0;
        }
    }
    chains->hands[hand].undriven.linear = chains->hands[hand].first_velocity;
    follow_drive(&chains->hands[hand]);
}

/* Returns whether a hand that was firm has been overpowered. */
static bool drive_hands(const pl_chains *chains, bool only_if_overpowered)
{
    bool any_gave_way = false;
    for (const pl_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        for (uint32_t i = chain->first_hand; i < chain->end_hand; i++) {
            pl_hand *hand = &chains->hands[i];
            plumb_vec3 needed = v3_sub(firm_velocity(hand), hand->undriven.linear);
            bool is_enough = v3_length(needed) <= hand->top_change;
            bool gives_way = hand->is_firm && !is_enough;
            if (gives_way || !only_if_overpowered) {
                hand->is_firm = is_enough;
                hand->drive = v3_limit(needed, hand->top_change);
                follow_drive(hand);
            }
            if (gives_way) {
                unload_hand(chains, chain, i);
            }
            any_gave_way |= gives_way;
        }
    }
    return any_gave_way;
}

uint32_t pl_chains_want_room(const pl_chains *chains)
{
    uint32_t runs = 0;
    for (const pl_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        for (uint32_t i = chain->first_limit; i < chain->end_limit; i++) {
            runs += !chains->limits[i].is_open;
        }
    }
    return runs > RUNS_ON_STACK ? pl_min_u32(runs, PL_MAX_COMPLEMENT) : 0;
}

void pl_chains_warm(const pl_chains *chains)
{
    for (const pl_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        for (uint32_t i = chain->first_limit; i < chain->end_limit; i++) {
            apply(chains, &chains->limits[i], chains->limits[i].impulse);
        }
    }
}

/* It ends on a solve whose flows are all allowed. An open limit with tension gives rope at any
 * speed, so speeds are seen to before ways. Gates that are freed together can go round in a cycle,
 * so after `block_tries` they are freed one at a time, as by Murty's rule. If that fails too,
 * those that feed wrongly stall for the step. Returns the count of solves. */
static uint32_t settle_gates(const pl_chains *chains, uint32_t block_tries)
{
    uint32_t solves = 0;
    uint32_t tries = 0;
    do {
        do {
            solve_runs(chains);
            solves++;
        } while (apply_rule(chains, keep_to_its_speed, false) ||
                 apply_rule(chains, keep_to_its_way, false));
        tries++;
    } while (tries < 2 * block_tries ? apply_rule(chains, let_it_slide, tries >= block_tries)
                                     : apply_rule(chains, stall, false));
    return solves;
}

bool pl_chains_solve(const pl_chains *chains)
{
    uint32_t most_tries = 2;
    for (uint32_t i = 0; i < chains->count; i++) {
        most_tries =
            pl_max_u32(most_tries, chains->items[i].end_limit - chains->items[i].first_limit);
    }
    drive_hands(chains, false);
    uint32_t hand_tries = MAX_HAND_TRIES;
    uint32_t solves = 0;
    do {
        solves += settle_gates(chains, pl_min_u32(most_tries + 2, MAX_TRIES));
    } while (--hand_tries > 0 && drive_hands(chains, true));
    return solves == 1;
}
