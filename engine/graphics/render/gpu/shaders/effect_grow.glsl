// Gives each pixel the highest alpha within reach, in one direction.
uniform vec2 direction;
uniform float reach;  // In texels.

vec4 effect(sampler2D picture, vec2 uv) {
    vec2 texel = direction / vec2(textureSize(picture, 0));
    float alpha = 0.0;
    for (float away = -reach; away <= reach; away++) alpha = max(alpha, textureLod(picture, uv + away * texel, 0.0).a);
    return vec4(alpha);
}
