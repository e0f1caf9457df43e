// What each finish makes of a surface. Each is a program of its own, since a software renderer pays
// for every branch, taken or not.
uniform sampler2D fibre_map;

in vec3 v_place;
in vec3 v_normal;
in vec3 v_shadow;
in vec4 v_pattern;    // xy: the place on the face; zw: half the face's size
in vec3 v_local;      // the place on the model
flat in vec4 v_color; // w: glow

struct surface {
    vec3 tint; // multiplies the colour
    vec3 normal;
    float gloss;  // how bright its highlight is
    float mirror; // how much of the sky it reflects, face on
};

// How much of a pixel, `blur` wide, a line covers.
float line(float away, float half_width, float blur)
{
    return clamp((half_width - away) / blur + 0.5, 0.0, 1.0) * min(1.0, 2.0 * half_width / blur);
}

// Noise that fades where it is finer than the pixels.
vec4 grain(vec3 place)
{
    vec3 blur = fwidth(place);
    return noise(place) * clamp(1.3 - max(blur.x, max(blur.y, blur.z)), 0.0, 1.0);
}

// The same, left out where every pixel counts.
vec4 fine_grain(vec3 place)
{
#ifdef FINE
    return grain(place);
#else
    return vec4(0.0);
#endif
}

// Tilts a normal along the two axes of the pattern.
vec3 tilted(vec3 normal, vec2 tilt)
{
#ifdef FINE
    vec3 per_x = cross(dFdy(v_place), normal);
    vec3 per_y = cross(normal, dFdx(v_place));
    vec2 dx = dFdx(v_pattern.xy);
    vec2 dy = dFdy(v_pattern.xy);
    vec3 along = per_x * dx.x + per_y * dy.x;
    vec3 across = per_x * dx.y + per_y * dy.y;
    float size = sqrt(max(max(dot(along, along), dot(across, across)), 1e-36));
    return normalize(normal + (along * tilt.x + across * tilt.y) / size);
#else
    return normal;
#endif
}

// The tilt that rounds a face's edges off, over `width` of the pattern.
vec2 bevel(float width)
{
    vec2 widths = min(vec2(width), 0.3 * v_pattern.zw);
    vec2 inset = v_pattern.zw - abs(v_pattern.xy);
    return sign(v_pattern.xy) * clamp(1.0 - inset / widths, 0.0, 1.0);
}

// `at` is in metres, along the grain and across. Each `piece` is cut from another part of the tree.
vec3 timber(vec2 at, float piece)
{
    vec4 broad = grain(vec3(at * vec2(1.1, 14.0), piece));
    float streaks =
        fine_grain(vec3(at * vec2(2.5, 95.0) + vec2(0.0, 5.0 * broad.y), piece + 9.0)).x;
    float pores = fine_grain(vec3(at * vec2(22.0, 420.0), piece + 17.0)).x;
    return 1.0 + vec3(0.9, 1.05, 1.2) * (0.26 * broad.x + 0.32 * streaks + 0.3 * pores);
}

// Courses of blocks of a size, in metres. Gives each one's own random number, how much of the
// pixel is joint, and the tilt of their worn edges.
vec4 courses(vec2 at, vec2 size, float joint)
{
    vec2 blur = fwidth(at) + 1e-6;
    float row = floor(at.y / size.y + 0.5);
    vec2 place = at / size + vec2(0.382 * row + 0.2, 0.5);
    vec2 within = fract(place) - 0.5;
    vec2 inset = (0.5 - abs(within)) * size;
    float clarity = clamp(1.5 - 2.0 * blur.y / size.y, 0.0, 1.0);
    return vec4((scatter(floor(place)) - 0.5) * clarity,
                max(line(inset.x, joint, blur.x), line(inset.y, joint, blur.y)),
                sign(within) * clamp(1.0 - inset / (2.5 * joint), 0.0, 1.0) *
                    clamp(4.0 * joint / blur - 0.5, 0.0, 1.0));
}

