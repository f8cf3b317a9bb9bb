// Grows the shape once more, by a diamond, and paints what it has gained. So a faded shape has a faded outline.
uniform sampler2D grown;
uniform float reach;  // In texels.
uniform vec4 color;

vec4 effect(sampler2D picture, vec2 uv) {
    vec2 texel = 1.0 / vec2(textureSize(picture, 0));
    float alpha = textureLod(grown, uv, 0.0).a;
    for (float along = 0.0; along < reach; along++) {
        vec2 corner = vec2(along, reach - along);
        for (int side = 0; side < 4; side++) {
            alpha = max(alpha, textureLod(grown, uv + corner * texel, 0.0).a);
            corner = vec2(-corner.y, corner.x);
        }
    }
    vec4 own = textureLod(picture, uv, 0.0);
    return own + color * max(alpha - own.a, 0.0);
}
