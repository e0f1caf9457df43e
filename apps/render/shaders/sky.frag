in vec3 v_direction;
in vec3 v_color;

out vec4 pixel;

// The air round a planet, by how low the line of sight passes over it.
float air(vec3 direction, vec4 planet)
{
    vec3 nearest = direction * max(dot(direction, planet.xyz), 0.0);
    float height = distance(nearest, planet.xyz) / max(planet.w, 1e-6) - 1.0;
    float density = clamp(1.0 - 1.1 * height, 0.0, 1.0);
    density *= density;
    density *= density;
    return density * (0.35 + 0.65 * density * density);
}

float billows(vec3 place)
{
    return noise(place).x + 0.5 * noise(2.1 * place).y + 0.25 * noise(4.3 * place).z +
           0.12 * noise(8.9 * place).w;
}

float wisps(vec3 direction)
{
    return 1.0 + 0.9 * billows(4.0 * direction);
}

vec3 under_clouds(vec3 color, vec3 direction)
{
    float height = dot(direction, sky.xyz);
    vec3 on_ceiling = (direction - height * sky.xyz) / (abs(height) + 0.14);
    float cloud = billows(1.3 * on_ceiling + 7.0);
    vec3 lit = mix(vec3(0.92), vec3(0.62, 0.67, 0.76), smoothstep(0.2, 0.65, cloud));
    return mix(color, lit, 0.85 * smoothstep(0.05, 0.35, cloud) * smoothstep(0.01, 0.16, height));
}

void main()
{
    vec3 direction = normalize(v_direction);
    float glow = air(direction, halos[0]) + air(direction, halos[1]) + air(direction, halos[2]);
    vec3 color = v_color;
#ifdef FINE
    color = sky.w > 0.5 ? color * wisps(direction) : under_clouds(color, direction);
#endif
    color += vec3(0.05, 0.16, 0.36) * glow;
    // Dither hides the bands of a dark gradient.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.5, 0.25))) - 0.4;
    pixel = vec4(sqrt(max(color, 0.0)) + dither / 255.0, 1.0);
}
