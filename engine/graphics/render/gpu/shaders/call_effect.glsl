// This comes after the file that defines effect().
uniform sampler2D steadyloop_picture;

in vec2 steadyloop_uv;

layout(location = 0) out vec4 steadyloop_result;

void main() {
    steadyloop_result = effect(steadyloop_picture, steadyloop_uv);
}
