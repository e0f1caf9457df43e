// How open each pixel is to the sky, from the depths round it. GATHER looks in other directions at
// each pixel of a 4 by 4 square, and BLUR averages such a square.
out float openness;

const int SAMPLES = 14;
const float REACH = 0.09; // as a share of the picture's height

// In the eye's axes.
vec3 place_at(vec2 pixel)
{
    vec2 from_middle = (floor(pixel) + 0.5) * screen.z - 0.5 * screen.xy;
    return vec3(from_middle * eye.w, -1.0) * range_at(pixel);
}

// A pixel's step along the surface, taken on the side that does not cross an edge.
vec3 slope(vec3 here, vec2 step)
{
    vec3 ahead = place_at(gl_FragCoord.xy + step) - here;
    vec3 behind = here - place_at(gl_FragCoord.xy - step);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main()
{
#ifdef GATHER
    vec3 here = place_at(gl_FragCoord.xy);
    vec3 normal = normalize(cross(slope(here, vec2(1.0, 0.0)), slope(here, vec2(0.0, 1.0))));
    ivec2 cell = ivec2(gl_FragCoord.xy) & 3;
    float turn = float((cell.x + 4 * cell.y) * 7 & 15) / 16.0;
    float pixels = REACH * screen.y / screen.z;
    float hidden = 0.0;
    for (int i = 0; i < SAMPLES; i++) {
        // A spiral that is densest near the middle, to catch both creases and hollows.
        float share = (float(i) + fract(5.0 * turn) + 0.5) / float(SAMPLES);
        float angle = 2.39996 * float(i) + 2.0 * PI * turn;
        float away = 1.5 + pixels * share * share;
        vec2 there = gl_FragCoord.xy + away * vec2(cos(angle), sin(angle));
        vec3 toward = place_at(there) - here;
        float gap = length(toward);
        // What is far in front only seems near.
        float nearness =
            clamp(1.5 - gap / (4.0 * (away + 3.0) * screen.z * eye.w * -here.z), 0.0, 1.0);
        bool is_seen = clamp(there, vec2(0.0), screen.xy / screen.z) == there;
        hidden += is_seen ? max(dot(normal, toward) / (gap + 1e-9) - 0.1, 0.0) * nearness : 0.0;
    }
    openness = 1.0 - 2.1 * hidden / float(SAMPLES);
#else
    float range = range_at(gl_FragCoord.xy);
    vec2 sum = vec2(0.0);
    for (int i = 0; i < 16; i++) {
        vec2 there = gl_FragCoord.xy + vec2(i & 3, i >> 2) - 2.0;
        float weight =
            max(1.0 - abs(range_at(there) / range - 1.0) / (30.0 * screen.z * eye.w), 0.0);
        sum += weight * vec2(texture(occlusion_map, there * screen.z / screen.xy).r, 1.0);
    }
    openness = sum.x / sum.y;
#endif
}
