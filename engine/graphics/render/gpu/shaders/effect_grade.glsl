// Colour grading. grading_matrix in render/effects.py joins all the settings into one matrix.
uniform mat4 grading;

vec4 effect(sampler2D picture, vec2 uv) {
    return clamp(grading * texture(picture, uv), 0.0, 1.0);
}
