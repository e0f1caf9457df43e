#include "rope/anchor/probe.h"

#include "geometry/sweep.h"

/* In radii of the rope: what moves hits a solid at the first distance. A piece's end within the
 * second is eased out for a test, and a bend that slides further off than the third has left. */
#define CORE 0.5f
#define TOO_CLOSE 0.97f
#define OFF_SURFACE 1.25f

enum { MAX_RESTARTS = 8, MAX_PUSHES = 6 };

/* A walk over the solids of all neighbours that meet a box. */
typedef struct nearby_solids {
    const pl_rope *rope;
    plumb_bounds box;
    uint32_t index, cursor;
    const pl_neighbor *neighbor;
    const pl_solid *solid;
} nearby_solids;

static plumb_bounds bounds_about(const plumb_vec3 *points, uint32_t count, float margin)
{
    plumb_bounds box = bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        box = bounds_include(box, points[i]);
    }
    return bounds_grow(box, margin);
}

/* The rope is crushed by this solid, or on its way out of it; or it is a face round a hold. */
static bool is_leaving(const pl_rope *rope, const pl_solid *solid)
{
    for (uint32_t i = 0; i < rope->passes.count; i++) {
        if (rope->passes.items[i].key == solid->key &&
            (!rope->passes.items[i].is_held || solid->kind == PL_SOLID_TRIANGLE)) {
            return true;
        }
    }
    return false;
}

static bool next_of_neighbor(nearby_solids *walk)
{
    uint32_t item = 0;
    while (pl_tree_next(walk->neighbor->tree, walk->box, &walk->cursor, &item)) {
        walk->solid = &walk->neighbor->solids[item];
        if (!is_leaving(walk->rope, walk->solid)) {
            return true;
        }
    }
    return false;
}

static bool next_neighbor(nearby_solids *walk)
{
    if (walk->index == walk->rope->nearby.neighbor_count) {
        return false;
    }
    walk->neighbor = &walk->rope->nearby.neighbors[walk->index++];
    walk->cursor = PL_TREE_START;
    return true;
}

static bool next_solid(nearby_solids *walk)
{
    while (!(walk->neighbor && next_of_neighbor(walk))) {
        if (!next_neighbor(walk)) {
            return false;
        }
    }
    return true;
}

static plumb_vec3 plain(wide3 vector) { return w3_get(&vector, 0); }

static pl_nearest nearest_to(const pl_solid *solid, plumb_vec3 point)
{
    wide3 lanes = w3_all(point);
    return PL_WIDE(pl_nearest_on_solid)(solid, &lanes);
}

/* A piece that has stayed as it was against a body cannot have met it. */
static bool is_settled_against(const pl_anchor *piece, const pl_neighbor *neighbor)
{
    if (piece[0].is_fresh || piece[1].is_fresh) {
        return false;
    }
    return (pl_are_bends_of_one_body(piece, piece + 1) &&
            piece->body.bits == neighbor->body.bits) ||
           !(piece[0].is_moving || piece[1].is_moving || neighbor->is_moving);
}

static bool is_clear_of_face(const pl_solid *solid, const plumb_vec3 *points, uint32_t count,
                             float clearance)
{
    if (solid->kind != PL_SOLID_TRIANGLE) {
        return false;
    }
    float low = INFINITY;
    float high = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        float height =
            v3_dot(v3_sub(points[i], solid->triangle.corners[0]), solid->triangle.normal);
        low = pl_min(low, height);
        high = pl_max(high, height);
    }
    return low > clearance || high < -clearance;
}

/* The part of a piece that a solid concerns. As with the links, that leaves out what is near an end
 * on it or inside it. Sets the share of the piece that each end gave up; false if nothing is left.
 */
