#include "base/vec.h"
#include "rig/settle.h"

/* A failure of the core that no key of the file is to blame for. */
static plumb_status relay(const sc_simulation *run, plumb_status status, plumb_scene_error *error)
{
    return status == PLUMB_OK
               ? PLUMB_OK
               : SC_FAIL(error, status, "%s", plumb_world_last_error(run->world)->message);
}

/* A pushed body is kept awake, or a gentle force would be lost each time that it fell asleep. */
static void apply_forces(const sc_simulation *run)
{
    const plumb_vec3 no_twist = v3_zero();
    for (uint32_t i = 0; run->has_forces && i < run->contents.body_count; i++) {
        if (!v3_is_zero(run->forces[i]) && !run->bodies[i].removed) {
            plumb_vec3 impulse = v3_scale(run->forces[i], run->dt);
            run->host->wake(run->host->context, &run->bodies[i].id, 1);
            run->host->apply_impulse(run->host->context, run->bodies[i].id, &impulse, &no_twist);
        }
    }
}

static plumb_status place_viewer(const sc_simulation *run)
{
    plumb_vec3 position = v3_all(INFINITY);
    sc_locate(run, run->viewer, 1, &position);
    return pl_is_sane(position) ? plumb_world_set_viewer(run->world, &position) : PLUMB_OK;
}

plumb_status sc_step_begin(sc_simulation *run, plumb_scene_error *error)
{
    if (run->is_stepping) {
        return SC_FAIL(error, PLUMB_ERROR_ORDER, "a step has begun; finish it first");
    }
    if (!run->plan.is_rigging) {
        PL_TRY(sc_play_timeline(run, error));
        PL_TRY(relay(run, sc_move_hands(run), error));
    }
    apply_forces(run);
    PL_TRY(relay(run, place_viewer(run), error));
    PL_TRY(relay(run, plumb_world_pre_step(run->world, run->dt), error));
    run->host_status = plumb_engine_step(run->engine, run->dt);
    if (run->plan.is_rigging) {
        sc_hold_still(run);
    }
    PL_TRY(relay(run, plumb_world_post_step_begin(run->world), error));
    run->is_stepping = true;
    return PLUMB_OK;
}

plumb_status sc_step_finish(sc_simulation *run, plumb_scene_error *error)
{
    if (!run->is_stepping) {
        return SC_FAIL(error, PLUMB_ERROR_ORDER, "no step has begun");
    }
    plumb_status status = plumb_world_post_step_finish(run->world);
    run->is_stepping = false;
    run->contents.steps++;
    sc_review_grips(run);
    if (run->plan.is_rigging) {
        sc_watch_ropes(run);
    }
    PL_TRY(sc_adopt_broken_pieces(run, error));
    PL_TRY(relay(run, status, error));
    if (run->host_status == PLUMB_ERROR_LIMIT) {
        return SC_FAIL(error, PLUMB_ERROR_LIMIT,
                       "%s has no room for so many contacts; start the bodies further apart",
                       run->contents.host);
    }
    if (run->host_status != PLUMB_OK) {
        return SC_FAIL(error, run->host_status, "%s could not step: %s", run->contents.host,
                       plumb_status_message(run->host_status));
    }
    return PLUMB_OK;
}

plumb_status sc_update_cameras(sc_simulation *run, float seconds, float blend,
                               plumb_scene_error *error)
{
    if (!(blend >= 0 && blend <= 1)) {
        return SC_FAIL(error, PLUMB_ERROR_VALUE, "blend is %g, but must be from 0 to 1",
                       (double)blend);
    }
    for (uint32_t i = 0; i < run->contents.camera_count; i++) {
        sc_camera_state *state = &run->camera_states[i];
        sc_locate(run, state->follow, blend, &state->target);
        PL_TRY(relay(run,
                     plumb_camera_update(run->world, run->cameras[i].id, &state->target, seconds),
                     error));
    }
    return PLUMB_OK;
}

static uint64_t hash_body(const sc_simulation *run, uint64_t hash, plumb_body_id body)
{
    plumb_body_state state = sc_state_of(run, body);
    return sc_hash(hash, &state, sizeof state);
}

plumb_status sc_hash_state(const sc_simulation *run, uint64_t *out_hash)
{
    uint64_t hash = 0;
    PL_TRY(plumb_world_hash(run->world, &hash));
    for (uint32_t i = 0; i < run->contents.body_count; i++) {
        hash = hash_body(run, hash, run->bodies[i].id);
    }
    for (uint32_t i = 0; i < run->contents.character_count; i++) {
        hash = hash_body(run, hash, run->characters[i].body);
    }
    for (uint32_t i = 0; i < run->contents.hand_count; i++) {
        hash = sc_hash(hash, &run->hands[i].target, sizeof(plumb_vec3));
        hash = sc_hash(hash, &run->hands[i].velocity, sizeof(plumb_vec3));
        hash = sc_hash(hash, &run->routes[i], sizeof(sc_route));
    }
    *out_hash = sc_hash(hash, run->forces, run->contents.body_count * sizeof *run->forces);
    return PLUMB_OK;
}
