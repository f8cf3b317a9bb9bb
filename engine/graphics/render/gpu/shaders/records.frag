// Finds the colour of one pixel of a record. For a shape, that is the share of the pixel that lies inside it.
#include "view.glsl"
#include "points.glsl"
#include "paint_picture.glsl"

flat in int kind;
flat in vec4 axes;
flat in vec4 sizes;  // records.vert says what this holds for each kind.

// The share of a pixel that is inside an edge, when the pixel's centre is this many pixels outside that edge.
float inside(float outside_by) {
    return IS_ANTIALIASED ? clamp(0.5 - outside_by, 0.0, 1.0) : float(outside_by <= 0.0);
}

// The same for a strip around a middle line. A strip that is thinner than a pixel comes out faint.
float inside_strip(float from_middle, float half_width) {
    return inside(from_middle - half_width) - inside(from_middle + half_width);
}

float cross_product(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

float ring(vec2 place) {
    float from_center = length(place);
    float hole = sizes.y > 0.0 ? inside(from_center - sizes.y + 1e-4) : 0.0;
    return (inside(from_center - sizes.x) - hole) * min(2.0 * sizes.x, 1.0);
}

// The arc lies evenly around the x axis, so only the half with positive y needs looking at.
float slice(vec2 place) {
    place.y = abs(place.y);
    float from_edge = distance(place, sizes.zw * max(dot(place, sizes.zw), 0.0));
    return inside(cross_product(sizes.zw, place) > 0.0 ? from_edge : -from_edge);
}

float outside_rounded_box(vec2 place, vec2 half_size, float radius) {
    vec2 beyond = abs(place) - half_size + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

float rounded_rectangle(vec2 place) {
    float whole = inside(outside_rounded_box(place, sizes.xy, sizes.z));
    if (sizes.w == 0.0 || sizes.w >= min(sizes.x, sizes.y)) return whole;
    return whole - inside(outside_rounded_box(place, sizes.xy - sizes.w, max(sizes.z - sizes.w, 0.0)));
}

// A whole path has one edge from each point to the next. A cell of a long path has a pair of points for each edge.
float path(vec2 pixel) {
    int first = int(sizes.x), count = int(sizes.y), stride = kind == PATH_CELL ? 2 : 1;
    int limit = kind == PATH_CELL || sizes.w > 0.0 ? count : count - 1;
    int winding = 0, winding_step = 0;
    float nearest = 1e30;
    for (int number = 0; number < limit; number += stride) {
        vec2 start = point_in_pixels(first + number) - pixel;
        vec2 end = point_in_pixels(first + (number + 1) % count) - pixel;
        vec2 edge = end - start;
        int side = cross_product(start, end) > 0.0 ? 1 : -1;
        // The winding number counts the edges that pass to the right of the pixel, downwards and upwards.
        if ((start.y < 0.0) != (end.y < 0.0) && (edge.y > 0.0) == (side > 0)) winding += side;
        float away = length(start + edge * clamp(-dot(start, edge) / max(dot(edge, edge), 1e-12), 0.0, 1.0));
        if (away < nearest && edge != vec2(0.0)) winding_step = side;
        nearest = min(nearest, away);
    }
    if (sizes.z > 0.0) return inside_strip(nearest, sizes.z);
    // Where a polygon crosses itself, an edge may have the inside on both of its sides. It must not show there.
    if (winding == 0) return IS_ANTIALIASED ? inside(nearest) : 0.0;
    return winding == winding_step ? inside(-nearest) : 1.0;
}

float coverage() {
    vec2 pixel = vec2(gl_FragCoord.x, IS_WINDOW ? TARGET_SIZE.y - gl_FragCoord.y : gl_FragCoord.y);
    if (kind == PATH || kind == PATH_CELL) return path(pixel);
    vec2 place = multiplied(pixel - axes.xy, vec2(axes.z, -axes.w));
    if (kind == SEGMENT) return inside_strip(place.x, sizes.x) * inside_strip(place.y, sizes.y);
    if (kind == ROUNDED) return rounded_rectangle(place);
    return kind == ARC ? ring(place) * slice(place) : ring(place);
}

void main() {
    paint(kind == 0 ? picture_color() : vec4(coverage()));
}
