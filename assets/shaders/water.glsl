uniform float time, level = 0.7;
uniform vec2 canvas_size;

vec4 effect(sampler2D picture, vec2 uv) {
    float depth = uv.y - level;
    if (depth < 0.0) return texture(picture, uv);
    float wave = sin(sqrt(depth) * 150.0 - time * 3.0);
    uv = vec2(uv.x + wave * depth * 40.0 / canvas_size.x, level - depth * 2.0);
    return texture(picture, uv) * vec4(0.6, 0.75, 1.0, 1.0);
}
