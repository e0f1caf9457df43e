/* The ropes' step: get each ready, solve them in batches on the workers, and take the results. */
#include "base/sort.h"
#include "rope/bake.h"
#include "rope/guides.h"

/* A change of length starts and stops no harder than this, in m/s² for each metre of a long rope.
 */
#define GENTLE_ACCELERATION 0.5f

enum { NODE_SUBSTEPS_PER_HELPER = 4096 };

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

static void prefetch_anchors(const pl_rope *rope)
{
    pl_prefetch_bytes(rope->anchors.items, 2 * sizeof *rope->anchors.items);
}

/* For the first walk along the ropes after something else has had the caches. */
static void prefetch_ahead(const pl_rope_list *list, uint32_t index)
{
    enum { AHEAD = 3 };
    if (index + 2 * AHEAD < list->count) {
        pl_prefetch_bytes(list->items[index + 2 * AHEAD], sizeof(pl_rope));
        prefetch_anchors(list->items[index + AHEAD]);
    }
}

static void approach_length(pl_rope *rope, float dt)
{
    float left = pl_rope_wanted_base(rope) - rope->base_length;
    rope->growth = 1;
    rope->next_base_length = rope->base_length;
    if (left == 0) {
        rope->length_rate = 0;
        return;
    }
    float acceleration = GENTLE_ACCELERATION * pl_max(pl_max(rope->length, rope->length + left), 4);
    float change = acceleration * dt;
    /* The speed from which it can just stop in time, in whole steps. */
    float braking = sqrtf(change * change / 4 + 2 * acceleration * fabsf(left)) - change / 2;
    float wanted = copysignf(braking, left);
    rope->length_rate += pl_clamp(wanted - rope->length_rate, -change, change);
    float out = (float)(pl_last_anchor(rope)->mark - pl_first_anchor(rope)->mark);
    float travel = pl_max(rope->length_rate * dt, -out / 2);
    bool arrives = travel * left >= left * left || fabsf(left) < 1e-6f * rope->base_length;
    rope->next_base_length = arrives ? pl_rope_wanted_base(rope) : rope->base_length + travel;
    rope->growth = 1 + (rope->next_base_length - rope->base_length) / out;
}

/* A rope whose lengths took many passes is close to what its substeps can follow. */
static void adapt_haste(pl_rope *rope, float dt)
{
    enum { EASY_PASSES = 2, HARD_PASSES = 4 };
    const float calming_time = 0.1f;
    rope->calm_time =
        rope->summary.effort > EASY_PASSES || rope->haste == 0 ? 0 : rope->calm_time + dt;
    if (rope->summary.effort >= HARD_PASSES) {
        rope->haste = pl_min_u32(rope->haste + 1 + rope->summary.is_ragged, PL_MAX_HASTE);
    } else if (rope->calm_time >= calming_time) {
        rope->haste--;
        rope->calm_time = 0;
    }
}

/* A stiff, finely divided rope needs short substeps to be as stiff as it should. */
static uint32_t substeps_for(const pl_rope *rope, float dt)
{
    float usual = (float)rope->def.substeps * (rope->detail == PLUMB_DETAIL_FULL ? 60.0f : 30.0f);
    float link = pl_rope_spacing(rope);
    float for_bend =
        sqrtf(rope->def.bend / (PL_MAX_BEND_STIFFNESS * rope->def.density)) / (link * link);
    return (uint32_t)ceilf(pl_clamp(for_bend, usual, 8 * usual) * dt * 0.99f) << rope->haste;
}

static void prepare(pl_ropes *ropes, pl_rope *rope, float dt)
{
    pl_rope_recenter(rope);
    pl_rope_slide(ropes, rope, dt);
    approach_length(rope, dt);
    adapt_haste(rope, dt);
    pl_rope_aim_guides(ropes, rope, dt);
    pl_rope_string_stretches(rope);
    rope->substeps = substeps_for(rope, dt);
    pl_rope_join_gather(ropes, rope, dt);
}

/* Ropes of one kind can share a batch. */
static uint32_t kind_of(const pl_rope *rope)
{
    uint32_t solver = (rope->nearby.neighbor_count > 0 ? 2u : 0u) + (rope->def.bend > 0);
    return rope->substeps * 4 + solver;
}

