// Copies a picture to another size. Each pixel takes the average of the area of the picture that it covers.
uniform sampler2D page;
uniform vec3 copy;  // The width and height to copy to, in pixels, and whether to turn the picture upside down.

in vec2 uv;

out vec4 result;

void main() {
    vec2 size = vec2(textureSize(page, 0));
    vec2 pixel = floor(vec2(uv.x, copy.z > 0.0 ? 1.0 - uv.y : uv.y) * copy.xy);
    vec2 low = pixel * size / copy.xy, high = (pixel + 1.0) * size / copy.xy;
    ivec2 first = ivec2(low + 1e-3), last = min(max(ivec2(high - 1e-3), first), ivec2(size) - 1);

    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            vec2 overlap = max(min(high, vec2(x, y) + 1.0) - max(low, vec2(x, y)), 1e-4);
            sum += texelFetch(page, ivec2(x, y), 0) * overlap.x * overlap.y;
            total += overlap.x * overlap.y;
        }
    }
    result = sum / total;
}
