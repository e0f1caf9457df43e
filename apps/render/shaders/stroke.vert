// A rectangle on the screen round each stroke.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color_width;

// In the picture's pixels.
flat out vec4 v_line; // its start, and its direction
flat out vec2 v_size; // its length, and half its width
flat out vec3 v_color;

// A little toward the eye, so that what it lies on or in does not hide it.
vec4 on_screen(vec3 place) { return to_screen * vec4(0.97 * (place - eye.xyz), 1.0); }

vec4 in_front(vec4 end, vec4 other)
{
    float near = 1.01 * haze.z;
    return end.w < near && other.w > near ? mix(end, other, (near - end.w) / (other.w - end.w))
                                          : end;
}

void main()
{
    vec4 start = in_front(on_screen(from), on_screen(to));
    vec4 end = in_front(on_screen(to), on_screen(from));
    vec2 pixels = 0.5 * screen.xy / screen.z;
    vec2 span = (end.xy / end.w - start.xy / start.w) * pixels;
    v_size = vec2(length(span), 0.5 * color_width.w);
    v_color = color_width.rgb;

    vec2 along = v_size.x > 1e-3 ? span / v_size.x : vec2(1.0, 0.0);
    bool is_end = gl_VertexID > 1;
    vec2 margin = vec2(is_end ? 1.0 : -1.0, float(2 * (gl_VertexID & 1) - 1)) * (v_size.y + 2.0);
    v_line = vec4((start.xy / start.w + 1.0) * pixels, along);
    gl_Position = is_end ? end : start;
    gl_Position.xy +=
        (along * margin.x + vec2(-along.y, along.x) * margin.y) / pixels * gl_Position.w;
}