/* Sorts the ropes by kind and size, the largest first, and fills each batch with neighbours.
 * Returns how many nodes they take through how many substeps. */
static uint64_t make_jobs(pl_ropes *ropes)
{
    enum { NODE_BITS = 14 };
    uint32_t lanes = kernels[ropes->context->simd]->lanes;
    uint64_t work = 0;
    for (uint32_t i = 0; i < ropes->active.count; i++) {
        const pl_rope *rope = ropes->active.items[i];
        ropes->order.items[i] =
            pl_sort_key(~(kind_of(rope) << NODE_BITS | (rope->node_count - 1)), i);
        work += (uint64_t)rope->node_count * rope->substeps;
    }
    pl_sort(ropes->order.items, ropes->active.count);

    pl_batch_job *job = NULL;
    ropes->jobs.count = 0;
    for (uint32_t i = 0; i < ropes->active.count; i++) {
        const uint64_t *key = &ropes->order.items[i];
        if (!job || job->rope_count == lanes || pl_key_rank(key[0] ^ key[-1]) >> NODE_BITS != 0) {
            job = &ropes->jobs.items[ropes->jobs.count++];
            job->rope_count = 0;
        }
        job->ropes[job->rope_count++] = ropes->active.items[pl_key_index(*key)];
    }
    for (uint32_t i = 0; i < ropes->jobs.count; i++) {
        uint32_t upcoming = pl_min_u32(i + ropes->tasks->worker_count, ropes->jobs.count - 1);
        ropes->jobs.items[i].upcoming = &ropes->jobs.items[upcoming];
    }
    return work;
}

static bool make_scratch(pl_ropes *ropes)
{
    size_t size = 0;
    for (uint32_t i = 0; i < ropes->jobs.count; i++) {
        const pl_batch_job *job = &ropes->jobs.items[i];
        size_t needed = kernels[ropes->context->simd]->scratch_size(job);
        size = needed > size ? needed : size;
    }
    ropes->scratch_per_worker = (size + PL_ALIGNMENT - 1) / PL_ALIGNMENT * PL_ALIGNMENT;
    uint32_t workers = pl_min_u32(ropes->tasks->worker_count, ropes->jobs.count + 1);
    return PL_RESERVE(&ropes->context->memory, ropes->scratch, ropes->scratch_per_worker * workers);
}

static void run_job(void *context, uint32_t index, uint32_t worker)
{
    const pl_ropes *ropes = context;
    const pl_batch_job *job = &ropes->jobs.items[index];
    for (uint32_t i = 0; i < job->upcoming->rope_count; i++) {
        pl_prefetch_bytes(job->upcoming->ropes[i], sizeof(pl_rope));
    }
    for (uint32_t i = 0; i < job->rope_count; i++) {
        prefetch_anchors(job->ropes[i]);
    }
    kernel_for(ropes, job)
        ->run(job, &ropes->setting, ropes->scratch.items + ropes->scratch_per_worker * worker);
}

void pl_ropes_hold_bodies(pl_ropes *ropes, const pl_falling *falling, float dt)
{
    pl_ropes_find_bends(ropes);
    pl_loads_begin(&ropes->loads, falling->bodies);
    const pl_rope_list *lists[] = {&ropes->active, &ropes->watched};
    for (uint32_t list = 0; list < 2; list++) {
        for (uint32_t i = 0; i < lists[list]->count; i++) {
            prefetch_ahead(lists[list], i);
            pl_loads_add_rope(&ropes->loads, ropes->context, &ropes->grips, lists[list]->items[i],
                              dt);
        }
    }
    pl_limits_submit(&ropes->loads.limits, ropes->context, falling, dt);
}

