#include "rope/load/damping.h"

#include <string.h>

/* The matrix is made again when a damper's hold on its bodies has changed by this share. */
#define STALE_SHARE 0.1f

enum {
    FREEDOMS = 6,
    /* These allow about 120 planks in a row, or 20 bodies that are all tied to each other. */
    MOST_FACTORING = 2000000,
    MOST_RESPONSES = 32768
};

/* NOLINTBEGIN(bugprone-macro-parentheses): a declaration takes none */
#define FOR_IN_GROUP(group, type, item, kind)                                                      \
    for (const pl_chain *chain = (group)->items; chain < (group)->items + (group)->count; chain++) \
        for (type *item = (group)->kind##s + chain->first_##kind;                                  \
             item < (group)->kind##s + chain->end_##kind; item++)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool has_body(const pl_limit *limit)
{
    return limit->sides[0].body.bits || limit->sides[1].body.bits;
}

void pl_damping_room_clear(pl_damping_room *room)
{
    room->numbers.count = room->pivots.count = room->responses.count = 0;
}

static void count_room(const pl_damping *damping, pl_damping_room *room)
{
    room->numbers.count += (uint32_t)pl_band_room(&damping->matrix) + damping->matrix.size;
    room->pivots.count += damping->matrix.size;
    room->responses.count += damping->response_count;
}

void pl_damping_claim(pl_damping *damping, const pl_chains *group, pl_damping_room *room)
{
    uint64_t responses = 0;
    uint32_t apart = 0;
    FOR_IN_GROUP (group, const pl_limit, limit, limit) {
        const pl_limit_side *sides = limit->sides;
        responses += has_body(limit) ? group->body_count : 0;
        if (sides[0].body.bits && sides[1].body.bits) {
            apart = pl_max_u32(apart, pl_max_u32(sides[0].slot, sides[1].slot) -
                                          pl_min_u32(sides[0].slot, sides[1].slot));
        }
    }
    pl_band matrix = {.size = FREEDOMS * group->body_count, .reach = FREEDOMS * (apart + 1) - 1};
    bool fits = responses <= MOST_RESPONSES &&
                (uint64_t)matrix.size * matrix.reach * matrix.reach <= MOST_FACTORING;
    *damping = fits ? (pl_damping){.matrix = matrix, .response_count = (uint32_t)responses}
                    : (pl_damping){0};
    count_room(damping, room);
}

bool pl_damping_room_reserve(pl_damping_room *room, pl_memory *memory)
{
    bool has_room = PL_RESERVE(memory, room->numbers, room->numbers.count + 1) &&
                    PL_RESERVE(memory, room->pivots, room->pivots.count + 1) &&
                    PL_RESERVE(memory, room->responses, room->responses.count + 1);
    pl_damping_room_clear(room);
    return has_room;
}

void pl_damping_take_room(pl_damping *damping, pl_damping_room *room)
{
    damping->changes = room->numbers.items + room->numbers.count;
    damping->matrix.entries = damping->changes + damping->matrix.size;
    damping->matrix.pivots = room->pivots.items + room->pivots.count;
    damping->responses = room->responses.items + room->responses.count;
    count_room(damping, room);
}

void pl_damping_room_free(pl_damping_room *room, pl_memory *memory)
{
    PL_FREE(memory, room->numbers);
    PL_FREE(memory, room->pivots);
    PL_FREE(memory, room->responses);
}

static void add_scaled(double six[FREEDOMS], const plumb_body_velocity *vector, double scale)
{
    float parts[FREEDOMS];
    memcpy(parts, vector, sizeof parts);
    for (uint32_t i = 0; i < FREEDOMS; i++) {
        six[i] += scale * (double)parts[i];
    }
}

static plumb_body_velocity change_of(const pl_damping *damping, uint32_t slot)
{
    const double *six = damping->changes + (size_t)FREEDOMS * slot;
    return (plumb_body_velocity){v3((float)six[0], (float)six[1], (float)six[2]),
                                 v3((float)six[3], (float)six[4], (float)six[5])};
}

static void add_change(const pl_damping *damping, const pl_limit_side *side,
                       const plumb_body_velocity *response, float impulse)
{
    if (side->body.bits) {
        add_scaled(damping->changes + (size_t)FREEDOMS * side->slot, response, (double)impulse);
    }
}

static void clear_changes(const pl_damping *damping)
{
    memset(damping->changes, 0, damping->matrix.size * sizeof *damping->changes);
}

static void add_to_matrix(const pl_band *matrix, const pl_damper *damper, const pl_limit *limit)
{
    for (uint32_t i = 0; i < 4; i++) {
        const pl_limit_side *moved = &limit->sides[i / 2];
        const pl_limit_side *felt = &limit->sides[i % 2];
        float response[FREEDOMS];
        memcpy(response, &damper->responses[i / 2], sizeof response);
        for (uint32_t k = 0; moved->body.bits && felt->body.bits && k < FREEDOMS; k++) {
            double *row = pl_band_row(matrix, FREEDOMS * moved->slot + k);
            add_scaled(row + (size_t)FREEDOMS * felt->slot, &damper->axes[i % 2],
                       (double)damper->strength * (double)response[k]);
        }
    }
}

static void find_responses(const pl_damping *damping, const pl_chains *group)
{
    plumb_body_velocity *next = damping->responses;
    FOR_IN_GROUP (group, pl_limit, limit, limit) {
        if (!has_body(limit)) {
            continue;
        }
        clear_changes(damping);
        add_change(damping, &limit->sides[0], &limit->sides[0].response, 1);
        add_change(damping, &limit->sides[1], &limit->sides[1].response, 1);
        pl_band_solve(&damping->matrix, damping->changes);
        limit->damped_responses = next;
        for (uint32_t slot = 0; slot < group->body_count; slot++) {
            *next++ = change_of(damping, slot);
        }
    }
}

static void factor(pl_damping *damping, const pl_chains *group)
{
    pl_band_set_identity(&damping->matrix);
    FOR_IN_GROUP (group, pl_damper, damper, damper) {
        damper->strength = pl_damper_wanted_strength(damper);
        if (damper->strength > 0) {
            add_to_matrix(&damping->matrix, damper, &group->limits[damper->limit]);
        }
    }
    pl_band_factor(&damping->matrix);
    find_responses(damping, group);
    damping->is_factored = true;
}

void pl_damping_solve(pl_damping *damping, const pl_chains *group)
{
    bool is_stale = false;
    FOR_IN_GROUP (group, pl_damper, damper, damper) {
        const pl_limit *limit = &group->limits[damper->limit];
        pl_damper_follow(damper, limit);
        if (damping->matrix.size == 0) {
            pl_damper_solve_alone(damper, limit, group->velocities);
            continue;
        }
        float change = fabsf(pl_damper_wanted_strength(damper) - damper->strength);
        is_stale |= change > STALE_SHARE * (damper->strength + 1 / damper->mobility);
    }
    if (is_stale) {
        factor(damping, group);
    }
    if (!damping->is_factored) {
        return;
    }
    clear_changes(damping);
    FOR_IN_GROUP (group, const pl_damper, damper, damper) {
        const pl_limit *limit = &group->limits[damper->limit];
        float lacking =
            pl_damper_wanted_impulse(damper, limit, group->velocities) - damper->impulse;
        for (uint32_t i = 0; lacking != 0 && i < 2; i++) {
            add_change(damping, &limit->sides[i], &damper->responses[i], lacking);
        }
    }
    pl_band_solve(&damping->matrix, damping->changes);
    for (uint32_t slot = 0; slot < group->body_count; slot++) {
        plumb_body_velocity change = change_of(damping, slot);
        pl_add_response(&group->velocities[slot], &change, 1);
    }
}

void pl_damping_follow_limits(const pl_damping *damping, const pl_chains *group)
{
    if (!damping->is_factored) {
        return;
    }
    FOR_IN_GROUP (group, pl_damper, damper, damper) {
        damper->impulse =
            pl_damper_wanted_impulse(damper, &group->limits[damper->limit], group->velocities);
    }
}
