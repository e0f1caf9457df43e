/* Sorts the ropes into batches, and shares those among the workers. */
#include "rope/jobs.h"

#include "base/sort.h"

enum { NODE_SUBSTEPS_PER_HELPER = 4096, TURNS_PER_WORKER = 12 };

static const pl_batch_kernel *const kernels[] = PL_WIDE_TABLE(pl_batch_kernel);

/* Every kernel gives the same results, and a narrower one keeps more of its rows in the nearest
 * cache. The narrow phase has its lanes along a rope, so it wants some even for one. */
static const pl_batch_kernel *kernel_for(const pl_ropes *ropes, const pl_batch_job *job)
{
    uint32_t simd = ropes->context->simd;
    if (job->rope_count == 1 && job->ropes[0]->nearby.neighbor_count == 0) {
        return kernels[PLUMB_SIMD_SCALAR];
    }
    return kernels[simd == PLUMB_SIMD_AVX2 && job->rope_count <= 4 ? PLUMB_SIMD_SSE2 : simd];
}

/* Fills each batch with ropes of one kind and like size, the costliest first. Returns how many
 * nodes they take through how many substeps, and sets the scratch memory that a batch may need. */
static uint64_t make_jobs(pl_ropes *ropes, size_t *out_scratch)
{
    const pl_batch_kernel *kernel = kernels[ropes->context->simd];
    const pl_outline *outlines = ropes->active.items;
    uint64_t *keys = ropes->order.items;
    for (uint32_t i = 0; i < ropes->active.count; i++) {
        keys[i] = pl_sort_key(~outlines[i].rank, i);
    }
    pl_sort(keys, ropes->active.count);

    uint64_t work = 0;
    pl_batch_job *job = NULL;
    ropes->jobs.count = 0;
    *out_scratch = 0;
    for (uint32_t i = 0; i < ropes->active.count; i++) {
        uint32_t rank = ~pl_key_rank(keys[i]);
        if (!job || job->rope_count == kernel->lanes ||
            pl_key_rank(keys[i] ^ keys[i - 1]) >= PL_RANK_BENDS) {
            job = &ropes->jobs.items[ropes->jobs.count++];
            job->rope_count = 0;
            size_t needed = kernel->scratch_size(pl_rank_nodes(rank), rank & PL_RANK_TOUCHES);
            *out_scratch = needed > *out_scratch ? needed : *out_scratch;
        }
        job->ropes[job->rope_count++] = outlines[pl_key_index(keys[i])].rope;
        work += (uint64_t)pl_rank_nodes(rank) * (rank / PL_RANK_SUBSTEP);
    }
    return work;
}

static void finish_batch(pl_ropes *ropes, const pl_batch_job *job)
{
    for (uint32_t i = 0; i < job->rope_count; i++) {
        pl_rope_finish_alone(ropes, job->ropes[i], ropes->setting.dt);
    }
}

/* More of a long rope would only push the present batch out of the cache, and anchors far from
 * both ends are mostly dormant. */
enum { RANGES_PER_ROPE = 7, MOST_NODES_FETCHED = 128, OUTER_ANCHORS = 8 };

static void add_range(pl_fetch_range **next, const void *start, size_t bytes)
{
    if (bytes > 0) {
        *(*next)++ = pl_fetch_range_of(start, bytes);
    }
}

/* Thousands of ropes do not fit in the caches. So a batch fetches what the next one's ropes point
 * to, and the ropes themselves of the one after. Another worker may be changing those from
 * `own_end` on. Returns the end of the ranges. */
static const pl_fetch_range *list_fetches(const pl_ropes *ropes, uint32_t index, uint32_t own_end,
                                          pl_fetch_range *ranges)
{
    const pl_batch_job *jobs = ropes->jobs.items;
    for (uint32_t i = 0; index + 2 < ropes->jobs.count && i < jobs[index + 2].rope_count; i++) {
        add_range(&ranges, jobs[index + 2].ropes[i], sizeof(pl_rope));
    }
    for (uint32_t i = 0; index + 1 < own_end && i < jobs[index + 1].rope_count; i++) {
        const pl_rope *rope = jobs[index + 1].ropes[i];
        size_t line = pl_min_u32(rope->node_count, MOST_NODES_FETCHED) * sizeof(pl_node);
        uint32_t head = pl_min_u32(rope->anchors.count, OUTER_ANCHORS);
        uint32_t tail = pl_min_u32(rope->anchors.count - head, OUTER_ANCHORS);
        add_range(&ranges, pl_first_anchor(rope), head * sizeof(pl_anchor));
        add_range(&ranges, pl_last_anchor(rope) + 1 - tail, tail * sizeof(pl_anchor));
        add_range(&ranges, rope->nearby.sections, sizeof(pl_section));
        add_range(&ranges, rope->touches.items, rope->touches.count * sizeof(pl_touch));
        add_range(&ranges, rope->current.nodes, line);
        add_range(&ranges, ropes->is_split ? rope->next.nodes : rope->previous.nodes, line);
    }
    return ranges;
}