surface finish(vec3 normal)
{
    vec2 at = v_pattern.xy;
    vec2 metres = 0.01 * at; // for the finishes that have a natural size
    vec2 blur = fwidth(at) + 1e-5;
    vec2 inset = v_pattern.zw - abs(at);
#if defined(TILES)
    vec2 to_seam = 0.5 - abs(fract(at) - 0.5);
    vec2 inside = min(2.0 * to_seam / blur, 1.0) * clamp(1.5 - 2.0 * blur, 0.0, 1.0);
    vec2 tile = floor(at);
    float checker = mod(tile.x + tile.y, 2.0) - 0.5;
    float tone = (0.18 * checker + 0.11 * (scatter(tile) - 0.5)) * inside.x * inside.y;
    float seam = max(line(to_seam.x, 0.01, blur.x), line(to_seam.y, 0.01, blur.y));
    float edge = max(line(inset.x, 0.03, blur.x), line(inset.y, 0.03, blur.y));
    tone += 0.07 * fine_grain(14.0 * v_local).x - 0.2 * seam + 0.25 * edge;
    return surface(vec3(1.0 + tone), tilted(normal, bevel(0.03)), 0.06, 0.0);
#elif defined(CRATE)
    // Planks, behind a frame and a brace one unit wide.
    float soft = max(blur.x, blur.y);
    vec2 diagonal = normalize(v_pattern.zw);
    vec2 on_brace = vec2(dot(at, diagonal), at.x * diagonal.y - at.y * diagonal.x);
    float off_rim = min(inset.x, inset.y) - 1.0;
    float off_frame = min(off_rim, abs(on_brace.y) - 0.45);
    float plank = at.y / 1.5;
    float gap = line(0.5 - abs(fract(plank) - 0.5), 0.04, blur.y / 1.5);
    float planks = (0.66 + 0.16 * scatter(vec2(floor(plank), 3.0))) * (1.0 - 0.55 * gap);
    planks *= 0.6 + 0.4 * clamp(off_frame * 2.5, 0.0, 1.0);
    vec3 tint = vec3(mix(1.08, planks, clamp(off_frame / soft + 0.5, 0.0, 1.0)));
#ifdef FINE
    vec2 cut = off_frame > 0.0 || inset.y < 1.0 ? at : off_rim < 0.0 ? at.yx : on_brace;
    tint *= timber(0.1 * cut, off_frame > 0.0 ? floor(plank) : 7.0);
    tint *= 1.0 - 0.4 * line(abs(off_rim), 0.03, soft);
#endif
    return surface(tint, tilted(normal, bevel(0.18)), 0.05, 0.0);
#elif defined(PLANKS)
    vec4 plank = courses(metres, vec2(2.6, 0.17), 0.004);
    vec3 tint = timber(metres, floor(metres.y / 0.17 + 0.5)) * (1.0 + 0.3 * plank.x);
    return surface(tint * (1.0 - 0.8 * plank.y), tilted(normal, 0.5 * plank.zw + bevel(1.5)), 0.07,
                   0.0);
#elif defined(WOOD)
    return surface(timber(metres, 3.0), tilted(normal, bevel(1.2)), 0.12, 0.0);
#elif defined(METAL)
    vec4 dents = fine_grain(35.0 * v_local);
    float wear =
        0.14 * dents.x + 0.14 * fine_grain(7.0 * v_local).x + 0.1 * fine_grain(300.0 * v_local).x;
    return surface(vec3(1.0 + wear), normalize(tilted(normal, bevel(0.6)) + 0.035 * dents.yzw), 0.8,
                   0.45);
#elif defined(STONE)
    vec4 block = courses(metres, vec2(0.9, 0.45), 0.009);
    vec4 rough = fine_grain(5.0 * v_local) + 0.7 * fine_grain(23.0 * v_local) +
                 0.6 * fine_grain(110.0 * v_local);
    // Only flat faces are built of blocks.
    block *= float(v_pattern.w < 1e5);
    float patches = smoothstep(0.0, 0.3, noise(0.9 * v_local).x + 0.12 * rough.y);
    vec3 tint = (1.03 + vec3(0.34, 0.3, 0.24) * block.x + 0.14 * rough.x - 0.2 * patches) *
                (1.0 - 0.5 * block.y);
    return surface(tint, normalize(tilted(normal, 0.6 * block.zw + bevel(3.0)) + 0.12 * rough.yzw),
                   0.02, 0.0);
#elif defined(GRASS)
    vec4 tufts =
        fine_grain(3.5 * v_local) + 0.9 * fine_grain(13.0 * v_local) + fine_grain(45.0 * v_local);
    float meadow = smoothstep(-0.12, 0.12, noise(0.55 * v_local).x + 0.22 * tufts.y) - 0.5;
    vec3 tint = 1.0 + vec3(0.42, 0.2, 0.02) * meadow + vec3(0.26, 0.2, 0.14) * tufts.x;
    return surface(tint, normalize(normal + 0.14 * tufts.yzw), 0.0, 0.0);
#elif defined(WATER)
    vec3 drift = haze.w * vec3(0.32, 0.24, 0.16);
    vec4 waves = grain(1.3 * v_local + drift) + 0.6 * fine_grain(3.7 * v_local - 2.0 * drift) +
                 0.35 * fine_grain(10.0 * v_local + 3.0 * drift);
    return surface(vec3(1.0 + 0.22 * waves.x), normalize(normal + 0.22 * waves.yzw), 0.7, 0.04);
#elif defined(CLOTH)
    float seam = line(abs(fract(metres.x / 0.5) - 0.5) * 50.0, 1.2, blur.x);
    vec4 folds = grain(vec3(2.2, 0.7, 2.2) * v_local);
    float weave = fine_grain(260.0 * v_local).x;
    return surface(vec3(1.0 - 0.16 * seam + 0.06 * folds.x + 0.15 * weave),
                   normalize(normal + 0.22 * folds.yzw), 0.0, 0.0);
#elif defined(ROPE)
    vec4 fibres = texture(fibre_map, at);
    vec3 lean = 2.0 * fibres.xyz - 1.0;
    vec3 along = v_pattern.w * cross(normal, v_local);
    // The grooves are darkened here too, for they show from further than the mesh has them.
    float strand = at.x * v_pattern.z;
    float across = 2.0 * fract(strand + 0.5) - 1.0;
    across *= across;
    float crease = mix(1.12 - 0.35 * across - 0.6 * across * across * across, 0.92,
                       clamp(2.0 * fwidth(strand) - 0.2, 0.0, 1.0));
    // Light that has bounced among fibres has more of their colour.
    float depth = crease * (0.62 + 0.72 * fibres.w);
    vec3 tint = depth * mix(normalize(v_color.rgb + 0.05) * 1.5, vec3(1.0), min(depth, 1.0));
    return surface(tint, normalize(v_local * lean.x + along * lean.y + normal * lean.z), 0.05, 0.0);
#else
    return surface(vec3(1.0), tilted(normal, bevel(1.2)), 0.14, 0.0);
#endif
}
