// Places one corner of the quad of one light on a light map. `Light` in lights.py says what the numbers mean.
uniform vec4 light_map;  // Its width and height, its pixels in one of the target's units, and its border in pixels.

layout(location = 0) in vec2 corner;
in vec3 circle;
in vec4 color;
in vec4 cone;
in vec4 clip;
in vec3 shadow;

out vec2 from_light;   // This is counted in radii.
out vec2 from_shadow;  // This is counted in the target's units, from where the rays start.
flat out vec3 paint;
flat out vec4 light_cone;
flat out int shadow_map;

void main() {
    vec4 limits = clip.z > 0.0 ? floor(clip * light_map.z + ROUNDING) : vec4(0.0, 0.0, light_map.xy);
    vec2 edge = (circle.xy + (corner * 2.0 - 1.0) * circle.z) * light_map.z + light_map.w;
    vec2 pixel = clamp(floor(edge) + corner, limits.xy, limits.zw);
    vec2 point = (pixel - light_map.w) / light_map.z;
    gl_Position = vec4(pixel / light_map.xy * 2.0 - 1.0, 0.0, 1.0);

    from_light = (point - circle.xy) / circle.z;
    from_shadow = point - shadow.xy;
    paint = color.rgb * color.a;
    light_cone = cone;
    shadow_map = int(shadow.z);
}