void pl_ropes_begin(pl_ropes *ropes, float dt, bool caller_will_wait)
{
    pl_loads_collect(&ropes->loads, ropes->context, &ropes->grips, dt);
    pl_ropes_rouse(ropes, dt);
    pl_ropes_meet_movers(ropes, dt);
    pl_ropes_refresh_lists(ropes);
    pl_gather_begin(&ropes->gather, ropes->context);
    for (uint32_t i = 0; i < ropes->active.count; i++) {
        prefetch_ahead(&ropes->active, i);
        prepare(ropes, ropes->active.items[i], dt);
    }
    pl_ropes_gather(ropes, dt);

    ropes->setting = (pl_batch_setting){.gravity = ropes->gravity, .wind = ropes->wind, .dt = dt};
    uint64_t work = make_jobs(ropes);
    if (!pl_had_room(ropes->context, make_scratch(ropes))) {
        ropes->jobs.count = 0;
        return;
    }
    /* Waking a thread costs more than a small job, unless the caller has other things to do. */
    uint32_t helpers = PLUMB_MAX_THREADS;
    if (caller_will_wait && ropes->jobs.count > 0) {
        uint64_t worthwhile = work / NODE_SUBSTEPS_PER_HELPER;
        helpers = worthwhile < ropes->jobs.count ? (uint32_t)worthwhile : ropes->jobs.count - 1;
    }
    pl_tasks_begin(ropes->tasks, run_job, ropes, ropes->jobs.count, helpers);
}

static bool is_finite(const pl_summary *summary)
{
    return pl_is_sane(summary->bounds.min) && pl_is_sane(summary->bounds.max) &&
           pl_is_sane(summary->mean_velocity) && isfinite(summary->peak_tension);
}

static void bring_to_rest(pl_rope *rope)
{
    for (uint32_t i = 0; i < rope->node_count; i++) {
        rope->current.nodes[i].velocity =
            pl_velocity_at(&rope->frame, pl_node_place(&rope->current, i));
        rope->current.nodes[i].tension = 0;
    }
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->node_force = v3_zero();
    }
    rope->touches.count = 0;
    pl_rope_summarize(rope);
}

/* The nodes have slid and grown as the marks said. */
static void take_marks(pl_rope *rope)
{
    double first_mark = rope->current.first_mark = pl_first_anchor(rope)->mark;
    rope->paid += rope->previous.first_mark - first_mark;
    rope->base_length = rope->next_base_length;
    rope->length = (float)((double)rope->base_length + rope->paid);
    PL_FOR_ANCHORS (rope, anchor) {
        anchor->mark += (anchor->mark - first_mark) * (double)(rope->growth - 1);
        anchor->node_mark = anchor->mark;
    }
    if (rope->growth != 1) {
        pl_rope_mark_anchors(rope);
    }
}

static void take_result(pl_rope *rope)
{
    pl_line spent = rope->previous;
    rope->previous = rope->current;
    rope->current = rope->next;
    rope->next = spent;
    rope->summary = rope->next_summary;
    take_marks(rope);
    if (rope->steps_to_settle > 0) {
        rope->steps_to_settle--;
        bring_to_rest(rope);
    }
}

void pl_ropes_finish(pl_ropes *ropes)
{
    pl_tasks_finish(ropes->tasks);
    for (uint32_t i = 0; i < ropes->watched.count; i++) {
        pl_rope_carry(ropes->watched.items[i], ropes->context);
    }
    for (uint32_t i = 0; ropes->jobs.count > 0 && i < ropes->active.count; i++) {
        pl_rope *rope = ropes->active.items[i];
        prefetch_ahead(&ropes->active, i);
        if (is_finite(&rope->next_summary)) {
            pl_rope_hand_over_contacts(ropes, rope, ropes->setting.dt);
            take_result(rope);
            if (rope->steps_to_warm > 0) {
                pl_rope_warm_up(rope, ropes->setting.dt);
            }
        } else {
            /* No input should get here, but a rope that loses a step is better than one that is
             * lost. */
            pl_rope_forget_motion(rope);
            bring_to_rest(rope);
        }
        pl_rope_locate_anchors(rope, ropes->context);
        PL_FOR_ANCHORS (rope, anchor) {
            anchor->is_drawn = false;
        }
        pl_rope_read_forces(ropes, rope);
        pl_rope_renew_path(ropes, rope, ropes->setting.dt);
        pl_rope_break_if_overloaded(ropes, rope);
        pl_rope_sleep_if_still(ropes, rope, ropes->setting.dt);
    }
}
