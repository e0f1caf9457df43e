/* Colours as the renderer takes them. */
#ifndef SANDBOX_COLORS_H
#define SANDBOX_COLORS_H

#include "base/vec.h"
#include "plumb/scene.h"

static inline plumb_vec3 color_of(uint32_t hex)
{
    return v3_scale(v3((float)(hex >> 16), (float)(hex >> 8 & 255), (float)(hex & 255)), 1 / 255.f);
}

static inline plumb_vec3 color_or(plumb_scene_color color, plumb_vec3 fallback)
{
    return color.given ? v3(color.red, color.green, color.blue) : fallback;
}

#endif
