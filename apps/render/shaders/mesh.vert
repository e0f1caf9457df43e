layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 pattern;
layout(location = 3) in float shade;
layout(location = 4) in vec3 instance_position;
layout(location = 5) in vec4 instance_rotation;
layout(location = 6) in vec4 instance_color_scale;
layout(location = 7) in float instance_glow;

out vec3 v_place;
out vec3 v_normal;
out vec3 v_shadow;
out vec4 v_pattern;
out vec3 v_local;
flat out vec4 v_color;

vec3 rotate(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

void main()
{
    vec3 offset = rotate(instance_rotation, position * instance_color_scale.w);
    v_place = (instance_position - eye.xyz) + offset;
    v_normal = rotate(instance_rotation, normal);
    v_shadow = shadow_place(v_place, dot(v_normal, sun.xyz) < 0.0 ? -v_normal : v_normal);
    v_pattern = pattern;
    v_local = position;
    vec3 color = instance_color_scale.rgb;
    v_color = vec4(color * color * (1.0 - shade), instance_glow);
    gl_Position = project(v_place);
}