static bool trim(pl_segments *part, const pl_anchor *piece, const pl_solid *solid, float radius,
                 float given_up[2])
{
    const plumb_vec3 ends[2] = {piece[0].place, piece[1].place};
    *part = (pl_segments){.ends = {w3_all(ends[0]), w3_all(ends[1])}};
    PL_WIDE(pl_segments_measure)(part, solid);
    for (uint32_t end = 0; end < 2; end++) {
        pl_nearest *nearest = &part->nearest[end];
        given_up[end] = 0;
        if (nearest->distance < (pl_is_hold(piece + end) ? CORE : -CORE) * radius) {
            bool is_deep = pl_threads_solid(piece + end, nearest->distance, radius);
            given_up[end] = (3 * radius - 2 * nearest->distance) / v3_distance(ends[0], ends[1]);
            if (!(given_up[end] + (end ? given_up[0] : 0) < 1)) {
                return false;
            }
            part->ends[end] = w3_all(v3_lerp(ends[end], ends[1 - end], given_up[end]));
            *nearest = nearest_to(solid, plain(part->ends[end]));
            if (is_deep && nearest->distance < radius) {
                return false;
            }
        }
        if (nearest->distance < TOO_CLOSE * radius) {
            part->ends[end] =
                w3_add_scaled(part->ends[end], nearest->normal, radius - nearest->distance);
            nearest->distance = radius;
        }
    }
    return true;
}

static bool sight_nearest(const pl_segments *part, const pl_solid *solid, float radius,
                          pl_sighting *out)
{
    plumb_vec3 start = plain(part->ends[0]);
    plumb_vec3 end = plain(part->ends[1]);
    float rise = 0.02f * pl_min(v3_distance(start, end), radius);
    pl_inner_point point = PL_WIDE(pl_find_inner_point)(solid, part, true, rise);
    if (!point.exists) {
        return false;
    }
    out->distance = point.nearest.distance;
    out->place = v3_lerp(start, end, point.share);
    /* From inside a crease, one push does not reach the surface. */
    for (uint32_t push = 0; push < (out->distance < 0 ? 3u : 1u); push++) {
        point.nearest = push > 0 ? nearest_to(solid, out->place) : point.nearest;
        out->normal = plain(point.nearest.normal);
        out->place = v3_add_scaled(out->place, out->normal, radius - point.nearest.distance);
    }
    return true;
}

/* `points` are the two ends after the move, and then before it. */
static bool sweep_solid(const pl_solid *solid, const pl_anchor *piece, const plumb_vec3 points[4],
                        float radius, pl_sighting *out)
{
    pl_segments part;
    float given_up[2];
    if (is_clear_of_face(solid, points, 4, CORE * radius) ||
        !trim(&part, piece, solid, radius, given_up)) {
        return false;
    }
    const wide3 ends[2] = {part.ends[0], part.ends[1]};
    const plumb_vec3 ways[2] = {v3_sub(points[0], points[2]), v3_sub(points[1], points[3])};
    wide3 moves[2] = {w3_all(v3_lerp(ways[0], ways[1], given_up[0])),
                      w3_all(v3_lerp(ways[1], ways[0], given_up[1]))};
    pl_separation plane = PL_WIDE(pl_separate)(solid, &part, true, INFINITY);
    if (pl_min(plane.gaps[0] - pl_max(w3_dot(plane.normal, moves[0]), 0),
               plane.gaps[1] - pl_max(w3_dot(plane.normal, moves[1]), 0)) > CORE * radius) {
        return false;
    }
    /* A sweep errs early, so it goes on from a hit that is still far off. A piece that pivots
     * beside an edge closes in by small steps, which are not counted against it. */
    float left = 1;
    float least = radius;
    for (uint32_t restart = 0; restart < MAX_RESTARTS;) {
        wide3 starts[2] = {w3_sub(ends[0], moves[0]), w3_sub(ends[1], moves[1])};
        pl_impact impact = PL_WIDE(pl_sweep)(solid, starts, moves, true, CORE * radius);
        if (!impact.hits) {
            return false;
        }
        left *= 1 - impact.time;
        for (uint32_t end = 0; end < 2; end++) {
            moves[end] = w3_scale(moves[end], 1 - impact.time);
            part.ends[end] = w3_sub(ends[end], moves[end]);
        }
        PL_WIDE(pl_segments_measure)(&part, solid);
        float distance = sight_nearest(&part, solid, radius, out) ? out->distance : INFINITY;
        if (distance < 0.8f * radius) {
            out->time = 1 - left;
            return true;
        }
        restart += !(distance < least - 0.002f * radius);
        least = pl_min(least, distance);
    }
    return false;
}

