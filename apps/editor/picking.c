#include "editor/picking.h"

#include "base/vec.h"

#define FARTHEST 1e4f     /* metres */
#define ROPE_MARGIN 8.0f  /* pixels */
#define LEAST_SLOPE 0.03f /* of a ray to a plane */

lens lens_of(const render_view *view, pixel center, float height)
{
    return (lens){view->eye, center, height, height / 2 / tanf(view->field_of_view / 2)};
}

sightline lens_ray(const lens *camera, pixel at)
{
    plumb_vec3 local = v3(at.x - camera->center.x, camera->center.y - at.y, -camera->focal_length);
    return (sightline){camera->eye.position,
                       quat_rotate(camera->eye.rotation, v3_unit_or(local, v3(0, 0, -1)))};
}

bool lens_project(const lens *camera, plumb_vec3 point, pixel *out_pixel)
{
    plumb_vec3 local = pose_unapply(camera->eye, point);
    float scale = camera->focal_length / pl_max(-local.z, 1e-6f);
    *out_pixel = (pixel){camera->center.x + local.x * scale, camera->center.y - local.y * scale};
    return local.z < 0;
}

float lens_pixel_size(const lens *camera, plumb_vec3 point)
{
    return fabsf(pose_unapply(camera->eye, point).z) / camera->focal_length;
}

bool ray_meets_plane(sightline ray, plumb_vec3 point, plumb_vec3 normal, plumb_vec3 *out_point)
{
    float slope = v3_dot(ray.direction, normal);
    float gap = v3_dot(v3_sub(point, ray.origin), normal);
    if (fabsf(slope) < LEAST_SLOPE || gap * slope <= 0) {
        return false;
    }
    *out_point = v3_add_scaled(ray.origin, ray.direction, gap / slope);
    return true;
}

bool pick_surface(const plumb_scene *scene, sightline ray, plumb_body_id ignore, plumb_hit *out_hit)
{
    const plumb_host *host = plumb_scene_host(scene);
    plumb_query_filter filter = {PLUMB_ALL_LAYERS, ignore};
    plumb_vec3 motion = v3_scale(ray.direction, FARTHEST);
    return host->cast_ray(host->context, &ray.origin, &motion, &filter, out_hit);
}

/* The pointer may be just beside a rope that lies on a surface, so look at the rope itself. */
static bool is_hidden(const plumb_scene *scene, plumb_vec3 eye, plumb_vec3 point, float radius)
{
    sightline ray = {eye, v3_unit_or(v3_sub(point, eye), v3(0, 0, -1))};
    plumb_hit hit;
    return pick_surface(scene, ray, (plumb_body_id){0}, &hit) &&
           hit.distance < v3_distance(eye, point) - 2 * radius;
}

bool pick_rope(const plumb_scene *scene, const lens *camera, pixel at, rope_pick *out_pick)
{
    const plumb_scene_contents *contents = plumb_scene_read(scene);
    const plumb_world *world = plumb_scene_world(scene);
    sightline ray = lens_ray(camera, at);
    plumb_vec3 motion = v3_scale(ray.direction, FARTHEST);
    float nearest = ROPE_MARGIN;
    for (uint32_t i = 0; i < contents->rope_count; i++) {
        plumb_rope_id rope = contents->ropes[i].id;
        plumb_rope_point point = {.size = sizeof point};
        plumb_rope_def def = {.size = sizeof def};
        if (plumb_rope_closest_to_ray(world, rope, &ray.origin, &motion, &point) != PLUMB_OK ||
            plumb_rope_get_def(world, rope, &def) != PLUMB_OK) {
            continue;
        }
        float gap = (point.distance - def.radius) / lens_pixel_size(camera, point.position);
        if (gap < nearest && !is_hidden(scene, ray.origin, point.position, def.radius)) {
            nearest = gap;
            *out_pick = (rope_pick){i, point};
        }
    }
    return nearest < ROPE_MARGIN;
}
