// Lights a surface. Comes after finishes.glsl.
uniform sampler2DShadow shadow_map;

out vec4 pixel;

const vec3 SUNLIGHT = vec3(1.0, 0.88, 0.68);
const vec3 GLOW = vec3(1.0, 0.62, 0.12);

// On a CPU this is much cheaper than pow.
float squared(float x, int times)
{
    for (int i = 0; i < times; i++) {
        x *= x;
    }
    return x;
}

float sunlit()
{
#ifdef FINE
    vec2 texel = 1.0 / vec2(textureSize(shadow_map, 0));
    float lit = 0.0;
    for (int i = 0; i < 8; i++) {
        float angle = 2.39996 * float(i);
        vec2 offset = 0.8 * sqrt(float(i) + 0.5) * vec2(cos(angle), sin(angle));
        lit += texture(shadow_map, v_shadow + vec3(offset * texel, 0.0)) / 8.0;
    }
#else
    float lit = texture(shadow_map, v_shadow);
#endif
    // Shadows fade out toward the border of the map.
    vec3 off_center = abs(v_shadow - 0.5);
    float border = max(off_center.x, max(off_center.y, off_center.z));
    return max(lit, clamp(20.0 * border - 9.0, 0.0, 1.0));
}

float openness()
{
#if defined(FINE) && !defined(WATER)
    return 0.15 + 0.85 * texture(occlusion_map, gl_FragCoord.xy / screen.xy).r;
#else
    return 1.0;
#endif
}

// The light from the eye keeps whatever the sun misses readable, a planet's far side included.
// Someone on a ceiling has the sun underfoot, and gets more light from their own above instead.
vec3 ambient(vec3 normal, float facing)
{
    vec3 overhead = vec3(0.23, 0.29, 0.40) + vec3(0.47, 0.38, 0.20) * up.w;
    return mix(vec3(0.17, 0.15, 0.17), overhead, dot(normal, up.xyz) * 0.5 + 0.5) +
           vec3(0.12, 0.12, 0.14) * facing;
}

// What a mirror shows: ground, a bright horizon, and the sky.
vec3 surroundings(vec3 direction)
{
    float height = dot(direction, up.xyz);
    vec3 above = mix(HORIZON, vec3(0.16, 0.3, 0.62), clamp(1.6 * height, 0.0, 1.0));
    return mix(vec3(0.16, 0.12, 0.09), above * (1.0 - 0.35 * sky.w),
               smoothstep(-0.25, 0.05, height));
}

void main()
{
    float range = length(v_place);
    vec3 to_eye = v_place * (-1.0 / range);
    vec3 smooth_normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    surface look = finish(smooth_normal);
    vec3 albedo = v_color.rgb * look.tint;
    float facing = max(dot(look.normal, to_eye), 0.0);
    float open = openness();
    float direct = max(dot(look.normal, sun.xyz), 0.0) * sunlit();
#ifdef CLOTH
    // Light comes through it.
    direct = 0.22 + 0.7 * direct + 0.4 * max(-dot(look.normal, sun.xyz), 0.0);
#endif
    vec3 color =
        albedo * (ambient(look.normal, facing) * open + SUNLIGHT * direct * (0.6 + 0.4 * open));

    float highlight = max(dot(look.normal, normalize(sun.xyz + to_eye)), 0.0);
    float rim = squared(1.0 - facing, 2);
    float opacity = 1.0;
#if defined(WATER)
    // Waves hide what they would mirror of the ground.
    vec3 mirrored = reflect(-to_eye, look.normal);
    mirrored += up.xyz * max(0.05 - dot(mirrored, up.xyz), 0.0);
    color = mix(color, surroundings(mirrored), look.mirror + 0.6 * rim);
    color += SUNLIGHT * (look.gloss * squared(highlight, 10) * direct);
    opacity = 1.0 - 0.22 * facing;
#ifdef FINE
    // It clears toward the shore, and foams there.
    // The deepest of four texels, or there would be foam round whatever stands in front of it.
    vec4 around = gl_FragCoord.xyxy / screen.z + vec4(-0.8, -0.8, 0.8, 0.8);
    float bed = max(max(range_at(around.xy), range_at(around.zy)),
                    max(range_at(around.xw), range_at(around.zw)));
    float through = range * max(bed * gl_FragCoord.w - 1.0, 0.0);
    float depth = through * max(dot(smooth_normal, to_eye), 0.1);
    float foam = smoothstep(0.05, 0.02, depth + 0.25 * (look.tint.x - 1.0));
    color = mix(color * mix(vec3(1.3, 1.7, 1.25), vec3(1.0), min(2.2 * depth, 1.0)),
                vec3(0.55 + 0.35 * direct), 0.7 * foam);
    opacity = max(1.0 - 0.75 * exp(-4.0 * through), 0.6 * foam);
#endif
#elif defined(METAL)
    vec3 sheen = mix(albedo * 1.5 + 0.06, vec3(0.8), 0.6 * rim);
    color = mix(color, sheen * surroundings(reflect(-to_eye, look.normal)) * open, look.mirror);
    color += sheen * SUNLIGHT *
             (look.gloss * (3.0 * squared(highlight, 6) + 0.5 * squared(highlight, 3)) * direct);
#else
    color += SUNLIGHT * (look.gloss * squared(highlight, 5) * direct);
#endif
    color += vec3(0.05, 0.09, 0.15) * (rim * sky.w * open);
    color = mix(color, GLOW, v_color.w * (0.6 - 0.4 * facing));

    // A soft shoulder, so that bright colours do not clip.
    color = min(color, 0.7) + max(color - 0.7, 0.0) / (1.0 + 2.5 * max(color - 0.7, 0.0));
    float thickness = max(range - haze.x, 0.0) * haze.y;
    pixel = vec4(sqrt(max(mix(HORIZON, color, 1.0 / (1.0 + thickness * thickness)), 0.0)), opacity);
}
