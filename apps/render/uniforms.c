#include "render/uniforms.h"

#include <cglm/cglm.h>

#include "base/vec.h"

#define FAR_OVER_NEAR 2e5f

static void pack(vec4 out, plumb_vec3 xyz, float w)
{
    glm_vec4_copy((vec4){xyz.x, xyz.y, xyz.z, w}, out);
}

static void fill_to_screen(mat4 out, const render_view *view, float aspect)
{
    plumb_quat inverse = quat_inverse(view->eye.rotation);
    mat4 turn;
    glm_quat_mat4((versor){inverse.x, inverse.y, inverse.z, inverse.w}, turn);
    glm_perspective(view->field_of_view, aspect, view->near, view->near * FAR_OVER_NEAR, out);
    glm_mat4_mul(out, turn, out);
}

/* The map moves by whole texels, so that shadows' edges do not crawl as the focus moves. */
static void fill_to_shadow(mat4 out, const render_view *view, float texel)
{
    plumb_vec3 right = v3_unit_or(v3_cross(view->zenith, view->sun), v3_perpendicular(view->sun));
    plumb_vec3 above = v3_cross(view->sun, right);
    plumb_vec3 center = v3_sub(view->focus, view->eye.position);
    center = v3_add_scaled(center, right, -remainderf(v3_dot(view->focus, right), texel));
    center = v3_add_scaled(center, above, -remainderf(v3_dot(view->focus, above), texel));

    mat4 look;
    glm_look((vec3){center.x, center.y, center.z}, (vec3){-view->sun.x, -view->sun.y, -view->sun.z},
             (vec3){above.x, above.y, above.z}, look);
    float reach = view->reach;
    glm_ortho(-reach, reach, -reach, reach, -3 * reach, 3 * reach, out);
    glm_mat4_mul(out, look, out);
}

void uniforms_fill(render_uniforms *out, const render_view *view, const render_target *target,
                   render_quality quality)
{
    float width = (float)target->width;
    float height = (float)target->height;
    float texel = 2 * view->reach / (float)quality.shadow_size;
    fill_to_screen(out->to_screen, view, width / height);
    fill_to_shadow(out->to_shadow, view, texel);
    pack(out->eye, view->eye.position, 2 * tanf(view->field_of_view / 2) / height);
    pack(out->sun, view->sun, texel);
    pack(out->up, view->up, pl_clamp(0.7f - v3_dot(view->sun, view->up), 0, 1));
    pack(out->sky, view->zenith, view->space);
    float haze_start = v3_distance(view->eye.position, view->focus);
    float haze_depth = pl_max(3.5f * view->reach, 60);
    pack(out->haze, v3(haze_start, (1 - view->space) / haze_depth, view->near),
         (float)fmod(view->seconds, 3600));
    pack(out->screen, v3(width, height, quality.oversampled ? 2 : 1), 0);
    for (int i = 0; i < RENDER_MAX_HALOS; i++) {
        const render_halo *halo = &view->halos[i];
        plumb_vec3 center = v3_sub(halo->center, view->eye.position);
        pack(out->halos[i], halo->radius > 0 ? center : v3(1, 0, 0), halo->radius);
    }
}
