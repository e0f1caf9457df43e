flat in vec3 v_color;

out vec4 pixel;

void main()
{
    float light = max(1.0 - 2.0 * distance(gl_PointCoord, vec2(0.5)), 0.0);
    pixel = vec4(v_color * (1.5 * light * light), 0.0);
}
