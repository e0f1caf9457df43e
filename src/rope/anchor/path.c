/* Adding bends where the path meets things, and dropping those that lift off. */
#include "rope/anchor/path.h"

#include "rope/anchor/probe.h"
#include "rope/anchor/readings.h"

/* In radii of the rope: a piece that comes nearer a solid than this gets a bend. That puts them 15°
 * apart on a post of ten radii, and 50° on a sharp edge. A bend has no piece shorter than the
 * second.
 */
#define CLEARANCE 0.9f
#define SHORTEST_PIECE 0.05f

enum { MAX_NEW_BENDS = 128, ROUNDS_IN_A_STEP = 4 };

static bool is_bend_on(const pl_anchor *anchor, plumb_body_id body)
{
    return pl_is_bend(anchor) && anchor->body.bits == body.bits;
}

/* With no new bends, a wrap can still grow and shrink. */
static bool may_bend(const pl_path_work *work, const pl_anchor *piece, plumb_body_id body)
{
    const pl_rope *rope = work->rope;
    if (rope->def.new_bends || !rope->readings.have_begun) {
        return true;
    }
    return work->is_tracing ? pl_rope_winding_on(rope, body) != NULL
                            : is_bend_on(piece, body) || is_bend_on(piece + 1, body);
}

/* A bend is born loaded on a taut piece, and inside a loaded wrap. */
static float pressure_on(const pl_anchor *piece)
{
    float inside = pl_min(piece[0].pressure, piece[1].pressure);
    return piece->strung > 0 ? pl_max(pl_max(piece->tension, inside), 1e-9f) : inside;
}

static pl_anchor *add_bend(const pl_path_work *work, uint32_t index, const pl_sighting *sighting)
{
    pl_rope *rope = work->rope;
    float shortest = 2 * SHORTEST_PIECE * rope->def.radius;
    if (rope->anchors.count >= PL_MAX_ANCHORS ||
        !pl_had_room(work->context, pl_rope_reserve_anchor(rope, &work->context->memory))) {
        return NULL;
    }
    const pl_anchor *piece = rope->anchors.items + index;
    float before = v3_distance(sighting->place, piece[0].place);
    float after = v3_distance(sighting->place, piece[1].place);
    /* A short piece that seems to need a long way round has gone through something thin. */
    bool is_detour = pl_is_bend(piece) && pl_is_bend(piece + 1) &&
                     before + after > 1.3f * pl_piece_length(piece) &&
                     pl_piece_length(piece) < 3 * rope->def.radius;
    if (is_detour || pl_min(before, after) < shortest ||
        !may_bend(work, piece, sighting->neighbor->body)) {
        return NULL;
    }
    float share = before / (before + after);
    pl_anchor bend = {.mark = piece->mark + (double)(share * pl_piece_rest(piece)),
                      .node = PL_NO_NODE,
                      .packing = pl_are_bends_of_one_body(piece, piece + 1) ? piece->packing : 0,
                      .pressure = pressure_on(piece),
                      .flow = pl_is_bend(piece) ? piece[0].flow : piece[1].flow,
                      .tension = piece->tension,
                      .strung = piece->strung,
                      .from = sighting->place};
    pl_bend_seat(&bend, rope, sighting, v3_sub(piece[1].place, piece[0].place));
    rope->trace_drift += pl_is_loaded(&bend) || work->is_tracing ? 0 : rope->def.radius;
    return pl_rope_insert_anchor(rope, index + 1, &bend);
}

/* Bends a piece round what it meets as it moves: from each hit, its two halves go on by themselves.
 * Returns how many bends that took, which is at most `room`. */
