// Stretches an area of the picture over the target. On a target of half the size, it averages four texels.
uniform vec4 area = vec4(0.0, 0.0, 1.0, 1.0);  // x, y, width and height, as shares of the picture.

vec4 effect(sampler2D picture, vec2 uv) {
    return texture(picture, area.xy + uv * area.zw);
}
