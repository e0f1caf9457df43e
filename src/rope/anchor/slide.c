/* Sliding a path's bends over their surfaces, all together.
 *
 * A bend slides by x along its axis a. With the pieces' unit directions u and lengths l, and
 * ⟨a, b⟩ᵢ = (a·b − (a·uᵢ)·(b·uᵢ)) / lᵢ, Newton's step toward the shortest path is tridiagonal:
 *
 *     (⟨aᵢ, aᵢ⟩ᵢ₋₁ + ⟨aᵢ, aᵢ⟩ᵢ)·xᵢ − ⟨aᵢ₋₁, aᵢ⟩ᵢ₋₁·xᵢ₋₁ − ⟨aᵢ, aᵢ₊₁⟩ᵢ·xᵢ₊₁ = aᵢ·(uᵢ − uᵢ₋₁) − fᵢ
 *
 * where f is as much friction as the bend's press gives. One that friction holds well has x = 0. */
#include "rope/anchor/path.h"
#include "rope/anchor/probe.h"
#include "rope/anchor/wraps.h"

/* In radii of the rope. */
#define LONGEST_SLIDE 8.0f
#define SHORTEST_SLIDE 0.02f
/* A bend that needs this share of its friction slides with its neighbours. */
#define NEARLY_SLIDING 0.9f
/* A locked wrap has at least this much across the rope. */
#define LOCKED_FRICTION 0.5f

enum { MAX_TRIES = 4 };

static plumb_vec3 axis_of(const pl_anchor *anchor)
{
    return pl_is_bend(anchor) ? quat_rotate(anchor->seat.rotation, anchor->seat.axis) : v3_zero();
}

static float stiffness(const pl_anchor *piece, plumb_vec3 a, plumb_vec3 b)
{
    plumb_vec3 edge = v3_sub(piece[1].place, piece[0].place);
    float inverse = 1 / pl_max(v3_length(edge), 1e-6f);
    /* A rope that runs along an edge would otherwise have none. */
    const float kept = 0.999f;
    return (v3_dot(a, b) - kept * v3_dot(a, edge) * v3_dot(b, edge) * inverse * inverse) * inverse;
}

/* The pull along its axis, and the most that friction can hold. */
static float sideways_pull(const pl_rope *rope, const pl_anchor *bend, float *out_held)
{
    plumb_vec3 pull = pl_bend_pull(bend);
    float friction = pl_max(bend->friction, pl_is_locked(rope, bend) ? LOCKED_FRICTION : 0);
    *out_held = friction * pl_max(pl_bend_press(bend, pull), 0);
    return v3_dot(pull, axis_of(bend));
}

static bool may_slide(const pl_rope *rope, const pl_anchor *bend)
{
    float held = 0;
    return fabsf(sideways_pull(rope, bend, &held)) >= NEARLY_SLIDING * held;
}

static bool any_is_pulled_loose(const pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, bend) {
        float held = 0;
        if (pl_is_bend(bend) && !bend->is_blocked && pl_bend_is_stirred(bend) &&
            fabsf(sideways_pull(rope, bend, &held)) > held + 1e-4f) {
            return true;
        }
    }
    return false;
}

/* Leaves each bend's move in `slide`, and returns the longest. */
static float find_slides(pl_rope *rope)
{
    float behind = 0; /* the last piece's coupling */
    PL_FOR_ANCHORS (rope, bend) {
        bend->slide = bend->coupling = 0;
        float held = 0;
        float force =
            pl_is_bend(bend) && !bend->is_blocked ? sideways_pull(rope, bend, &held) : NAN;
        if (!(fabsf(force) >= NEARLY_SLIDING * held)) {
            behind = 0;
            continue;
        }
        plumb_vec3 axis = axis_of(bend);
        float own = stiffness(bend - 1, axis, axis) + stiffness(bend, axis, axis);
        float pivot = pl_max(own - behind * bend[-1].coupling, 1e-5f * own);
        bend->slide = (force - pl_clamp(force, -held, held) + behind * bend[-1].slide) / pivot;
        behind = stiffness(bend, axis, axis_of(bend + 1));
        bend->coupling = behind / pivot;
    }
    float longest = 0;
    for (pl_anchor *bend = pl_last_anchor(rope) - 1; bend > pl_first_anchor(rope); bend--) {
        bend->slide += bend->coupling * bend[1].slide;
        longest = pl_max(longest, fabsf(bend->slide));
    }
    return longest;
}

