/* Which bends the spans' tensions press onto their bodies. A wrap is loaded from its tense side, as
 * far as the nodes lie on it. Loose turns stay with the nodes until they are drawn tight. */
#include "rope/anchor/wraps.h"

/* A loaded wrap keeps the rope that it had as a slack one, up to this many times its own length. */
#define MOST_PACKING 1.3f
/* A bend that is no longer pulled stays loaded while its pressure fades, over these seconds, from
 * at most so many times the faintest that counts. */
#define PRESSURE_MEMORY 0.1f
#define MOST_REMEMBERED 1e3f
/* Tensions that load a wrap, in weights of the span that has them: where a body or a hand can give
 * way, where none can, and for the nodes' own, in weights of the whole rope. */
#define LOADING_IF_MOBILE 0.05f
#define LOADING 1.0f
#define LOADING_BY_NODES 300.0f
/* A wrap with less friction times angle lets strained nodes slide through by themselves. */
#define BINDING_EXPONENT 3.0f

/* How one side of a wrap pulls on it. */
typedef struct wrap_side {
    float tension; /* 0 if it is too little to load anything */
    float strain;  /* the nodes' own tension, where that is great */
    bool is_tight; /* straight, and to something that leads the nodes */
} wrap_side;

static wrap_side side_of(const pl_rope *rope, pl_cursor *cursor, const pl_anchor *bend,
                         bool toward_end)
{
    const pl_anchor *piece = toward_end ? bend : bend - 1;
    const pl_anchor *other = toward_end ? bend + 1 : bend - 1;
    float rest = pl_piece_rest(piece);
    float weight = pl_rope_heft(rope) * pl_max(rest, 0.5f);
    float least = weight * (piece->is_mobile ? LOADING_IF_MOBILE : LOADING);
    float slack = rest - pl_piece_length(piece);
    wrap_side side = {
        .tension = piece->tension > (pl_is_loaded(bend) ? least / 2 : least) ? piece->tension : 0,
        .is_tight = (pl_is_hold(other) || pl_is_loaded(other)) &&
                    slack < PL_TAUT_SLACK * rest + rope->def.radius / 4,
    };
    if (!pl_is_loaded(bend) && !pl_is_free_end(other)) {
        float pull = pl_node_pull(rope, cursor, bend, toward_end);
        /* Nodes that are flung about pull hard too, and are better left to their contacts. */
        side.tension = piece->is_mobile || side.tension > 2 * pull ? side.tension : 0;
        side.strain = pull > LOADING_BY_NODES * pl_rope_heft(rope) * rope->length ? pull : 0;
    }
    if (!pl_is_loaded(bend) && pl_are_bends_of_one_body(bend, other) &&
        rest < pl_rope_spacing(rope)) {
        side.tension = pl_max(side.tension, other->pressure);
    }
    return side;
}

/* The least share of its tension that a rope can keep over a bend: e to the minus friction·angle.
 */
static float kept_over(const pl_anchor *bend)
{
    float x = bend->friction * bend->angle;
    return 1 / (1 + x * (1 + x * (0.5f + x / 6)));
}

/* A tied wrap that is locked keeps one bend loaded, or its nodes could slide by themselves. */
static const pl_anchor *lock_of(const pl_rope *rope, const pl_anchor *first, const pl_anchor *last)
{
    bool has_loaded_part =
        (pl_are_bends_of_one_body(first - 1, first) && pl_is_loaded(first - 1)) ||
        (pl_are_bends_of_one_body(last, last + 1) && pl_is_loaded(last + 1));
    return pl_is_locked(rope, first) && (pl_is_loaded(first) || !has_loaded_part)
               ? first + (last - first) / 2
               : NULL;
}

/* For the readings: the least tension that the spans leave each piece within a wrap. */
static void spread_tension(pl_anchor *first, pl_anchor *last)
{
    float ahead = last->tension;
    float behind = first[-1].tension;
    float least = pl_min(ahead, behind);
    for (pl_anchor *bend = last; bend > first; bend--) {
        ahead *= kept_over(bend);
        bend[-1].tension = pl_max(ahead, least);
    }
    for (pl_anchor *bend = first; bend < last; bend++) {
        behind *= kept_over(bend);
        bend->tension = pl_max(bend->tension, behind);
    }
}

/* One wrap, loaded or slack throughout. Each bend's `slide` holds the pressure that it will have.
 */
typedef struct wrap {
    pl_rope *rope;
    pl_cursor *cursor;
    pl_anchor *first, *last;
} wrap;

static void press_from(const wrap *w, float tension, int32_t way)
{
    if (tension == 0) {
        return;
    }
    bool is_loaded = pl_is_loaded(w->first);
    float spacing = pl_rope_spacing(w->rope);
    /* Links are too long to lie round a part of a small wrap. */
    float reach =
        is_loaded || w->last->mark - w->first->mark < (double)spacing
            ? INFINITY
            : w->rope->def.radius / 2 + spacing * pl_turn_of_a_link(w->rope, w->first, w->last) / 6;
    pl_anchor *start = way > 0 ? w->first : w->last;
    for (pl_anchor *bend = start; bend >= w->first && bend <= w->last; bend += way) {
        float distance = 0;
        if (!is_loaded && bend->slide == 0) {
            pl_anchor guess = *bend;
            if (bend != start) {
                guess.mark =
                    bend[-way].node_mark + way * (double)pl_piece_arc(way > 0 ? bend - 1 : bend);
            }
            bend->node_mark = pl_find_mark(w->rope, w->cursor, &guess, &distance);
        }
        if (distance > reach) {
            return;
        }
        bend->slide = pl_max(bend->slide, tension);
    }
}

