// How much of one light reaches a pixel. portable/lighting.py has the same formulas.
uniform sampler2D points;  // It holds the shadow maps, which shadow_maps.py describes.

in vec2 from_light;
in vec2 from_shadow;
flat in vec3 paint;
flat in vec4 light_cone;
flat in int shadow_map;

out vec4 result;

float left_on_ray(int row, float span) {
    int number = (shadow_map - 1) * SHADOW_MAP_ROWS + row, width = textureSize(points, 0).x;
    vec2 ray = texelFetch(points, ivec2(number % width, number / width), 0).xy;
    return clamp((ray.x - span) * ray.y, 0.0, 1.0);
}

void main() {
    float square = dot(from_light, from_light);
    float rest = max(1.0 - square, 0.0);
    float level = rest * rest / (1.0 + 2.0 * square);

    if (light_cone.w > 0.0) {
        float cosine = dot(from_light, light_cone.xy) / sqrt(square + 1e-12);
        level *= smoothstep(0.0, 1.0, (cosine - light_cone.z) * light_cone.w);
    }
    if (shadow_map > 0) {
        float span = abs(from_shadow.x) + abs(from_shadow.y) + 1e-6;
        float quarters = 2.0 + (from_shadow.y < 0.0 ? 1.0 : -1.0) * (1.0 + from_shadow.x / span);
        float place = quarters * float(RAYS / 4) + 0.5;
        level *= mix(left_on_ray(int(place), span), left_on_ray(int(place) + 1, span), fract(place));
    }
    result = vec4(paint * level, 0.0);  // With an alpha of 0, the normal blend mode adds.
}
