// Covers the whole viewport. uv goes from (0, 0) at its first pixel to (1, 1) at its last.
layout(location = 0) in vec2 corner;

out vec2 uv;

void main() {
    uv = corner;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
