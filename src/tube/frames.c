/* How each ring is turned about the tube.
 *
 * Carrying one side along the rings with the least turning gives frames that never flip along the
 * tube. But then any part's motion spins all that comes after it, and a passing fold spins it half
 * round in a frame. So the sides at some stations are also carried from the last frame to this one,
 * and the tube twists between stations to meet them, as far as a rope would. */
#include "tube/loft.h"

/* The most that the tube twists to keep its stations still, in turns. */
#define TWIST_PER_RADIUS 0.02f
#define TWIST_PER_RING 0.03f
#define TWIST_PER_STATION 0.25f /* under a half, so that the way it turned is never in doubt */

/* Rings follow the strands up to the first of these, in turns from one to the next. By the second
 * they have stopped, since the faces between them would neck, and the grooves have faded. */
#define FOLLOWED_STEP (1.0f / 6)
#define LOST_STEP (1.0f / 4)
#define CATCH_UP 0.02f

typedef struct station {
    float mark;
    float roll;   /* turns from the carried side */
    float leeway; /* by how much that may differ from the last station's */
} station;

/* Takes a vector across one direction to the next by the least turn. For such a vector that is a
 * reflection in the plane midway between them. */
static plumb_vec3 carry(plumb_vec3 side, plumb_vec3 from, plumb_vec3 to)
{
    plumb_vec3 midway = v3_add(from, to);
    float square = v3_dot(midway, midway);
    plumb_vec3 push = v3_scale(midway, square > 1e-6f ? -2 / square : 0);
    return v3_add_scaled(side, push, v3_dot(side, midway));
}

static void carry_along(pl_ring *rings, uint32_t count)
{
    plumb_vec3 side = rings[0].side = v3_perpendicular(rings[0].direction);
    for (uint32_t i = 1; i < count; i++) {
        side = carry(side, rings[i - 1].direction, rings[i].direction);
        if (i % 64 == 0) {
            side = v3_unit_or(v3_flatten(side, rings[i].direction),
                              v3_perpendicular(rings[i].direction));
        }
        rings[i].side = side;
        rings[i].mark = pl_max(rings[i].mark, rings[i - 1].mark); /* despite rounding */
    }
}

static float roll_to(const pl_ring *ring, plumb_vec3 side)
{
    float across = v3_dot(side, v3_cross(ring->direction, ring->side));
    return pl_atan2(across, v3_dot(side, ring->side)) / (2 * PL_PI);
}

/* Where the tube would turn to, to be as it was at each station that is still on it. */
static uint32_t recall(const pl_loft *loft, const pl_ring *rings, station *out_stations)
{
    const plumb_tube_memory *memory = loft->tube.memory;
    const pl_ring *last = rings + pl_loft_ring_count(loft) - 1;
    const pl_ring *after = rings;
    const pl_ring *previous = rings;
    uint32_t count = 0;
    for (uint32_t i = 0; memory && i < memory->count; i++) {
        float mark = memory->marks[i];
        if (i + 1 < memory->count && memory->marks[i + 1] <= rings->mark) {
            continue;
        }
        while (after < last && after->mark < mark) {
            after++;
        }
        bool is_nearer_before = after > rings && mark - after[-1].mark < after->mark - mark;
        const pl_ring *ring = after - is_nearer_before;
        station found = {
            mark, roll_to(ring, carry(memory->sides[i], memory->directions[i], ring->direction)),
            0};
        if (count > 0) {
            const station *before = &out_stations[count - 1];
            found.roll -= floorf(found.roll - before->roll + 0.5f);
            found.leeway =
                pl_min(TWIST_PER_RADIUS * (mark - before->mark) / loft->tube.radius,
                       pl_min(TWIST_PER_RING * (float)(ring - previous), TWIST_PER_STATION));
        }
        out_stations[count++] = found;
        previous = ring;
        if (mark >= last->mark) {
            break;
        }
    }
    return count;
}

/* Too much twist drags the neighbours round, those on each side by half. Twist within the leeway is
 * left alone, so a tube that is still stays so, at any frame rate. */
