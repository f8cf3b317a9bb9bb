// Covers the whole viewport for an effect. The names are long so that they cannot clash with a game's own.
layout(location = 0) in vec2 steadyloop_corner;

out vec2 steadyloop_uv;

void main() {
    steadyloop_uv = steadyloop_corner;
    gl_Position = vec4(steadyloop_corner * 2.0 - 1.0, 0.0, 1.0);
}
