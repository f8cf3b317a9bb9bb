// An old television: curved glass, scanlines, dark corners, and red and blue that miss their place a little.
// portable/filters.py has the same formulas.
uniform vec2 size;  // The picture's size in the canvas's pixels.
uniform float curvature, scanlines, line_height, vignette;

vec4 effect(sampler2D picture, vec2 uv) {
    vec2 flat_place = uv * 2.0 - 1.0;  // From -1 to 1.
    vec2 place = flat_place * (1.0 + 0.15 * curvature * flat_place.yx * flat_place.yx);
    vec2 source = place * 0.5 + 0.5, fringe = vec2(0.5 / size.x, 0.0);

    vec4 color = texture(picture, source);
    color.r = texture(picture, source + fringe).r;
    color.b = texture(picture, source - fringe).b;

    // The lines are a little brighter than the picture, which makes up for some of the dark gaps between them.
    float lines = 1.0 - scanlines * (0.15 + 0.5 * cos(6.2831853 * source.y * size.y / line_height));
    float corners = 1.0 - vignette * 0.5 * dot(flat_place, flat_place);
    vec2 to_edge = (1.0 - abs(place)) * 0.5 * size;
    return vec4(color.rgb * lines * corners, color.a) * clamp(min(to_edge.x, to_edge.y) + 0.5, 0.0, 1.0);
}