/* Bends that are loaded anew take their marks from the nodes, spread evenly. */
static void take_from_nodes(const pl_rope *rope, pl_anchor *first, pl_anchor *last)
{
    float arc = pl_wrap_arc(first, last);
    float rest = (float)(last->node_mark - first->node_mark);
    float packing = pl_clamp(arc > 0 ? rest / arc : 0, pl_tight_packing(rope, first), MOST_PACKING);
    double mark = first->node_mark + (double)((rest - packing * arc) / 2);
    for (pl_anchor *bend = first; bend <= last; bend++) {
        bend->mark = mark;
        bend->packing = bend < last ? packing : pl_tight_packing(rope, bend);
        bend->looseness = 0;
        mark += bend < last ? (double)(packing * pl_piece_arc(bend)) : 0;
    }
}

static void take_pressures(const wrap *w)
{
    bool was_loaded = pl_is_loaded(w->first);
    pl_anchor *run = w->first;
    for (pl_anchor *bend = w->first; bend <= w->last; bend++) {
        bend->pressure = bend->slide;
        if (!pl_is_loaded(bend)) {
            w->rope->is_uneven |= pl_has_node(bend);
            bend->node = PL_NO_NODE;
            run = bend + 1;
        } else if (!was_loaded && (bend == w->last || bend[1].slide == 0)) {
            take_from_nodes(w->rope, run, bend);
        }
    }
}

/* A path that doubles back on itself has lost its way, and must not lead the nodes. */
static bool is_tangled(const pl_anchor *first, const pl_anchor *last)
{
    for (const pl_anchor *bend = first; bend <= last && first < last; bend++) {
        if (bend->angle > 0.75f * PL_PI) {
            return true;
        }
    }
    return false;
}

static void load_wrap(pl_rope *rope, pl_cursor *cursor, pl_anchor *first, pl_anchor *last, float dt)
{
    wrap_side sides[2] = {side_of(rope, cursor, first, false), side_of(rope, cursor, last, true)};
    bool is_held = sides[0].is_tight && sides[1].is_tight;
    if ((sides[0].strain > 0 || sides[1].strain > 0) &&
        (is_held || pl_wrap_exponent(first, last) > BINDING_EXPONENT)) {
        sides[0].tension += sides[0].strain;
        sides[1].tension += sides[1].strain;
    }
    /* Rope that runs in fast from a slack side must go round by its own contacts: the links that a
     * guide would join are what keeps it out of the body. A load that drags it straightens it. */
    const pl_anchor *behind = first->flow > 0 ? first - 1 : last;
    const pl_anchor *ahead = first->flow > 0 ? last : first - 1;
    bool is_rushed = fabsf(first->flow) * dt > pl_rope_spacing(rope) / 2 && behind->strung == 0;
    if ((is_rushed && !(pl_is_loaded(first) && ahead->is_mobile)) || is_tangled(first, last)) {
        sides[0] = sides[1] = (wrap_side){0};
        is_held = false;
    }
    float memory = sides[0].is_tight || sides[1].is_tight ? 1 / (1 + dt / PRESSURE_MEMORY) : 0;
    float faintest = LOADING_IF_MOBILE * pl_rope_heft(rope) / 4;
    const pl_anchor *lock = lock_of(rope, first, last);
    for (pl_anchor *bend = first; bend <= last; bend++) {
        float remembered = pl_min(bend->pressure, MOST_REMEMBERED * faintest) * memory;
        bool must_stay = (is_held && pl_is_loaded(bend)) || bend == lock;
        bend->slide = remembered > faintest ? remembered : (must_stay ? faintest : 0);
        bend->node_mark = pl_is_loaded(bend) ? bend->node_mark : bend->mark;
    }
    wrap pressed = {rope, cursor, first, last};
    press_from(&pressed, sides[0].tension, 1);
    press_from(&pressed, sides[1].tension, -1);
    take_pressures(&pressed);
    spread_tension(first, last);
}

/* Rope that runs through a wrap takes what was packed into it along, and rope that was wound on
 * stretched shrinks back. */
static void unpack(const pl_rope *rope, pl_anchor *first, pl_anchor *last, float dt)
{
    float run = fabsf(first->flow) * dt;
    float share = run > 0 ? run / (run + (float)(last->mark - first->mark)) : 0;
    for (pl_anchor *bend = first; bend <= last; bend++) {
        if (share > 0 || bend->packing < 0.99f) {
            float tight = pl_tight_packing(rope, bend);
            bend->packing = pl_lerp(bend->packing, tight, bend->packing < tight ? 0.2f : share);
        }
    }
}

/* Else it rouses the wrap's bends, if it has dormant ones. Those keep their tensions meanwhile. */
static bool stays_dormant(pl_anchor *first, pl_anchor *last)
{
    pl_anchor *keeper = pl_wrap_keeper(first, last);
    if (!keeper) {
        return false;
    }
    float tension = pl_max(first[-1].tension, last->tension);
    bool stays = first->flow == 0 && fabsf(tension - keeper->dormant.tension) < 0.5f * tension;
    for (pl_anchor *bend = keeper; !stays && bend < last; bend++) {
        bend->dormant = (pl_dormancy){0};
        bend->flow = first->flow;
    }
    return stays;
}

void pl_rope_load_wraps(pl_rope *rope, float dt)
{
    pl_cursor cursor = pl_cursor_of(&rope->current);
    PL_FOR_ANCHORS (rope, first) {
        pl_anchor *last = pl_gate_end(rope, first);
        if (pl_is_bend(first) && !stays_dormant(first, last)) {
            unpack(rope, first, last, dt);
            load_wrap(rope, &cursor, first, last, dt);
        }
        first = last;
    }
}
