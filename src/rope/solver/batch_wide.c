/* A batch's step: Verlet, in substeps. */
#include "rope/gather.h"
#include "rope/solver/contact.h"

/* A long step samples gravity again after this many seconds. */
#define PULL_LIFETIME 0.034f
/* A ragged link mends this much of its length in a substep, and this share of any more. */
#define MENDED_STRAIN 0.005f
#define MENDING_SHARE 0.2f
/* A step shorter than this mends only its share of what earlier ones left, or it would take a great
 * speed and tension to do so in time. */
#define SHORT_STEP 4e-3f

enum { MAX_ATTEMPTS = 4 };

static uint32_t row_count_of(const pl_batch_job *job) { return job->ropes[0]->node_count; }

static bool is_touching(const pl_batch_job *job)
{
    return job->ropes[0]->nearby.neighbor_count > 0;
}

static size_t scratch_size(uint32_t row_count, bool touches)
{
    return (row_count + 1) * (sizeof(pl_row) + sizeof(pl_annex)) +
           (touches ? PL_WIDE(pl_touching_size)(row_count) : 0);
}

/* A substep advances the rows on its own first sweep, unless something needs them sooner. */
static void catch_up(pl_batch *batch)
{
    for (pl_row *row = batch->rows, *end = row + batch->row_count; batch->is_behind && row < end;
         row++) {
        pl_row_advance(row);
    }
    batch->is_behind = false;
}

/* Mending a wrong length in one substep gives the nodes speed, which makes more wrong lengths. So a
 * ragged rope mends only a share of each at a time. Returns the lanes that have more to mend. */
static wide_mask forgive_lengths(const pl_batch *batch)
{
    wide_mask has_more = w_no_lane();
    float shortness = batch->setting->dt / SHORT_STEP;
    float share_left = pl_max(1 - shortness * shortness, 0);
    for (uint32_t i = 0; i < batch->row_count; i++) {
        pl_row *row = &batch->rows[i];
        wide length = w3_length(w3_sub(row[1].position, row->position));
        wide error = w_sub_mul(w_sub(length, row->rest), row->compliance, row->tension);
        wide slight = w_scale(row->rest, MENDED_STRAIN);
        wide forgiven =
            w_scale(w_sub(error, w_clamp(error, w_neg(slight), slight)), 1 - MENDING_SHARE);
        wide_mask is_link =
            w_positive(w_min(row->rest, w_add(row->inverse_mass, row[1].inverse_mass)));
        forgiven = w_keep(w_and(batch->is_ragged, is_link), forgiven);
        has_more = w_or(has_more, w_positive(w_abs(forgiven)));
        forgiven = w_add(forgiven, w_keep(is_link, w_scale(w_sub(error, forgiven), share_left)));
        batch->annexes[i].unforgiven = row->rest;
        row->rest = w_max(w_add(row->rest, forgiven), w_scale(row->rest, 0.1f));
    }
    return has_more;
}

static void solve_substep(pl_batch *batch, pl_touching *touching, uint32_t substep)
{
    bool is_forgiving = w_any(batch->is_ragged) || batch->setting->dt < SHORT_STEP;
    wide_mask has_more = w_no_lane();
    if (is_forgiving) {
        catch_up(batch);
        has_more = forgive_lengths(batch);
    }
    if (touching) {
        PL_WIDE(pl_substep_touching)(touching, substep);
    } else if (batch->job->ropes[0]->def.bend > 0) {
        PL_WIDE(pl_substep_stiff)(batch);
    } else {
        PL_WIDE(pl_substep_limp)(batch);
    }
    batch->is_behind = true;
    batch->is_ragged = w_or(batch->is_ragged, has_more);
    for (uint32_t i = 0; is_forgiving && i < batch->row_count; i++) {
        batch->rows[i].rest = batch->annexes[i].unforgiven;
    }
}

/* Nothing was gathered beyond a section's region, so its nodes stop at the edge. */
static void confine(pl_rope *rope)
{
    for (uint32_t k = 0; k < rope->nearby.section_count; k++) {
        const pl_section *section = &rope->nearby.sections[k];
        if (bounds_contain(section->region, rope->next_summary.bounds) ||
            bounds_contain(
                section->region,
                PL_WIDE(pl_line_bounds)(&rope->next, section->first_link, section->end_link))) {
            continue;
        }
        for (uint32_t i = section->first_link; i <= section->end_link; i++) {
            rope->next.nodes[i].position =
                bounds_nearest(section->region, rope->next.nodes[i].position);
        }
    }
}

static void take_step(const pl_batch_job *job, const pl_batch_setting *setting, void *scratch,
                      pl_fetcher *fetcher)
{
    pl_batch batch = {
        .job = job,
        .setting = setting,
        .fetcher = fetcher,
        .rows = scratch,
        .annexes = (pl_annex *)((pl_row *)scratch + row_count_of(job) + 1),
        .row_count = row_count_of(job),
        .substeps = job->ropes[0]->substeps,
        .h = setting->dt / (float)job->ropes[0]->substeps,
    };
    uint32_t per_pull = (uint32_t)pl_clamp(PULL_LIFETIME / batch.h, 1, (float)batch.substeps);
    pl_touching touching;
    PL_WIDE(pl_batch_load)(&batch);
    if (is_touching(job)) {
        PL_WIDE(pl_touching_load)(&touching, &batch, batch.annexes + batch.row_count + 1);
    }
    for (uint32_t substep = 0; substep < batch.substeps; substep++) {
        if (substep % per_pull == 0) {
            catch_up(&batch);
            PL_WIDE(pl_batch_feel_pull)(&batch, (float)(per_pull - 1) / 2);
        }
        solve_substep(&batch, is_touching(job) ? &touching : NULL, substep);
        PL_WIDE(pl_weigh_guides)(&batch);
    }
    PL_WIDE(pl_batch_store)(&batch);
    if (is_touching(job)) {
        PL_WIDE(pl_touching_store)(&touching);
        return;
    }
    for (uint32_t lane = 0; lane < job->rope_count; lane++) {
        confine(job->ropes[lane]);
        job->ropes[lane]->touches.count = 0;
    }
}

/* A free rope whose length passes ran out takes its step again, in more substeps. */
static void run(const pl_batch_job *job, const pl_batch_setting *setting, void *scratch,
                pl_fetcher *fetcher)
{
    pl_batch_job left = *job;
    for (uint32_t attempt = 1; left.rope_count > 0; attempt++) {
        take_step(&left, setting, scratch, fetcher);
        uint32_t count = attempt < MAX_ATTEMPTS && !is_touching(job) ? left.rope_count : 0;
        left.rope_count = 0;
        for (uint32_t lane = 0; lane < count; lane++) {
            pl_rope *rope = left.ropes[lane];
            if (rope->next_summary.effort == PL_MAX_LENGTH_PASSES) {
                rope->substeps *= 2;
                rope->dissipation = 1;
                left.ropes[left.rope_count++] = rope;
            }
        }
    }
}

const pl_batch_kernel PL_WIDE(pl_batch_kernel) = {PL_LANES, scratch_size, run};
