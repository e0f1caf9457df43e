// The first four are a plumb_tube_vertex. The last two are the same all along a rope.
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec2 uv;
layout(location = 4) in vec4 color_radius;
layout(location = 5) in vec2 strands_glow;

out vec3 v_place;
out vec3 v_normal;
out vec3 v_shadow;
out vec4 v_pattern; // xy: uv; z: how many strands; w: handedness
out vec3 v_local;   // the tangent
flat out vec4 v_color;

void main()
{
    // A rope thinner than a pixel would break into dashes, so it is never drawn thinner.
#ifdef DEPTH_PASS
    float least = 0.6 * sun.w;
#else
    float least = 0.7 * eye.w * distance(position, eye.xyz);
#endif
    v_place = (position - eye.xyz) + normal * max(least - color_radius.w, 0.0);
    v_normal = normal;
    v_shadow = shadow_place(v_place, sun.xyz + normal);
    v_pattern = vec4(uv, strands_glow.x, tangent.w);
    v_local = tangent.xyz;
    v_color = vec4(color_radius.rgb * color_radius.rgb, strands_glow.y);
    gl_Position = project(v_place);
}
