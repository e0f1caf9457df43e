#include "sandbox/lighting.h"

#include "base/vec.h"
#include "gravity/up.h"
#include "plumb/gravity.h"
#include "sandbox/models.h"

#define SMALLEST_PLANET 2.0f /* radius */

static bool has_flat_gravity(const plumb_scene *scene)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    for (uint32_t i = 0; i < contents->field_count; i++) {
        plumb_field_def def = {.size = sizeof def};
        if (!plumb_field_get_def(plumb_scene_world(scene), contents->fields[i].id, &def) &&
            (def.type == PLUMB_FIELD_UNIFORM || def.type == PLUMB_FIELD_PLANE) && def.enabled &&
            def.volume.type == PLUMB_SHAPE_NONE) {
            return true;
        }
    }
    return false;
}

/* Over the left shoulder, so that shadows fall to the side, where they can be seen. */
static plumb_vec3 sun_behind(const render_view *view, plumb_vec3 up)
{
    plumb_vec3 right = quat_rotate(view->eye.rotation, v3(1, 0, 0));
    plumb_vec3 across = v3_add_scaled(v3_scale(right, -0.55f), v3_cross(right, up), 0.42f);
    return v3_unit_or(v3_add_scaled(across, up, 0.75f), up);
}

lighting lighting_for(const plumb_scene *scene, const render_view *first_view)
{
    return (lighting){.in_space = !has_flat_gravity(scene),
                      .zenith = first_view->up,
                      .up = first_view->up,
                      .sun = sun_behind(first_view, first_view->up)};
}

static void add_halos(const plumb_scene *scene, render_view *view)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    int count = 0;
    for (uint32_t i = 0; i < contents->body_count && count < RENDER_MAX_HALOS; i++) {
        const plumb_scene_body *body = &contents->bodies[i];
        if (body->motion == PLUMB_MOTION_STATIC && !body->removed && !body->hollow &&
            body_is_round(body) && body->parts->shape.radius >= SMALLEST_PLANET) {
            view->halos[count++] = (render_halo){pose_apply(body->pose, body->parts->pose.position),
                                                 body->parts->shape.radius};
        }
    }
}

void lighting_apply(lighting *light, const plumb_scene *scene, bool circles, render_view *view)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    view->seconds = (double)contents->steps / contents->rate;
    view->zenith = light->zenith;
    if (light->in_space) {
        if (circles) {
            view->up = quat_rotate(view->eye.rotation, v3(0, 1, 0));
            light->sun = quat_rotate(view->eye.rotation, v3(-0.6f, 0.55f, 0.6f));
        } else {
            /* The sun turns as up does, so the player always has a shadow to land on. */
            plumb_vec3 flip_axis = v3_perpendicular(light->up);
            light->sun =
                quat_rotate(pl_turn_toward(light->up, view->up, flip_axis, PL_PI), light->sun);
        }
        light->sun = v3_unit_or(light->sun, view->up);
        light->up = view->zenith = view->up;
        view->space = 1;
        add_halos(scene, view);
    }
    view->sun = light->sun;
}
