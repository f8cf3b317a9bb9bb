// Adds the blurred light to the picture. The light has no alpha, so it is also added to what lies under the block.
uniform sampler2D core, glow;
uniform float strength;

vec4 effect(sampler2D picture, vec2 uv) {
    vec3 light = 0.4 * texture(core, uv).rgb + 0.8 * texture(glow, uv).rgb;
    return texture(picture, uv) + vec4(light * strength, 0.0);
}
