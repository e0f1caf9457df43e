#include "rope/load/limits.h"

#include "base/sort.h"
#include "rope/load/complement.h"

/* A solve that changes no speed by more than this, in m/s or rad/s, has found its answer. */
#define SETTLED_SPEED 1e-5f

enum { OWN_ITERATIONS = 16 };

void pl_limits_free(pl_limits *limits, pl_context *context)
{
    if (limits->is_hooked) {
        context->host.set_solver_hook(context->host.context, NULL);
    }
    PL_FREE(&context->memory, limits->limits);
    PL_FREE(&context->memory, limits->hands);
    PL_FREE(&context->memory, limits->dampers);
    PL_FREE(&context->memory, limits->chains);
    PL_FREE(&context->memory, limits->grouped);
    PL_FREE(&context->memory, limits->sorted);
    PL_FREE(&context->memory, limits->group_starts);
    PL_FREE(&context->memory, limits->members);
    PL_FREE(&context->memory, limits->parents);
    PL_FREE(&context->memory, limits->bodies);
    PL_FREE(&context->memory, limits->groups);
    PL_FREE(&context->memory, limits->solvers);
    PL_FREE(&context->memory, limits->run_room);
    pl_damping_room_free(&limits->damping_room, &context->memory);
    PL_FREE(&context->memory, limits->velocities);
    PL_FREE(&context->memory, limits->answers);
}

void pl_limits_clear(pl_limits *limits)
{
    limits->limits.count = limits->hands.count = limits->dampers.count = limits->chains.count = 0;
}

pl_chain pl_limits_open_chain(const pl_limits *limits)
{
    return (pl_chain){.first_limit = limits->limits.count,
                      .first_hand = limits->hands.count,
                      .first_damper = limits->dampers.count};
}

void pl_limits_close_chain(pl_limits *limits, pl_context *context, pl_chain chain)
{
    chain.end_limit = limits->limits.count;
    chain.end_hand = limits->hands.count;
    chain.end_damper = limits->dampers.count;
    for (uint32_t i = chain.first_limit; i < chain.end_limit; i++) {
        const pl_limit_side *sides = limits->limits.items[i].sides;
        if (sides[0].body.bits || sides[1].body.bits) {
            pl_had_room(context, PL_PUSH(&context->memory, limits->chains, chain));
            return;
        }
    }
    pl_chains alone = {
        .items = &chain, .count = 1, .limits = limits->limits.items, .hands = limits->hands.items};
    pl_chains_warm(&alone);
    for (uint32_t i = 0; i < (chain.end_hand > chain.first_hand ? OWN_ITERATIONS : 1); i++) {
        pl_chains_solve(&alone);
    }
}

static pl_chains chains_of(const pl_limits *limits, uint32_t group, plumb_body_velocity *velocities)
{
    const uint32_t *starts = limits->group_starts.items + group;
    return (pl_chains){.items = limits->grouped.items + starts[0],
                       .count = starts[1] - starts[0],
                       .limits = limits->limits.items,
                       .hands = limits->hands.items,
                       .dampers = limits->dampers.items,
                       .velocities = velocities,
                       .body_count = limits->groups.items[group].count,
                       .room = limits->solvers.items[group].room};
}

/* Returns whether another pass could change anything but the velocities. */
static bool solve_once(pl_damping *damping, const pl_chains *chains)
{
    pl_damping_solve(damping, chains);
    bool may_change = !pl_chains_solve(chains);
    pl_damping_follow_limits(damping, chains);
    for (const pl_chain *chain = chains->items; chain < chains->items + chains->count; chain++) {
        may_change |= chain->end_hand > chain->first_hand;
    }
    return may_change;
}

static float difference(const plumb_body_velocity *a, const plumb_body_velocity *b)
{
    return v3_largest(
        v3_max(v3_abs(v3_sub(a->linear, b->linear)), v3_abs(v3_sub(a->angular, b->angular))));
}