/* NOLINTNEXTLINE(misc-no-recursion): each call has less room than its caller */
static uint32_t catch_piece(const pl_path_work *work, uint32_t index, const pl_piece_move *move,
                            uint32_t room)
{
    const pl_anchor *piece = work->rope->anchors.items + index;
    pl_sighting hit;
    if (room == 0 || !pl_probe_sweep(work->rope, piece, move, &hit)) {
        return 0;
    }
    float left = move->seconds * (1 - hit.time);
    bool is_moving = hit.neighbor->is_moving;
    plumb_pose from_start =
        is_moving ? pl_neighbor_to_end(hit.neighbor, move->seconds) : pose_identity();
    plumb_pose from_hit = is_moving ? pl_neighbor_to_end(hit.neighbor, left) : pose_identity();
    plumb_vec3 ends[2];
    for (uint32_t i = 0; i < 2; i++) {
        ends[i] = pose_unapply(
            from_hit, v3_lerp(pose_apply(from_start, move->from[i]), piece[i].place, hit.time));
    }
    if (!add_bend(work, index, &hit)) {
        return 0;
    }
    plumb_vec3 bend = pose_unapply(from_hit, hit.place);
    uint32_t added =
        1 + catch_piece(work, index, &(pl_piece_move){{ends[0], bend}, left}, room - 1);
    return added +
           catch_piece(work, index + added, &(pl_piece_move){{bend, ends[1]}, left}, room - added);
}

/* A piece that lies still on a body is pressed onto it, and can be moved by nothing else. */
static bool is_inert(const pl_anchor *piece)
{
    return piece->dormant.count > 0 ||
           (pl_are_bends_of_one_body(piece, piece + 1) && !piece[0].is_fresh &&
            !piece[1].is_fresh && piece[1].node == piece->node + 1 && pl_has_node(piece));
}

static void sweep(const pl_path_work *work, float seconds)
{
    for (uint32_t i = 0; i + 1 < work->rope->anchors.count; i++) {
        const pl_anchor *piece = work->rope->anchors.items + i;
        if (is_inert(piece)) {
            i += piece->dormant.count;
        } else if (seconds > 0 || piece[0].is_fresh || piece[1].is_fresh) {
            i += catch_piece(work, i, &(pl_piece_move){{piece[0].from, piece[1].from}, seconds},
                             MAX_NEW_BENDS);
        }
    }
}

uint32_t pl_path_lift_out(const pl_path_work *work, uint32_t piece, float clearance)
{
    const pl_rope *rope = work->rope;
    uint32_t added = 0;
    for (uint32_t i = piece; i <= piece + added && added < MAX_NEW_BENDS;) {
        pl_sighting cut;
        if (pl_probe_cut(rope, rope->anchors.items + i, clearance * rope->def.radius, &cut) &&
            add_bend(work, i, &cut)) {
            added++;
        } else {
            i++;
        }
    }
    return added;
}

/* The piece that takes the place of a loaded bend's two holds as much rope as they did. */
static void join_packing(pl_anchor *bend)
{
    if (pl_is_loaded(bend - 1) && pl_is_loaded(bend) && bend[-1].packing > 0 && bend->packing > 0) {
        float before = pl_piece_length(bend - 1);
        bend[-1].packing = pl_lerp(bend->packing, bend[-1].packing,
                                   before / pl_max(before + pl_piece_length(bend), 1e-9f));
    }
}

uint32_t pl_path_let_go(const pl_path_work *work, uint32_t index)
{
    pl_rope *rope = work->rope;
    join_packing(rope->anchors.items + index);
    uint32_t added = 0;
    for (; added < MAX_NEW_BENDS; added++) {
        pl_anchor *runner = rope->anchors.items + index + added;
        pl_piece_move move = {{runner[-1].place, runner->place}, 0};
        runner->place = runner[1].place;
        runner->is_fresh = true;
        pl_sighting hit;
        if (!pl_probe_sweep(rope, runner - 1, &move, &hit)) {
            break;
        }
        runner->place = v3_lerp(move.from[1], runner->place, hit.time);
        runner->mark += (double)(hit.time * pl_piece_rest(runner));
        pl_anchor *bend = add_bend(work, index + added - 1, &hit);
        if (!bend) {
            break;
        }
        /* However slack the rope is further back, it has only just passed here. */
        bend->mark = fmax(bend[1].mark - (double)pl_piece_length(bend), bend->mark);
    }
    pl_anchor *runner = rope->anchors.items + index + added;
    rope->is_uneven |= pl_has_node(runner);
    runner[-1].strung = runner->strung > 0 ? runner[-1].strung : 0;
    runner[-1].tension =
        pl_is_bend(runner - 1) && !pl_is_bend(runner + 1) ? runner->tension : runner[-1].tension;
    pl_rope_erase_anchors(rope, runner, 1);
    return added;
}

