#include "sandbox/viewer.h"

#include "base/check.h"
#include "base/vec.h"
#include "plumb/camera.h"
#include "plumb/character.h"
#include "sandbox/framing.h"

#define ZOOM_A_NOTCH 0.9f
#define TURN_SPEED (90 * PL_DEGREE) /* a second, at full stick */
#define PAN_SPEED 0.5f              /* distances a second */
#define LOOK_MARGIN 1.4f            /* round what is looked at, for the panels */

static viewer through_camera(plumb_scene *scene, uint32_t index)
{
    return (viewer){
        .scene = scene, .camera = plumb_scene_read(scene)->cameras[index].id, .index = index};
}

plumb_status viewer_for_picture(viewer *out, plumb_scene *scene, float aspect,
                                const plumb_vec3 *eye, const plumb_vec3 *target, plumb_error *error)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    if (contents->camera_count > 0) {
        *out = through_camera(scene, 0);
    } else {
        *out = (viewer){.scene = scene,
                        .index = PLUMB_SCENE_NONE,
                        .field_of_view = contents->view.field_of_view};
        PL_TRY(frame_scene(scene, aspect, &out->table, error));
        eye = eye || !contents->view.given ? eye : &contents->view.eye;
        target = target || !contents->view.given ? target : &contents->view.target;
    }
    if (eye || target) {
        render_view usual = viewer_view(out);
        out->camera.bits = 0;
        out->table = turntable_between(eye ? *eye : usual.eye.position,
                                       target ? *target : usual.focus, usual.up);
        if (out->table.distance < 1e-3f) {
            return PL_FAIL(error, PLUMB_ERROR_VALUE, "eye",
                           "the eye is at its target; put them at least 1 mm apart");
        }
    }
    return PLUMB_OK;
}

static plumb_status follow_with_new_camera(viewer *out, plumb_scene *scene, plumb_error *error)
{
    const plumb_scene_character *player = plumb_scene_read(scene)->characters;
    plumb_world *world = plumb_scene_world(scene);
    plumb_character_info info = {.size = sizeof info};
    plumb_character_read_info(world, player->id, &info);
    plumb_camera_def def;
    plumb_camera_def_init(&def, sizeof def);
    def.target = info.position;
    def.forward = info.forward;
    def.ignore = player->body;
    def.pitch = 25 * PL_DEGREE;
    def.distance = 14 * player->shape.radius;
    *out = (viewer){.scene = scene, .index = PLUMB_SCENE_NONE};
    plumb_status status = plumb_camera_create(world, &def, &out->camera);
    return status == PLUMB_OK ? status
                              : PL_FAIL(error, status, "", "cannot follow the character: %s",
                                        plumb_world_last_error(world)->message);
}

plumb_status viewer_for_play(viewer *out, plumb_scene *scene, float aspect, plumb_error *error)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    if (contents->character_count == 0) {
        return viewer_for_picture(out, scene, aspect, NULL, NULL, error);
    }
    uint32_t index = contents->characters->input;
    for (uint32_t i = 0; index == PLUMB_SCENE_NONE && i < contents->camera_count; i++) {
        index = contents->cameras[i].character == 0 ? i : index;
    }
    if (index == PLUMB_SCENE_NONE) {
        return follow_with_new_camera(out, scene, error);
    }
    *out = through_camera(scene, index);
    return PLUMB_OK;
}

static float field_of_view(const viewer *eye)
{
    return eye->field_of_view > 0 ? eye->field_of_view : TURNTABLE_FIELD_OF_VIEW;
}

viewer viewer_detached(const viewer *eye)
{
    render_view view = viewer_view(eye);
    plumb_vec3 ahead = quat_rotate(view.eye.rotation, v3(0, 0, -1));
    float distance = pl_max(v3_distance(view.eye.position, view.focus), 0.2f);
    plumb_vec3 target = v3_add_scaled(view.eye.position, ahead, distance);
    return (viewer){.index = PLUMB_SCENE_NONE,
                    .table = eye->camera.bits
                                 ? turntable_between(view.eye.position, target, view.up)
                                 : eye->table,
                    .field_of_view = view.field_of_view};
}

