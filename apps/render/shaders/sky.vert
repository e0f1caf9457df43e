// The sky is smooth, so it is coloured at the vertices of a sphere and not at each pixel.
layout(location = 1) in vec3 normal;

out vec3 v_direction;
out vec3 v_color;

vec3 day(vec3 direction)
{
    float height = dot(direction, sky.xyz);
    vec3 far = height > 0.0 ? vec3(0.10, 0.27, 0.66) : vec3(0.24, 0.36, 0.55);
    float glow = pow(max(dot(direction, sun.xyz), 0.0), 12.0);
    return mix(far, HORIZON, exp(-4.0 * abs(height))) + vec3(0.45, 0.36, 0.18) * glow;
}

// Faint clouds that stay put, so that a turn of the view shows.
vec3 space(vec3 direction)
{
    vec3 bent = direction + 0.25 * sin(4.0 * direction.yzx + 1.0) + 0.1 * sin(9.0 * direction.zxy);
    float violet = dot(bent, vec3(0.55, 0.75, -0.35));
    float teal = dot(bent, vec3(-0.7, 0.4, 0.6));
    return vec3(0.002, 0.003, 0.010) + vec3(0.016, 0.008, 0.034) * exp(-7.0 * violet * violet) +
           vec3(0.001, 0.012, 0.022) * exp(-5.0 * teal * teal);
}

void main()
{
    v_direction = normal;
    v_color = mix(day(normal), space(normal), sky.w);
    gl_Position = (to_screen * vec4(normal, 0.0)).xyww;
}
