#include "sandbox/hand.h"

#include "base/vec.h"
#include "plumb/gravity.h"

#define STRENGTH 1000.0f /* newtons */
#define TOP_SPEED 12.0f  /* m/s */
#define PUSH_A_NOTCH 1.03f
#define CUT_MARGIN 0.02f /* metres that a cut keeps from an end */

bool hand_read(const hand *mouse, const plumb_scene *scene, plumb_grip_info *out_info)
{
    out_info->size = sizeof *out_info;
    return mouse->grip.bits &&
           plumb_grip_read_info(plumb_scene_world(scene), mouse->grip, out_info) == PLUMB_OK;
}

void hand_let_go(hand *mouse, plumb_scene *scene)
{
    if (mouse->grip.bits) {
        (void)plumb_grip_destroy(plumb_scene_world(scene), mouse->grip);
    }
    *mouse = (hand){0};
}

static void grab(hand *mouse, plumb_scene *scene)
{
    plumb_grip_def def;
    (void)plumb_grip_def_init(&def, sizeof def);
    def.point = mouse->wish = mouse->near.point.position;
    def.max_force = STRENGTH;
    (void)plumb_grip_create(plumb_scene_world(scene),
                            plumb_scene_read(scene)->ropes[mouse->near.index].id, &def,
                            &mouse->grip);
}

static void cut(plumb_scene *scene, const rope_pick *where)
{
    plumb_rope_info info = {.size = sizeof info};
    (void)plumb_rope_read_info(plumb_scene_world(scene),
                               plumb_scene_read(scene)->ropes[where->index].id, &info);
    if (info.length > 2 * CUT_MARGIN) {
        float at = pl_clamp(where->point.at, CUT_MARGIN, info.length - CUT_MARGIN);
        (void)plumb_scene_cut(scene, where->index, at, NULL);
    }
}

static void lead(hand *mouse, const plumb_scene *scene, const lens *camera, const hand_input *asked)
{
    plumb_vec3 normal = quat_rotate(camera->eye.rotation, v3(0, 0, 1));
    if (asked->stays_level) {
        plumb_vec3 up = v3_zero();
        (void)plumb_gravity_at(plumb_scene_world(scene), &mouse->wish, NULL, &up);
        normal = v3_unit_or(up, quat_rotate(camera->eye.rotation, v3(0, 1, 0)));
    }
    plumb_vec3 through =
        v3_lerp(camera->eye.position, mouse->wish, powf(PUSH_A_NOTCH, asked->push));
    (void)ray_meets_plane(lens_ray(camera, asked->at), through, normal, &mouse->wish);
}

/* Where it holds the rope, as if it had been picked there. */
static bool find_held(const plumb_scene *scene, const plumb_grip_info *held, rope_pick *out_pick)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        if (contents->ropes[i].id.bits == held->rope.bits) {
            *out_pick = (rope_pick){i, {.at = held->at, .position = held->position}};
            return true;
        }
    }
    return false;
}

bool hand_update(hand *mouse, plumb_scene *scene, const lens *camera, const hand_input *asked)
{
    plumb_grip_info held;
    if (asked->is_down && hand_read(mouse, scene, &held)) {
        mouse->is_near_rope = find_held(scene, &held, &mouse->near);
        lead(mouse, scene, camera, asked);
    } else {
        hand_let_go(mouse, scene);
        mouse->is_near_rope = asked->is_inside && pick_rope(scene, camera, asked->at, &mouse->near);
        if (mouse->is_near_rope && asked->pressed) {
            grab(mouse, scene);
        }
    }
    if (mouse->is_near_rope && asked->cuts) {
        rope_pick where = mouse->near;
        hand_let_go(mouse, scene);
        cut(scene, &where);
    }
    return mouse->grip.bits != 0;
}

void hand_step(hand *mouse, plumb_scene *scene)
{
    plumb_grip_info held;
    if (hand_read(mouse, scene, &held)) {
        float stride = TOP_SPEED / (float)plumb_scene_read(scene)->rate;
        plumb_vec3 target =
            v3_add(held.position, v3_limit(v3_sub(mouse->wish, held.position), stride));
        (void)plumb_grip_set_target(plumb_scene_world(scene), mouse->grip, &target);
    }
}