bool pl_probe_sweep(const pl_rope *rope, const pl_anchor *piece, const pl_piece_move *move,
                    pl_sighting *out)
{
    out->time = INFINITY;
    for (nearby_solids walk = {.rope = rope}; next_neighbor(&walk);) {
        if (is_settled_against(piece, walk.neighbor)) {
            continue;
        }
        plumb_vec3 points[4] = {piece[0].place, piece[1].place, move->from[0], move->from[1]};
        if (walk.neighbor->is_moving && move->seconds > 0) {
            plumb_pose to_end = pl_neighbor_to_end(walk.neighbor, move->seconds);
            points[2] = pose_apply(to_end, points[2]);
            points[3] = pose_apply(to_end, points[3]);
        }
        walk.box = bounds_about(points, 4, rope->def.radius);
        while (next_of_neighbor(&walk)) {
            pl_sighting found = {.neighbor = walk.neighbor, .solid = walk.solid};
            if (sweep_solid(walk.solid, piece, points, rope->def.radius, &found) &&
                found.time < out->time) {
                *out = found;
            }
        }
    }
    return out->time <= 1;
}

static bool cut_solid(const pl_solid *solid, const pl_anchor *piece, float radius, float clearance,
                      pl_sighting *out)
{
    pl_segments part;
    float given_up[2];
    const plumb_vec3 ends[2] = {piece[0].place, piece[1].place};
    if (is_clear_of_face(solid, ends, 2, clearance) ||
        !trim(&part, piece, solid, radius, given_up)) {
        return false;
    }
    pl_separation plane = PL_WIDE(pl_separate)(solid, &part, true, clearance);
    if (pl_min(plane.gaps[0], plane.gaps[1]) >= clearance ||
        !sight_nearest(&part, solid, radius, out)) {
        return false;
    }
    /* A piece that goes through a triangle has no side of it to be on. */
    return solid->kind != PL_SOLID_TRIANGLE || out->distance > 0.05f * radius;
}

bool pl_probe_cut(const pl_rope *rope, const pl_anchor *piece, float clearance, pl_sighting *out)
{
    const plumb_vec3 ends[2] = {piece[0].place, piece[1].place};
    /* No link gets deeper than this, so a piece that does is past a solid that the rope never met.
     */
    float deepest = -pl_rope_spacing(rope);
    out->distance = clearance;
    for (nearby_solids walk = {rope, bounds_about(ends, 2, clearance), 0, 0, NULL, NULL};
         next_neighbor(&walk);) {
        while (!is_settled_against(piece, walk.neighbor) && next_of_neighbor(&walk)) {
            pl_sighting found = {.neighbor = walk.neighbor, .solid = walk.solid};
            if (cut_solid(walk.solid, piece, rope->def.radius, clearance, &found) &&
                found.distance < out->distance && found.distance > deepest) {
                *out = found;
            }
        }
    }
    return out->distance < clearance;
}

/* The share of a move that a point can make. */
static float free_share(const pl_rope *rope, plumb_vec3 from, plumb_vec3 move)
{
    const plumb_vec3 ends[2] = {from, v3_add(from, move)};
    const wide3 starts[2] = {w3_all(from), w3_all(from)};
    const wide3 moves[2] = {w3_all(move), w3_all(move)};
    float core = CORE * rope->def.radius;
    float share = 1;
    for (nearby_solids walk = {.rope = rope, .box = bounds_about(ends, 2, core)};
         v3_length(move) > core && next_solid(&walk);) {
        pl_impact impact = PL_WIDE(pl_sweep)(walk.solid, starts, moves, true, core);
        share = impact.hits ? pl_min(share, impact.time) : share;
    }
    return share;
}

/* Finds the nearest solid to a point, and of those that touch it the one that best bears the pull.
 */
static void feel_round(const pl_rope *rope, plumb_vec3 point, plumb_vec3 pull, pl_sighting *nearest,
                       pl_sighting *bearer)
{
    float radius = rope->def.radius;
    float best_press = -INFINITY;
    nearest->distance = OFF_SURFACE * radius;
    for (nearby_solids walk = {.rope = rope, .box = bounds_about(&point, 1, nearest->distance)};
         next_solid(&walk);) {
        pl_nearest found = nearest_to(walk.solid, point);
        pl_sighting sighting = {walk.neighbor,       walk.solid,     point,
                                plain(found.normal), found.distance, 0};
        if (found.distance < nearest->distance && found.distance > 0) {
            *nearest = sighting;
        }
        float press = -v3_dot(pull, sighting.normal);
        if (fabsf(found.distance - radius) < 0.02f * radius && press > best_press) {
            best_press = press;
            *bearer = sighting;
        }
    }
}

