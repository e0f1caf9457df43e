// Each vertex is a star, placed by its number alone.
flat out vec3 v_color;

float next_random(inout uint state)
{
    state = (state ^ (state >> 15u)) * 2654435761u + 12345u;
    state = (state ^ (state >> 13u)) * 2246822519u;
    return float(state >> 8u) / 16777216.0;
}

void main()
{
    uint state = uint(gl_VertexID);
    float z = 2.0 * next_random(state) - 1.0;
    float angle = 6.2831853 * next_random(state);
    float brightness = pow(next_random(state), 4.0);
    vec3 tint = mix(vec3(0.7, 0.8, 1.0), vec3(1.0, 0.9, 0.75), next_random(state));
    vec3 direction = vec3(sqrt(1.0 - z * z) * vec2(cos(angle), sin(angle)), z);
    v_color = tint * (0.25 + 0.75 * brightness) * sky.w;
    gl_PointSize = max((0.0036 + 0.003 * brightness) / eye.w, 2.0);
    gl_Position = (to_screen * vec4(direction, 0.0)).xyww;
}
