// Adds the blurred light to the picture. The light has no alpha, so it is also added to what lies under the block.
uniform sampler2D core, glow;
uniform float strength;

vec4 effect(sampler2D picture, vec2 uv) {
    vec3 light = 0.4 * texture(core, uv).rgb + 0.8 * texture(glow, uv).rgb;
    // What is bright already gains less, so it keeps its detail.
    vec4 own = texture(picture, uv);
    return own + vec4(min(light * strength, 1.0) * (1.0 - own.rgb), 0.0);
}
