// Stretches a light map over the viewport.
uniform sampler2D page;
uniform vec4 part;  // The corner and the size of the part of the map that is shown, as shares of the map's size.

in vec2 uv;

out vec4 result;

void main() {
    result = vec4(texture(page, part.xy + uv * part.zw).rgb, 1.0);
}
