uniform float time, water_y;
uniform vec2 canvas_size;

vec4 effect(sampler2D picture, vec2 uv) {
    float depth = uv.y * canvas_size.y - water_y;
    if (depth < 0.0) return texture(picture, uv);
    float wave = sin(sqrt(depth) * 9.0 - time * 3.0) * depth * 0.08;
    vec2 mirrored = uv + vec2(wave, -3.0 * depth) / canvas_size;
    return texture(picture, mirrored) * vec4(0.6, 0.75, 1.0, 1.0);
}
