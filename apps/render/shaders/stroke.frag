flat in vec4 v_line;
flat in vec2 v_size;
flat in vec3 v_color;

out vec4 pixel;

void main()
{
    vec2 offset = gl_FragCoord.xy / screen.z - v_line.xy;
    vec2 at = vec2(dot(offset, v_line.zw), dot(offset, vec2(-v_line.w, v_line.z)));
    float outside = distance(at, vec2(clamp(at.x, 0.0, v_size.x), 0.0)) - v_size.y;
    float ink = clamp(0.5 - outside, 0.0, 1.0);
    // A line has no rim past its ends, where it would cut into the next.
    bool has_rim = v_size.x < 1e-3 || (at.x >= 0.0 && at.x <= v_size.x);
    float cover = max(ink, has_rim ? 0.6 * clamp(1.5 - outside, 0.0, 1.0) : 0.0);
#ifdef HIDDEN
    pixel = vec4(v_color, 0.3 * ink);
#else
    pixel = vec4(v_color * ink / max(cover, 1e-3), cover);
#endif
}