static void solve_batch(pl_ropes *ropes, uint32_t index, uint32_t own_end, void *scratch)
{
    const pl_batch_job *job = &ropes->jobs.items[index];
    pl_fetch_range ranges[RANGES_PER_ROPE * PL_MAX_LANES];
    pl_fetcher fetcher = {.next = ranges, .end = list_fetches(ropes, index, own_end, ranges)};
    /* With no reader to serve meanwhile, the new nodes can replace the previous ones. */
    for (uint32_t i = 0; !ropes->is_split && i < job->rope_count; i++) {
        pl_swap_nodes(&job->ropes[i]->next, &job->ropes[i]->previous);
    }
    kernel_for(ropes, job)->run(job, &ropes->setting, scratch, &fetcher);
    if (!ropes->is_split) {
        finish_batch(ropes, job);
    }
}

/* A worker takes a turn of several batches, so that it knows which to fetch next. The turns of its
 * share shrink toward the end, so that the workers finish together. */
static uint32_t start_of_turn(const pl_ropes *ropes, uint32_t turn)
{
    const uint64_t whole = (uint64_t)TURNS_PER_WORKER * TURNS_PER_WORKER;
    uint64_t left = TURNS_PER_WORKER - turn % TURNS_PER_WORKER;
    uint64_t done = (turn / TURNS_PER_WORKER + 1) * whole - left * left;
    return (uint32_t)(ropes->jobs.count * done / (whole * (ropes->tasks->helper_count + 1)));
}

static uint32_t end_of_turn(const pl_ropes *ropes, uint32_t turn)
{
    return ropes->tasks->helper_count > 0 ? start_of_turn(ropes, turn + 1) : ropes->jobs.count;
}

static void solve_turn(void *context, uint32_t turn, uint32_t worker)
{
    pl_ropes *ropes = context;
    for (uint32_t i = start_of_turn(ropes, turn), end = end_of_turn(ropes, turn); i < end; i++) {
        solve_batch(ropes, i, end, ropes->scratch.items + ropes->scratch_per_worker * worker);
    }
}

static void finish_turn(void *context, uint32_t turn, uint32_t worker)
{
    (void)worker;
    pl_ropes *ropes = context;
    for (uint32_t i = start_of_turn(ropes, turn), end = end_of_turn(ropes, turn); i < end; i++) {
        finish_batch(ropes, &ropes->jobs.items[i]);
    }
}

static void begin_turns(pl_ropes *ropes, pl_job *job, uint32_t most_helpers)
{
    uint32_t helpers = pl_min_u32(most_helpers, ropes->tasks->worker_count - 1);
    pl_tasks_begin(ropes->tasks, job, ropes, helpers > 0 ? (helpers + 1) * TURNS_PER_WORKER : 1,
                   helpers);
}

/* Waking a thread costs more than a small job. */
static uint32_t worthwhile_helpers(const pl_ropes *ropes, uint64_t work)
{
    uint64_t helpers = work / NODE_SUBSTEPS_PER_HELPER;
    return helpers < ropes->jobs.count ? (uint32_t)helpers : ropes->jobs.count - 1;
}

static bool reserve_spares(pl_ropes *ropes)
{
    PL_FOR_OUTLINES (ropes->active, outline) {
        if (!outline->has_spare && !pl_rope_reserve_spare(outline->rope, &ropes->context->memory)) {
            return false;
        }
    }
    return true;
}

void pl_jobs_begin(pl_ropes *ropes)
{
    size_t scratch = 0;
    uint64_t work = make_jobs(ropes, &scratch);
    uint32_t workers = pl_min_u32(ropes->tasks->worker_count, ropes->jobs.count + 1);
    ropes->scratch_per_worker = (scratch + PL_ALIGNMENT - 1) / PL_ALIGNMENT * PL_ALIGNMENT;
    if (!pl_had_room(ropes->context, PL_RESERVE(&ropes->context->memory, ropes->scratch,
                                                ropes->scratch_per_worker * workers) &&
                                         (!ropes->is_split || reserve_spares(ropes)))) {
        ropes->jobs.count = 0;
    }
    if (ropes->jobs.count == 0) {
        return;
    }
    begin_turns(ropes, solve_turn,
                ropes->is_split ? ropes->jobs.count : worthwhile_helpers(ropes, work));
}

bool pl_jobs_finish(pl_ropes *ropes)
{
    /* Finishing a rope costs about as much as a substep of so many nodes. */
    const uint64_t work_per_rope = 16;
    pl_tasks_finish(ropes->tasks);
    if (ropes->is_split && ropes->jobs.count > 0) {
        begin_turns(ropes, finish_turn,
                    worthwhile_helpers(ropes, work_per_rope * ropes->active.count));
        pl_tasks_finish(ropes->tasks);
    }
    return ropes->jobs.count > 0;
}
