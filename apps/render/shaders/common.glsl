// Comes before every shader. Places are relative to the eye, so that they stay exact far from the
// origin. Colours are linear, taking the screen's gamma as 2.

// Mirrors render_uniforms.
layout(std140) uniform Frame
{
    mat4 to_screen;
    mat4 to_shadow;
    vec4 eye;    // w: the width of a pixel, a metre away
    vec4 sun;    // toward it; w: the width of a shadow texel
    vec4 up;     // the viewer's; w: how far the sun has set for them, 0 to 1
    vec4 sky;    // the zenith; w: 1 in space, 0 by day
    vec4 haze;   // x: the distance at which it starts; y: 1 / its depth; z: the near plane; w: time
    vec4 screen; // xy: the target's size; z: its pixels across one of the picture's
    vec4 halos[3]; // centre and radius
};

uniform sampler3D noise_map;
// These two have a texel for each of the picture's pixels, and only when it is FINE.
uniform sampler2D depth_map;
uniform sampler2D occlusion_map;

const float PI = 3.14159265;
const vec3 HORIZON = vec3(0.66, 0.74, 0.82);

vec4 project(vec3 place)
{
#ifdef DEPTH_PASS
    return to_shadow * vec4(place, 1.0);
#else
    return to_screen * vec4(place, 1.0);
#endif
}

// Where to look a surface up in the shadow map: a little off it, so that it cannot shade itself.
vec3 shadow_place(vec3 place, vec3 normal)
{
    return (to_shadow * vec4(place + normal * (1.5 * sun.w), 1.0)).xyz * 0.5 + 0.5;
}

// From 0 to 1, with no visible order.
float scatter(vec2 seed)
{
    vec2 mixed = fract(seed * vec2(0.3719, 0.6173) + vec2(0.137, 0.719)) * 23.0;
    return fract(mixed.x * mixed.y * (mixed.x + mixed.y) * 0.173);
}

// Four smooth random numbers from -0.5 to 0.5, that change over about one unit.
vec4 noise(vec3 place)
{
    vec3 within = fract(place);
    vec3 eased = within * within * (3.0 - 2.0 * within);
    return textureLod(noise_map, (floor(place) + eased + 0.5) / 32.0, 0.0) - 0.5;
}

// How far ahead of the eye the solid at a pixel is. The far plane is as good as infinitely far.
float range_at(vec2 pixel)
{
    return haze.z / max(1.0 - texture(depth_map, pixel / vec2(textureSize(depth_map, 0))).r, 1e-6);
}