static void limit_twist(station *stations, uint32_t count)
{
    float forward[PLUMB_TUBE_STATIONS];
    float roll = stations[0].roll;
    for (uint32_t i = 0; i < count; i++) {
        float leeway = stations[i].leeway;
        forward[i] = roll = pl_clamp(stations[i].roll, roll - leeway, roll + leeway);
    }
    roll = stations[count - 1].roll;
    float leeway = 0;
    for (uint32_t i = count; i-- > 0;) {
        roll = pl_clamp(stations[i].roll, roll - leeway, roll + leeway);
        leeway = stations[i].leeway;
        stations[i].roll = (forward[i] + roll) / 2;
    }
}

static void roll_between(const station *stations, uint32_t station_count, pl_ring *rings,
                         uint32_t count)
{
    uint32_t i = 0;
    for (const station *to = stations; to < stations + station_count; to++) {
        const station *from = to > stations ? to - 1 : to;
        float rate = (to->roll - from->roll) / pl_max(to->mark - from->mark, 1e-20f);
        for (; i < count && rings[i].mark <= to->mark; i++) {
            rings[i].roll = to->roll + rate * (rings[i].mark - to->mark);
        }
    }
    for (; i < count; i++) {
        rings[i].roll = stations[station_count - 1].roll;
    }
}

static void remember(plumb_tube_memory *memory, const pl_ring *rings, uint32_t count,
                     uint32_t wanted)
{
    memory->count = 0;
    for (uint32_t i = 0; i < wanted; i++) {
        const pl_ring *ring = &rings[i * (count - 1) / (wanted - 1)];
        if (i > 0 && ring->mark == memory->marks[memory->count - 1]) {
            continue;
        }
        /* Of rings with one mark, it is the first that will be found again. */
        while (ring > rings && ring[-1].mark == ring->mark) {
            ring--;
        }
        plumb_vec3 other_side = v3_cross(ring->direction, ring->side);
        double roll = (double)ring->roll;
        memory->marks[memory->count] = ring->mark;
        memory->directions[memory->count] = ring->direction;
        memory->sides[memory->count++] = v3_add_scaled(
            v3_scale(ring->side, pl_sin_of_turns(roll + 0.25)), other_side, pl_sin_of_turns(roll));
    }
}

/* Vertices that turn with the strands stay on their ridges and in their grooves, so a few do. */
static void follow_strands(const plumb_tube_def *def, pl_ring *rings, uint32_t count)
{
    float indent = def->strands > 0 ? def->indent : 0;
    float lag = 0;
    float followed_before = 1;
    for (uint32_t i = 0; i < count; i++) {
        float step = i + 1 < count ? def->twist * (rings[i + 1].mark - rings[i].mark) : 0;
        float followed =
            pl_clamp((LOST_STEP - fabsf(step)) * (1 / (LOST_STEP - FOLLOWED_STEP)), 0, 1);
        rings[i].roll += def->twist * rings[i].mark - lag;
        rings[i].lag = lag;
        rings[i].indent = indent * pl_min(followed, followed_before);
        lag += step * (1 - followed);
        if (followed == 1 && lag != 0) {
            /* Behind by a whole number of sides, the vertices are on the ridges again. */
            float sides = (float)def->sides;
            lag += pl_clamp(floorf(lag * sides + 0.5f) / sides - lag, -CATCH_UP, CATCH_UP);
        }
        followed_before = followed;
    }
}

void pl_rings_turn(const pl_loft *loft, pl_ring *rings)
{
    uint32_t count = pl_loft_ring_count(loft);
    carry_along(rings, count);

    station stations[PLUMB_TUBE_STATIONS];
    stations[0] = (station){0};
    uint32_t station_count = pl_max_u32(recall(loft, rings, stations), 1);
    limit_twist(stations, station_count);
    roll_between(stations, station_count, rings, count);
    if (loft->tube.memory) {
        remember(loft->tube.memory, rings, count,
                 pl_min_u32(loft->tube.point_count, PLUMB_TUBE_STATIONS));
    }
    follow_strands(&loft->def, rings, count);
}