bool pl_probe_seat(const pl_rope *rope, plumb_vec3 from, plumb_vec3 move, plumb_vec3 pull,
                   pl_sighting *out)
{
    float radius = rope->def.radius;
    plumb_vec3 point = v3_add_scaled(from, move, free_share(rope, from, move));
    for (uint32_t push = 0; push < MAX_PUSHES; push++) {
        pl_sighting nearest = {0};
        feel_round(rope, point, pull, &nearest, out);
        if (!nearest.solid) {
            return false;
        }
        point = v3_add_scaled(point, nearest.normal, radius - nearest.distance);
        if (fabsf(nearest.distance - radius) < 0.01f * radius) {
            out->place = point;
            return true;
        }
    }
    return false;
}

bool pl_probe_nodes_are_clear(const pl_rope *rope, uint32_t first, uint32_t last)
{
    const pl_node *nodes = rope->current.nodes;
    float core = CORE * rope->def.radius;
    plumb_bounds box = bounds_empty();
    for (uint32_t i = first; i <= last; i++) {
        box = bounds_include(box, nodes[i].position);
    }
    plumb_vec3 middle = nodes[(first + last) / 2].position;
    for (nearby_solids walk = {.rope = rope, .box = bounds_grow(box, core)}; next_solid(&walk);) {
        pl_nearest plane = nearest_to(walk.solid, middle);
        plumb_vec3 normal = plain(plane.normal);
        float lowest = v3_dot(middle, normal) - plane.distance + core;
        for (uint32_t i = first; i <= last; i++) {
            if (v3_dot(nodes[i].position, normal) < lowest) {
                return false;
            }
        }
    }
    return true;
}

bool pl_probe_link_cuts_in(const pl_rope *rope, uint32_t link)
{
    const plumb_vec3 ends[2] = {rope->current.nodes[link].position,
                                rope->current.nodes[link + 1].position};
    float core = CORE * rope->def.radius;
    for (nearby_solids walk = {.rope = rope, .box = bounds_about(ends, 2, core)};
         next_solid(&walk);) {
        pl_segments part = {.ends = {w3_all(ends[0]), w3_all(ends[1])}};
        PL_WIDE(pl_segments_measure)(&part, walk.solid);
        pl_separation plane = PL_WIDE(pl_separate)(walk.solid, &part, true, core);
        if (pl_min(plane.gaps[0], plane.gaps[1]) < core) {
            return true;
        }
    }
    return false;
}

/* Along the rope, the normal turns about an edge or a cylinder's axis, however the rope crosses. */
static plumb_vec3 axis_at(const pl_sighting *sighting, plumb_vec3 tangent, float radius)
{
    tangent = v3_unit_or(v3_flatten(tangent, sighting->normal), v3_perpendicular(sighting->normal));
    plumb_vec3 ahead = v3_add_scaled(sighting->place, tangent, radius / 2);
    plumb_vec3 behind = v3_add_scaled(sighting->place, tangent, -radius / 2);
    plumb_vec3 turn = v3_sub(plain(nearest_to(sighting->solid, ahead).normal),
                             plain(nearest_to(sighting->solid, behind).normal));
    plumb_vec3 across = v3_cross(sighting->normal, tangent);
    return v3_length(turn) > 1e-3f ? v3_unit_or(v3_cross(sighting->normal, turn), across) : across;
}

void pl_bend_seat(pl_anchor *bend, const pl_rope *rope, const pl_sighting *sighting,
                  plumb_vec3 tangent)
{
    const pl_neighbor *neighbor = sighting->neighbor;
    bend->kind = PLUMB_ANCHOR_BEND;
    bend->body = neighbor->body;
    bend->motion = (uint16_t)neighbor->state.motion;
    bend->seat.rotation = neighbor->state.pose.rotation;
    bend->friction = neighbor->friction;
    bend->is_moving = neighbor->is_moving;
    bend->is_fresh = true;
    bend->place = sighting->place;
    bend->offset = pose_unapply(neighbor->state.pose, sighting->place);
    bend->seat.normal = quat_unrotate(bend->seat.rotation, sighting->normal);
    bend->seat.axis =
        quat_unrotate(bend->seat.rotation, axis_at(sighting, tangent, rope->def.radius));
}