/* Mostly nothing else acts on the bodies, and the host's later iterations can be passed over. */
static void solve_group(void *context, uint32_t group, uint32_t iteration,
                        plumb_body_velocity *velocities)
{
    const pl_limits *limits = context;
    const plumb_solver_group members = limits->groups.items[group];
    pl_answer *answers = limits->answers.items + members.first;
    bool is_solved = iteration > 0;
    for (uint32_t i = 0; is_solved && i < members.count; i++) {
        is_solved = answers[i].is_final && difference(&answers[i].velocity, &velocities[i]) == 0;
    }
    if (is_solved) {
        return;
    }
    pl_chains chains = chains_of(limits, group, velocities);
    if (iteration == 0) {
        pl_chains_warm(&chains);
    }
    for (uint32_t i = 0; i < members.count; i++) {
        answers[i].velocity = velocities[i];
    }
    bool may_change = solve_once(&limits->solvers.items[group].damping, &chains);
    for (uint32_t i = 0; i < members.count; i++) {
        bool is_steady = difference(&answers[i].velocity, &velocities[i]) < SETTLED_SPEED;
        answers[i] = (pl_answer){velocities[i], is_steady && !may_change};
    }
}

static uint32_t root_of(uint32_t *parents, uint32_t chain)
{
    while (parents[chain] != chain) {
        chain = parents[chain] = parents[parents[chain]];
    }
    return chain;
}

static pl_limit_side *side_at(const pl_limits *limits, uint32_t side)
{
    return &limits->limits.items[side / 2].sides[side % 2];
}

/* Lists each chain's sides by body, and joins the chains that share one. */
static void join_chains(pl_limits *limits)
{
    uint32_t *parents = limits->parents.items;
    uint64_t *members = limits->members.items;
    uint32_t count = 0;
    for (uint32_t chain = 0; chain < limits->chains.count; chain++) {
        const pl_chain *parts = &limits->chains.items[chain];
        parents[chain] = chain;
        for (uint32_t i = 2 * parts->first_limit; i < 2 * parts->end_limit; i++) {
            if (side_at(limits, i)->body.bits) {
                members[count++] = pl_sort_key(side_at(limits, i)->body.bits, chain);
            }
        }
    }
    pl_sort(members, count);
    for (uint32_t i = 1; i < count; i++) {
        if (pl_key_rank(members[i]) == pl_key_rank(members[i - 1])) {
            uint32_t a = root_of(parents, pl_key_index(members[i - 1]));
            uint32_t b = root_of(parents, pl_key_index(members[i]));
            parents[pl_max_u32(a, b)] = pl_min_u32(a, b);
        }
    }
    for (uint32_t i = 0; i < limits->chains.count; i++) {
        limits->sorted.items[i] = pl_sort_key(root_of(parents, i), i);
    }
    pl_sort(limits->sorted.items, limits->chains.count);
}

static uint32_t slot_in(pl_limits *limits, plumb_solver_group *group, plumb_body_id body)
{
    plumb_body_id *bodies = limits->bodies.items + group->first;
    uint32_t slot = group->count;
    while (slot > 0 && bodies[slot - 1].bits != body.bits) {
        slot--;
    }
    if (slot > 0) {
        return slot - 1;
    }
    limits->bodies.count++;
    bodies[group->count] = body;
    return group->count++;
}

static void make_groups(pl_limits *limits)
{
    join_chains(limits);
    limits->groups.count = limits->bodies.count = 0;
    const uint64_t *sorted = limits->sorted.items;
    for (uint32_t i = 0; i < limits->chains.count; i++) {
        if (i == 0 || pl_key_rank(sorted[i]) != pl_key_rank(sorted[i - 1])) {
            limits->group_starts.items[limits->groups.count] = i;
            limits->groups.items[limits->groups.count++] =
                (plumb_solver_group){limits->bodies.count, 0};
        }
        plumb_solver_group *group = &limits->groups.items[limits->groups.count - 1];
        pl_chain chain = limits->grouped.items[i] = limits->chains.items[pl_key_index(sorted[i])];
        for (uint32_t k = 2 * chain.first_limit; k < 2 * chain.end_limit; k++) {
            pl_limit_side *side = side_at(limits, k);
            side->slot = side->body.bits ? slot_in(limits, group, side->body) : 0;
        }
    }
    limits->group_starts.items[limits->groups.count] = limits->chains.count;
}

