/* The files in shaders/, which the build embeds. */
#ifndef RENDER_SHADERS_H
#define RENDER_SHADERS_H

extern const char shader_common_glsl[];
extern const char shader_mesh_vert[];
extern const char shader_rope_vert[];
extern const char shader_finishes_glsl[];
extern const char shader_surface_frag[];
extern const char shader_depth_frag[];
extern const char shader_screen_vert[];
extern const char shader_occlusion_frag[];
extern const char shader_stroke_vert[];
extern const char shader_stroke_frag[];
extern const char shader_sky_vert[];
extern const char shader_sky_frag[];
extern const char shader_stars_vert[];
extern const char shader_stars_frag[];

#endif
