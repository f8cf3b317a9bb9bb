// The part of a fragment shader that finds the colour of a picture.
uniform sampler2D page;

flat in vec2 first_texel;
in vec2 texel;
flat in vec2 blur;
flat in float bias;
flat in vec4 tint;
flat in float covering;

out vec4 result;

// Inside a texel the colour is flat. Only a pixel on the border between two texels mixes them.
// This keeps pixel art sharp, and its pixels equally wide, at any zoom.
vec4 picture_color() {
    if (blur.x == 0.0) return vec4(1.0);
    vec2 border = floor(texel + 0.5);
    vec2 place = first_texel + border + clamp((texel - border) / blur + bias, -0.5, 0.5);
    vec4 color = textureLod(page, place / vec2(textureSize(page, 0)), 0.0);
    // Light that was added into a clear image has a colour but no alpha. alpha.py gives it the same alpha.
    return vec4(color.rgb, max(color.a, max(color.r, max(color.g, color.b))));
}

void paint(vec4 color) {
    result = color * tint;
    result.a *= covering;
}