static bool make_solvers(pl_limits *limits, pl_memory *memory)
{
    pl_group_solver *solvers = limits->solvers.items;
    size_t numbers = 1;
    pl_damping_room_clear(&limits->damping_room);
    for (uint32_t group = 0; group < limits->groups.count; group++) {
        pl_chains chains = chains_of(limits, group, NULL);
        pl_damping_claim(&solvers[group].damping, &chains, &limits->damping_room);
        solvers[group].room.runs = pl_chains_want_room(&chains);
        numbers += PL_COMPLEMENT_ROOM(solvers[group].room.runs);
    }
    if (!pl_damping_room_reserve(&limits->damping_room, memory) ||
        !PL_RESERVE(memory, limits->run_room, numbers)) {
        return false;
    }
    double *next = limits->run_room.items;
    for (uint32_t group = 0; group < limits->groups.count; group++) {
        pl_damping_take_room(&solvers[group].damping, &limits->damping_room);
        solvers[group].room.numbers = next;
        next += PL_COMPLEMENT_ROOM(solvers[group].room.runs);
    }
    return true;
}

static plumb_vec3 fall_of(const pl_falling *falling, plumb_body_id id, plumb_vec3 center)
{
    const pl_body *body = pl_body_find(falling->bodies, id);
    if (body) {
        return body->floating ? v3_zero() : body->gravity;
    }
    bool is_character = pl_body_index_find(falling->characters, id) != PL_NO_PLACE;
    return is_character ? v3_zero() : pl_gravity_at(falling->gravity, center);
}

/* Without the hook, each body is taken to fall freely for this step. */
static void solve_alone(pl_limits *limits, pl_context *context, const pl_falling *falling, float dt)
{
    for (uint32_t group = 0; group < limits->groups.count; group++) {
        plumb_solver_group members = limits->groups.items[group];
        bool is_awake = false;
        for (uint32_t i = 0; i < members.count; i++) {
            plumb_body_id body = limits->bodies.items[members.first + i];
            plumb_body_state state = pl_body_state(context, body);
            limits->velocities.items[i] = (plumb_body_velocity){
                v3_add_scaled(state.velocity, fall_of(falling, body, state.center), dt),
                state.spin};
            is_awake |= state.awake != 0;
        }
        for (uint32_t iteration = 0; is_awake && iteration < OWN_ITERATIONS; iteration++) {
            solve_group(limits, group, iteration, limits->velocities.items);
        }
        for (uint32_t i = 0; is_awake && i < members.count; i++) {
            plumb_body_id body = limits->bodies.items[members.first + i];
            plumb_body_velocity solved = limits->velocities.items[i];
            plumb_vec3 fall = fall_of(falling, body, pl_body_state(context, body).center);
            solved.linear = v3_add_scaled(solved.linear, fall, -dt);
            context->host.set_velocity(context->host.context, body, &solved);
        }
    }
}

static bool make_room(pl_limits *limits, pl_memory *memory)
{
    uint32_t chains = limits->chains.count;
    uint32_t sides = 2 * limits->limits.count;
    return PL_RESERVE(memory, limits->sorted, chains) &&
           PL_RESERVE(memory, limits->grouped, chains) &&
           PL_RESERVE(memory, limits->group_starts, chains + 1) &&
           PL_RESERVE(memory, limits->parents, chains) &&
           PL_RESERVE(memory, limits->groups, chains) &&
           PL_RESERVE(memory, limits->solvers, chains) &&
           PL_RESERVE(memory, limits->members, sides) &&
           PL_RESERVE(memory, limits->bodies, sides) &&
           PL_RESERVE(memory, limits->answers, sides) &&
           PL_RESERVE(memory, limits->velocities, sides);
}

static bool get_ready(pl_limits *limits, pl_memory *memory)
{
    if (!make_room(limits, memory)) {
        return false;
    }
    make_groups(limits);
    return make_solvers(limits, memory);
}

void pl_limits_submit(pl_limits *limits, pl_context *context, const pl_falling *falling, float dt)
{
    const plumb_host *host = &context->host;
    if (limits->chains.count == 0 || !pl_had_room(context, get_ready(limits, &context->memory))) {
        if (limits->is_hooked) {
            host->set_solver_hook(host->context, NULL);
        }
        limits->is_hooked = false;
        return;
    }
    if (!host->set_solver_hook) {
        solve_alone(limits, context, falling, dt);
        return;
    }
    plumb_solver_hook hook = {limits->bodies.items,
                              limits->groups.items,
                              limits->bodies.count,
                              limits->groups.count,
                              limits,
                              solve_group};
    pl_had_room(context, host->set_solver_hook(host->context, &hook));
    limits->is_hooked = true;
}
