// Keeps the light that blooms, on a target of half the size.
uniform float threshold;

vec3 bright(sampler2D picture, vec2 uv) {
    vec3 color = texture(picture, uv).rgb;
    return color * max(max(color.r, max(color.g, color.b)) - threshold, 0.0) / max(1.0 - threshold, 0.001);
}

// Each texel is judged before the average is taken, or thin bright lines would fall below the threshold.
vec4 effect(sampler2D picture, vec2 uv) {
    vec2 down = 0.5 / vec2(textureSize(picture, 0)), up = vec2(down.x, -down.y);
    vec3 sum = bright(picture, uv - down) + bright(picture, uv + down);
    return vec4((sum + bright(picture, uv - up) + bright(picture, uv + up)) / 4.0, 0.0);
}
