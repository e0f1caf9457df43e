/* Between the screen and the world: what is under the pointer, and where a point is drawn. */
#ifndef EDITOR_PICKING_H
#define EDITOR_PICKING_H

#include "plumb/rope.h"
#include "plumb/scene.h"
#include "render/view.h"

#include <stdbool.h>

/* From the window's top left corner, in the units of the mouse. */
typedef struct pixel {
    float x, y;
} pixel;

typedef struct lens {
    plumb_pose eye;
    pixel center;
    float height, focal_length; /* pixels */
} lens;

typedef struct sightline {
    plumb_vec3 origin, direction; /* unit */
} sightline;

/* For a picture with its middle at `center`. */
lens lens_of(const render_view *view, pixel center, float height);
sightline lens_ray(const lens *camera, pixel at);
/* False if it is behind the eye. */
bool lens_project(const lens *camera, plumb_vec3 point, pixel *out_pixel);
/* How many metres a pixel covers there. */
float lens_pixel_size(const lens *camera, plumb_vec3 point);

/* False if the plane is behind the ray, or so nearly along it that the answer would run away. */
bool ray_meets_plane(sightline ray, plumb_vec3 point, plumb_vec3 normal, plumb_vec3 *out_point);

/* The first surface on a ray. `ignore` may be null. */
bool pick_surface(const plumb_scene *scene, sightline ray, plumb_body_id ignore,
                  plumb_hit *out_hit);

typedef struct rope_pick {
    uint32_t index; /* in the scene's list */
    plumb_rope_point point;
} rope_pick;

/* The rope in sight that is nearest to the pointer, if one is within a few pixels. */
bool pick_rope(const plumb_scene *scene, const lens *camera, pixel at, rope_pick *out_pick);

#endif
