// A Gaussian blur in one direction.
uniform vec2 direction;
uniform float sigma;  // In texels.

vec4 effect(sampler2D picture, vec2 uv) {
    vec2 texel = direction / vec2(textureSize(picture, 0));
    vec4 sum = textureLod(picture, uv, 0.0);
    float total = 1.0;
    // One sample between two texels reads both of them, each with its own weight.
    for (float near = 1.0; near < 3.0 * sigma + 0.5; near += 2.0) {
        vec2 distances = vec2(near, near + 1.0);
        vec2 weights = exp(-0.5 * distances * distances / (sigma * sigma));
        float weight = weights.x + weights.y;
        vec2 offset = texel * (near + weights.y / weight);
        sum += weight * (textureLod(picture, uv + offset, 0.0) + textureLod(picture, uv - offset, 0.0));
        total += 2.0 * weight;
    }
    return sum / total;
}
