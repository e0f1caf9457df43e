/* Finding a taut path from the nodes. A runner goes along them, and the straight piece behind it
 * catches on whatever they lie round. */
#include "rope/anchor/path.h"
#include "rope/anchor/probe.h"

/* A link may have been laid across a corner. Nearer than this many radii, it is bent round it. */
#define LAID_CLEARANCE 0.6f

enum { ROUNDS_IN_A_TRACE = 8 };

/* How many links on from a node the runner can go straight, trying `links` first. */
static uint32_t stride_from(const pl_rope *rope, uint32_t node, uint32_t links)
{
    while (links > 1 && !pl_probe_nodes_are_clear(rope, node, node + links)) {
        links = (links + 1) / 2;
    }
    return links;
}

/* Of two neighbouring anchors that have nodes. Returns the index that the second then has. */
static uint32_t trace_stretch(const pl_path_work *work, uint32_t index)
{
    pl_rope *rope = work->rope;
    const pl_anchor *first = &rope->anchors.items[index];
    uint32_t last_node = first[1].node;
    uint32_t node = first->node;
    pl_anchor runner = {.mark = first->node_mark, .kind = PL_ANCHOR_RUNNER, .node = PL_NO_NODE};
    uint32_t end = index + 1;
    uint32_t links = last_node - node;
    for (bool has_runner = false;; has_runner = true) {
        links = stride_from(rope, node, pl_min_u32(2 * links, last_node - node));
        runner.mark += (double)pl_rope_rest_between(rope, node, node + links);
        node += links;
        runner.place = rope->current.nodes[node].position;
        bool goes_on =
            node < last_node &&
            pl_had_room(work->context, pl_rope_reserve_anchor(rope, &work->context->memory));
        if (goes_on) {
            pl_rope_insert_anchor(rope, end, &runner);
        }
        uint32_t behind = end - 1;
        rope->anchors.items[behind].is_fresh = true;
        end += links == 1 ? pl_path_lift_out(work, behind, LAID_CLEARANCE) : 0;
        end += has_runner ? pl_path_let_go(work, behind) - 1 : 0;
        if (!goes_on) {
            return end;
        }
        end++;
    }
}

/* A taut stretch is straight, and its path is followed from step to step. */
static bool is_slack(const pl_anchor *first, const pl_anchor *last)
{
    for (const pl_anchor *bend = first + 1; bend < last; bend++) {
        if (pl_is_loaded(bend)) {
            return false;
        }
    }
    return first->strung == 0 && (last->node > first->node + 1 || !pl_is_bend(first));
}

void pl_path_trace(pl_rope *rope, pl_context *context)
{
    pl_path_work work = {rope, context, true};
    bool needs_tightening = rope->path_is_stale;
    for (uint32_t i = 0; i + 1 < rope->anchors.count;) {
        pl_anchor *first = &rope->anchors.items[i];
        if (first->dormant.count > 0) {
            i += first->dormant.count + 1;
            continue;
        }
        uint32_t bends = (uint32_t)(pl_next_with_node(first) - first) - 1;
        if (!is_slack(first, first + bends + 1)) {
            i += bends + 1;
            continue;
        }
        needs_tightening = true;
        pl_rope_erase_anchors(rope, first + 1, bends);
        first->tension = bends > 0 ? 0 : first->tension;
        i = rope->nearby.neighbor_count > 0 ? trace_stretch(&work, i) : i + 1;
    }
    if (needs_tightening) {
        pl_path_tighten(&work, ROUNDS_IN_A_TRACE);
    }
    rope->trace_age = rope->trace_drift = 0;
    rope->path_is_stale = 0;
}
