/* Where a picture is taken from, and in what light. */
#ifndef RENDER_VIEW_H
#define RENDER_VIEW_H

#include "plumb/base.h"

#define RENDER_MAX_HALOS 3

typedef struct render_halo {
    plumb_vec3 center;
    float radius; /* of the planet that it surrounds; 0 for none */
} render_halo;

typedef struct render_view {
    plumb_pose eye;      /* looks along its -Z, with its +Y at the top */
    float field_of_view; /* vertical, in radians */
    float near;
    double seconds; /* of the scene, for what ripples */

    plumb_vec3 focus; /* shadows fall within `reach` of it */
    float reach;

    plumb_vec3 sun; /* unit, toward it */
    plumb_vec3 up;  /* unit, the viewer's: what faces this way is well lit, wherever the sun is */
    float space;    /* 1 for stars; 0 for a day sky, with haze */
    plumb_vec3 zenith; /* unit; the top of a day sky */
    render_halo halos[RENDER_MAX_HALOS];
} render_view;

#endif