static plumb_vec3 pull_before_sliding(const pl_anchor *bend)
{
    return v3_add(v3_unit_or(v3_sub(bend[-1].from, bend->from), v3_zero()),
                  v3_unit_or(v3_sub(bend[1].from, bend->from), v3_zero()));
}

/* Puts the bends' places where a share of their slides takes them. False if one leaves its surface,
 * unless this is the last try. One that something is in the way of is blocked. */
static bool try_slides(pl_rope *rope, float share, bool is_last_try, bool *out_any_blocked)
{
    PL_FOR_ANCHORS (rope, bend) {
        if (bend->slide == 0) {
            continue;
        }
        plumb_vec3 move = v3_scale(axis_of(bend), share * bend->slide);
        pl_sighting seat;
        bool is_seated = pl_probe_seat(rope, bend->from, move, pull_before_sliding(bend), &seat);
        if (!is_seated && !is_last_try) {
            return false;
        }
        bend->place = is_seated ? seat.place : bend->from;
        float lacking =
            v3_length(move) / 2 - v3_dot(v3_sub(bend->place, bend->from), v3_unit_or(move, move));
        if (lacking > SHORTEST_SLIDE * rope->def.radius / 4 || !is_seated) {
            *out_any_blocked = bend->is_blocked = true;
        }
    }
    return true;
}

/* From the differences, since two lengths would be the same in floats. */
static bool is_shorter(const pl_rope *rope)
{
    double gained = 0;
    for (const pl_anchor *piece = pl_first_anchor(rope); piece < pl_last_anchor(rope); piece++) {
        plumb_vec3 before = v3_sub(piece[1].from, piece[0].from);
        plumb_vec3 after = v3_sub(piece[1].place, piece[0].place);
        plumb_vec3 change =
            v3_sub(v3_sub(piece[0].place, piece[0].from), v3_sub(piece[1].place, piece[1].from));
        gained += (double)(v3_dot(change, v3_add(before, after)) /
                           pl_max(v3_length(before) + v3_length(after), 1e-9f));
    }
    return gained > 0;
}

static void take_slides(pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, bend) {
        pl_sighting seat;
        if (bend->slide != 0 &&
            pl_probe_seat(rope, bend->place, v3_zero(), pl_bend_pull(bend), &seat)) {
            pl_bend_seat(bend, rope, &seat, v3_sub(bend[1].place, bend[-1].place));
        } else {
            bend->place = bend->from;
        }
    }
}

/* A slide can spread to dormant bends only through the live one beside them. */
static void rouse_if_reached(pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, keeper) {
        if (keeper->dormant.count > 0 &&
            (may_slide(rope, keeper) || may_slide(rope, pl_next_live(keeper)))) {
            keeper->dormant = (pl_dormancy){0};
        }
    }
}

bool pl_path_slide(pl_rope *rope)
{
    bool is_loose = any_is_pulled_loose(rope);
    if (is_loose) {
        rouse_if_reached(rope);
    }
    float longest = is_loose ? find_slides(rope) : 0;
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->is_fresh = false;
    }
    float share = pl_min(LONGEST_SLIDE * rope->def.radius / longest, 1);
    bool any_blocked = false;
    for (uint32_t try = 1;
         try <= MAX_TRIES && !any_blocked && share * longest > SHORTEST_SLIDE * rope->def.radius;
         try++) {
        if (try_slides(rope, share, try == MAX_TRIES, &any_blocked) && is_shorter(rope)) {
            take_slides(rope);
            return true;
        }
        share /= 3;
    }
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->place = anchor->from;
        anchor->is_fresh = any_blocked && anchor->slide != 0;
    }
    return any_blocked;
}
