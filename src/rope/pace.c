#include "rope/pace.h"

#include "rope/movers.h"
#include "rope/own_motion.h"
#include "rope/solver/batch.h"

/* A node's sideways stiffness over its mass, in a substep, up to which the tension pass is stable
 * at its lesser dissipation. Trouble begins near 30. */
#define MOST_SUPPLE_TAUTNESS 14.0f
/* The same, up to which a wrap lies still on its contacts. */
#define MOST_RESTING_TAUTNESS 7.0f
/* From this length on, in metres, a rope swings too slowly for any dissipation to show. */
#define SLOW_SWING_LENGTH 12.0f

/* A rope that lies on things takes half its substeps while no node is faster against them than the
 * first, in m/s. It takes a quarter under the second, if as a whole it is under the third: a slide
 * that is gathering speed would lag. */
#define CALM_SPEED 1.0f
#define SWAYING_SPEED 0.6f
#define SLIDING_SPEED 0.06f
/* A loaded rope takes a quarter while its own motion is slower than this. */
#define FOLLOWING_SPEED 0.06f

/* With the default substeps, a rope's nodes may travel a link's length in each against what is
 * near. A faster rope takes up to this many times more. */
enum { MAX_HASTE = 4 };

/* A rope whose lengths took many passes is close to what its substeps can follow. */
void pl_rope_adapt_haste(pl_rope *rope, float dt)
{
    enum { EASY_PASSES = 2, HARD_PASSES = 4 };
    const float calming_time = 0.1f;
    rope->last_dt = dt;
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
static uint32_t usual_substeps(const pl_rope *rope, float dt)
{
    float rate = (float)rope->def.substeps * (rope->detail == PLUMB_DETAIL_FULL ? 60.0f : 30.0f);
    if (rope->def.bend > 0) {
        float link = pl_rope_spacing(rope);
        float for_bend =
            sqrtf(rope->def.bend / (PL_MAX_BEND_STIFFNESS * rope->def.density)) / (link * link);
        rate = pl_clamp(for_bend, rate, 8 * rate);
    }
    return ((uint32_t)(rate * dt * 0.99f) + 1) << rope->haste;
}

static bool bears_only_itself(const pl_rope *rope)
{
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->strung > 0 || (pl_is_guide(anchor) && anchor->is_moving) || anchor->flow != 0) {
            return false;
        }
    }
    return true;
}

/* A node's velocity is that of half a substep ago. So a long substep shows in a rope that falls
 * freely, and when the step's length changes. */
static bool hangs_steadily(const pl_rope *rope, float dt)
{
    bool is_held = rope->anchors.count > 2 || !pl_is_free_end(pl_first_anchor(rope)) ||
                   !pl_is_free_end(pl_last_anchor(rope));
    return is_held && fabsf(dt - rope->last_dt) < dt / 4 && rope->haste == 0 &&
           !rope->summary.is_ragged && rope->bears_only_itself;
}

static float tautness_in(const pl_rope *rope, float dt, uint32_t substeps)
{
    float reach = pl_rope_spacing(rope) * (float)substeps;
    return rope->summary.peak_tension * dt * dt / (rope->def.density * reach * reach);
}

/* Half the substeps at half the dissipation keep a swing going just as long. */
void pl_rope_pace_alone(pl_rope *rope, float dt)
{
    rope->substeps = usual_substeps(rope, dt);
    rope->dissipation = 1;
    rope->bears_only_itself = bears_only_itself(rope);
    if (rope->def.bend > 0 || rope->substeps == 1 || !hangs_steadily(rope, dt)) {
        return;
    }
    uint32_t half = (rope->substeps + 1) / 2;
    if (tautness_in(rope, dt, half) < MOST_SUPPLE_TAUTNESS) {
        rope->dissipation = 0.5f;
        rope->substeps = half;
    } else if (rope->length >= SLOW_SWING_LENGTH) {
        rope->substeps = half;
    }
}

static float speed_against_neighbors(const pl_rope *rope)
{
    if (!rope->nearby.any_moves) {
        return pl_rope_speed_against(rope, v3_zero());
    }
    plumb_bounds reach = bounds_shift(rope->reach, v3_neg(rope->current.origin));
    float fastest = 0;
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        plumb_bounds shared = bounds_common(neighbor->swept, reach);
        plumb_vec3 velocity = pl_velocity_at(&neighbor->state, bounds_center(shared));
        fastest = pl_max(fastest, pl_rope_speed_against(rope, velocity) +
                                      pl_speed_within(&neighbor->state, shared, velocity));
    }
    return fastest;
}

/* The taut stretches of such a rope are led by their guides, and the rest of it lies still. */
static bool only_follows_its_load(const pl_rope *rope)
{
    if (rope->bears_only_itself || rope->haste > 0 || rope->summary.is_ragged ||
        rope->growth != 1) {
        return false;
    }
    PL_FOR_ANCHORS (rope, anchor) {
        if (anchor->flow != 0) {
            return false;
        }
    }
    pl_own_motion own = pl_rope_own_motion(rope);
    plumb_bounds slack = bounds_grow(own.slack_bounds, 2 * rope->def.radius);
    for (uint32_t i = 0; i < rope->nearby.neighbor_count; i++) {
        const pl_neighbor *neighbor = &rope->nearby.neighbors[i];
        if (neighbor->is_moving && bounds_overlap(neighbor->swept, slack)) {
            return false;
        }
    }
    return own.has_taut_stretch && pl_max(own.sway, own.slack_speed) < FOLLOWING_SPEED;
}

/* What its usual substeps are divided by. */
static uint32_t saving_among_solids(const pl_rope *rope, float fastest, float dt)
{
    if (rope->def.bend > 0) {
        return 1;
    }
    if (only_follows_its_load(rope)) {
        return 4;
    }
    if (rope->summary.contacts == 0 || fastest >= CALM_SPEED) {
        return 1;
    }
    bool only_sways =
        fastest < SWAYING_SPEED && !rope->nearby.any_moves &&
        v3_length(rope->summary.mean_velocity) < SLIDING_SPEED && rope->bears_only_itself &&
        tautness_in(rope, dt, (usual_substeps(rope, dt) + 3) / 4) < MOST_RESTING_TAUTNESS;
    return only_sways ? 4 : 2;
}

void pl_rope_pace_among_solids(pl_rope *rope, float dt)
{
    float fastest = speed_against_neighbors(rope);
    uint32_t saving = saving_among_solids(rope, fastest, dt);
    rope->substeps = (usual_substeps(rope, dt) + saving - 1) / saving;
    float stride = pl_max(pl_rope_spacing(rope), rope->def.radius);
    for (uint32_t haste = 1; haste < MAX_HASTE && fastest * dt > stride * (float)rope->substeps;
         haste *= 2) {
        rope->substeps *= 2;
    }
}