/* It pulls off its surface, or doubles back on it, or is as good as one with its neighbour. */
static bool has_lifted(const pl_rope *rope, const pl_anchor *bend)
{
    plumb_vec3 back = pl_direction_to(bend, bend - 1);
    plumb_vec3 forth = pl_direction_to(bend, bend + 1);
    plumb_vec3 over =
        quat_rotate(bend->seat.rotation, v3_cross(bend->seat.normal, bend->seat.axis));
    /* Only a piece to a hold inside the solid goes steeply into it. */
    const float steep = 0.7f;
    bool dives = (pl_is_hold(bend - 1) && pl_bend_press(bend, back) > steep) ||
                 (pl_is_hold(bend + 1) && pl_bend_press(bend, forth) > steep);
    return dives || pl_bend_press(bend, v3_add(back, forth)) < 1e-5f ||
           v3_dot(back, over) * v3_dot(forth, over) > 0 ||
           pl_min(pl_piece_length(bend), pl_piece_length(bend - 1)) <
               SHORTEST_PIECE * rope->def.radius;
}

static void drop_lifted(const pl_path_work *work)
{
    const pl_rope *rope = work->rope;
    uint32_t tries = 2 * rope->anchors.count;
    for (uint32_t i = 1; i + 1 < rope->anchors.count && tries > 0;) {
        const pl_anchor *anchor = rope->anchors.items + i;
        if (!pl_is_bend(anchor) || !pl_bend_is_stirred(anchor) || !has_lifted(rope, anchor)) {
            i += 1 + anchor->dormant.count;
            continue;
        }
        tries--;
        uint32_t added = pl_path_let_go(work, i);
        i = added > 0 ? i + added : pl_max_u32(i - 1, 1);
    }
}

/* A piece across a sharp edge turns by twice the angle whose cosine is its clearance. */
static float clearance_of(const pl_rope *rope)
{
    float sharpest = pl_max(rope->def.max_bend_angle, 10 * PL_DEGREE);
    return sharpest > 1 ? CLEARANCE : pl_max(pl_cos(sharpest / 2), CLEARANCE);
}

void pl_path_tighten(const pl_path_work *work, uint32_t rounds)
{
    pl_rope *rope = work->rope;
    float clearance = clearance_of(rope);
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->is_blocked = false;
    }
    for (uint32_t round = 0;; round++) {
        drop_lifted(work);
        for (uint32_t i = 0; i + 1 < rope->anchors.count; i++) {
            const pl_anchor *piece = rope->anchors.items + i;
            if (is_inert(piece)) {
                i += piece->dormant.count;
            } else if (round == 0 || piece[0].is_fresh || piece[1].is_fresh) {
                i += pl_path_lift_out(work, i, clearance);
            }
        }
        PL_FOR_ANCHORS (rope, anchor) {
            anchor->has_changed |= anchor->is_fresh;
            anchor->from = anchor->place;
        }
        rope->path_is_settled = round < rounds && !pl_path_slide(rope);
        if (rope->path_is_settled || round == rounds) {
            return;
        }
        sweep(work, 0);
    }
}

void pl_path_follow(pl_rope *rope, pl_context *context, float dt)
{
    pl_path_work work = {rope, context, false};
    sweep(&work, dt);
    pl_path_tighten(&work, ROUNDS_IN_A_STEP);
}
