/* From a description's links and keys to a simulation's ids and errors. */
#include "read/schema.h"
#include "run/simulation.h"

bool sc_remember_id(sc_simulation *run, sc_index *ids, uint32_t bits, uint32_t place)
{
    const char *kept = sc_arena_text(&run->arena, (const char *)&bits, sizeof bits);
    return kept && sc_index_set(ids, &run->arena, kept, sizeof bits, place);
}

uint32_t sc_place_of_id(const sc_index *ids, uint32_t bits)
{
    return sc_index_find(ids, &bits, sizeof bits);
}

plumb_status sc_check(const sc_simulation *run, plumb_status status, sc_kind kind,
                      const sc_item *item, plumb_scene_error *error)
{
    if (status == PLUMB_OK) {
        return PLUMB_OK;
    }
    plumb_error cause = *plumb_world_last_error(run->world);
    if (cause.status != status) { /* a call on a const world leaves no message */
        pl_describe(&cause, status, "", "%s", plumb_status_message(status));
    }
    (void)sc_blame(sc_table_of(kind), item, &cause, error);
    return status;
}

plumb_status sc_bind_body(const sc_simulation *run, const sc_item *item, const char *key,
                          sc_link link, plumb_body_id *out_body, plumb_scene_error *error)
{
    if (!sc_says(item, key, link)) {
        return PLUMB_OK;
    }
    if (link.kind == SC_BODY && run->bodies[link.place].removed) {
        return SC_REFUSE(error, sc_mark_of(item->source, key),
                         "'%s' has been removed by then; do this earlier, or remove it later",
                         run->bodies[link.place].name);
    }
    *out_body = link.kind == SC_BODY        ? run->bodies[link.place].id
                : link.kind == SC_CHARACTER ? run->characters[link.place].body
                                            : (plumb_body_id){0};
    return PLUMB_OK;
}

static void locate_body(const sc_simulation *run, const plumb_scene_body *body, float blend,
                        plumb_vec3 *out_position)
{
    plumb_pose pose = body->pose;
    if (!body->removed &&
        (body->motion == PLUMB_MOTION_STATIC ||
         plumb_body_read_poses(run->world, &body->id, 1, blend, &pose) == PLUMB_OK)) {
        *out_position = pose.position;
    }
}

void sc_locate(const sc_simulation *run, sc_link link, float blend, plumb_vec3 *out_position)
{
    plumb_pose pose;
    plumb_camera_info camera = {.size = sizeof camera};
    switch (link.kind) {
    case SC_POINT:
        *out_position = link.point;
        break;
    case SC_BODY:
        locate_body(run, &run->bodies[link.place], blend, out_position);
        break;
    case SC_CHARACTER:
        if (plumb_character_read_pose(run->world, run->characters[link.place].id, blend, &pose) ==
            PLUMB_OK) {
            *out_position = pose.position;
        }
        break;
    case SC_CAMERA:
        if (plumb_camera_read_info(run->world, run->cameras[link.place].id, &camera) == PLUMB_OK) {
            *out_position = camera.pose.position;
        }
        break;
    default:
        break;
    }
}

plumb_status sc_bind_camera(sc_simulation *run, uint32_t place, const sc_camera *camera,
                            plumb_camera_def *def, plumb_scene_error *error)
{
    sc_link follow = camera->follow;
    PL_TRY(sc_bind_body(run, &camera->item, "follow", follow, &def->ignore, error));
    run->camera_states[place].follow = follow;
    run->cameras[place].character = follow.kind == SC_CHARACTER ? follow.place : PLUMB_SCENE_NONE;
    return PLUMB_OK;
}

void sc_bind_input(sc_simulation *run, uint32_t place, sc_link input, plumb_character_def *def)
{
    bool has_camera = input.kind == SC_CAMERA;
    def->input = has_camera ? run->cameras[input.place].id : (plumb_camera_id){0};
    run->characters[place].input = has_camera ? input.place : PLUMB_SCENE_NONE;
}