void viewer_look_at(viewer *eye, plumb_bounds subject, plumb_vec3 up)
{
    render_view view = viewer_view(eye);
    plumb_vec3 center = bounds_center(subject);
    float radius = pl_max(v3_length(bounds_size(subject)) / 2, 0.2f);
    plumb_vec3 back = v3(0, 0, LOOK_MARGIN * radius / sinf(view.field_of_view / 2));
    float pitch = eye->table.pitch;
    eye->table = turntable_between(v3_add(center, quat_rotate(view.eye.rotation, back)), center,
                                   v3_unit_or(up, view.up));
    eye->table.pitch = pitch; /* so that what lies round a planet is not seen from underground */
}

static float zoomed(float distance, float notches)
{
    return notches == 0 ? distance : pl_clamp(distance * powf(ZOOM_A_NOTCH, notches), 0.2f, 1e5f);
}

static void update_camera(viewer *eye, const viewer_input *asked, float seconds, float blend)
{
    plumb_world *world = plumb_scene_world(eye->scene);
    plumb_camera_def def = {.size = sizeof def};
    plumb_camera_get_def(world, eye->camera, &def);
    def.distance = zoomed(def.distance, asked->zoom);
    def.aspect = pl_clamp(asked->aspect, 0.01f, 100);
    plumb_camera_set_def(world, eye->camera, &def);
    if (asked->turn[0] != 0 || asked->turn[1] != 0) {
        plumb_camera_turn(world, eye->camera, asked->turn[0], asked->turn[1]);
    }

    /* An idle player leaves the stick to the timeline. */
    bool was_looking = eye->looking;
    eye->looking = asked->look[0] != 0 || asked->look[1] != 0;
    if (eye->index != PLUMB_SCENE_NONE) {
        if (eye->looking || was_looking) {
            plumb_scene_set_look(eye->scene, eye->index, asked->look[0], asked->look[1]);
        }
        return;
    }
    plumb_pose player;
    if (!plumb_character_read_pose(world, plumb_scene_read(eye->scene)->characters->id, blend,
                                   &player)) {
        plumb_camera_look(world, eye->camera, asked->look[0], asked->look[1]);
        plumb_camera_update(world, eye->camera, &player.position, seconds);
    }
}

void viewer_update(viewer *eye, const viewer_input *asked, float seconds, float blend)
{
    if (eye->camera.bits) {
        update_camera(eye, asked, seconds, blend);
        return;
    }
    turntable_turn(&eye->table, asked->turn[0] + TURN_SPEED * seconds * asked->look[0],
                   asked->turn[1] + TURN_SPEED * seconds * asked->look[1]);
    turntable_pan(&eye->table, PAN_SPEED * seconds * asked->pan[0],
                  PAN_SPEED * seconds * asked->pan[1]);
    float height = 2 * tanf(field_of_view(eye) / 2);
    turntable_slide(&eye->table, -height * asked->slide[0],
                    height * asked->slide[1] + PAN_SPEED * seconds * asked->rise);
    eye->table.distance = zoomed(eye->table.distance, asked->zoom);
}

render_view viewer_view(const viewer *eye)
{
    if (!eye->camera.bits) {
        return (render_view){.eye = turntable_pose(&eye->table),
                             .field_of_view = field_of_view(eye),
                             .near = pl_min(eye->table.distance / 50, 1),
                             .focus = eye->table.target,
                             .reach = pl_max(0.7f * eye->table.distance, 0.5f),
                             .up = quat_rotate(eye->table.level, v3(0, 1, 0))};
    }
    const plumb_world *world = plumb_scene_world(eye->scene);
    plumb_camera_def def = {.size = sizeof def};
    plumb_camera_info info = {.size = sizeof info};
    plumb_camera_get_def(world, eye->camera, &def);
    plumb_camera_read_info(world, eye->camera, &info);
    return (render_view){.eye = info.pose,
                         .field_of_view = def.field_of_view,
                         .near = def.near_distance,
                         .focus = info.focus,
                         .reach = 14 + def.distance,
                         .up = info.level_up};
}
