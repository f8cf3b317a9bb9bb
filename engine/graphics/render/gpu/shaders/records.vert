// Places one corner of the quad of one record. records.py says what the seven numbers mean for each kind.
// A shape's quad only has to cover the shape. records.frag decides which of its pixels are inside.
#include "place_picture.glsl"
#include "points.glsl"

in int entry;
in vec4 first_four;
in vec3 last_three;
in vec4 color;
in int flags;

flat out int kind;
flat out vec4 axes;    // The shape's middle in pixels, and the direction of its own x axis.
flat out vec4 sizes;   // Each function below says what it puts here.

// The box is cut down to the target, so that a huge shape loses no precision.
void cover(vec2 low, vec2 high) {
    set_position(clamp(mix(floor(low) - 1.0, ceil(high) + 1.0, bvec2(corner)), vec2(0.0), TARGET_SIZE));
}

// sizes: half of the length, and half of the width.
void place_segment(vec2 start, vec2 end, float width) {
    float span = distance(start, end);
    vec2 direction = span > 0.0 ? (end - start) / span : vec2(1.0, 0.0);
    axes = vec4((start + end) / 2.0, direction);
    sizes.xy = vec2(span, width) / 2.0;
    set_position(axes.xy + multiplied((corner * 2.0 - 1.0) * (sizes.xy + 1.0), direction));
}

// sizes: the outer radius, the inner radius, and the direction in which an arc ends.
void place_disc(vec2 center, float radius, float outline, float start, float sweep) {
    float inner = outline > 0.0 ? max(radius - outline, 0.0) : 0.0;
    if (!IS_ANTIALIASED && kind == DISC && radius <= 48.25) {
        // With hard edges, a small circle would change its shape as it moves unless it keeps to whole pixels.
        radius = roundEven(2.0 * radius) / 2.0;
        inner = roundEven(2.0 * inner) / 2.0;
        center = floor(center - radius + ROUNDING) + radius;
    }
    axes = vec4(center, multiplied(direction_of(start + sweep / 2.0), normalize(TURN)));
    sizes = vec4(radius, inner, direction_of(sweep / 2.0));
    cover(center - radius, center + radius);
}

// sizes: half of the width, half of the height, the radius of the corners, and the outline.
void place_rounded(vec2 low, vec2 size, float radius, float outline) {
    float zoom = length(TURN);
    axes = vec4(to_pixels(low + size / 2.0), TURN / zoom);
    sizes = vec4(size / 2.0, radius, outline) * zoom;
    if (TURN.y == 0.0) {
        // The straight sides land on whole pixels, as those of a plain rectangle do.
        vec2 near = to_whole_pixels(low), far = to_whole_pixels(low + size);
        axes.xy = (near + far) / 2.0;
        sizes.xy = abs(far - near) / 2.0;
        if (outline > 0.0) sizes.w = max(round(sizes.w), 1.0);
    }
    vec2 reach = TURN.y == 0.0 ? sizes.xy : vec2(length(sizes.xy));
    cover(axes.xy - reach, axes.xy + reach);
}

// sizes: the number of the first point, the number of points, half of the outline, and whether the path is closed.
void place_path(int first, int count, float outline, float is_closed) {
    sizes = vec4(first, count, outline / 2.0, is_closed);
    if ((flags & PATH_CELL) != 0) {
        kind = PATH_CELL;
        set_position(mix(vec2(first_four.w, last_three.x), last_three.yz, bvec2(corner)));
        return;
    }
    vec2 low = point_in_pixels(first), high = low;
    for (int number = first + 1; number < first + count; number++) {
        vec2 point = point_in_pixels(number);
        low = min(low, point);
        high = max(high, point);
    }
    cover(low - sizes.z, high + sizes.z);
}

void main() {
    float zoom = length(TURN);
    bool is_styled = (flags & STYLED) != 0;
    kind = flags & SHAPES;
    axes = sizes = vec4(0.0);
    first_texel = texel = blur = vec2(0.0);
    bias = 0.0;
    set_paint(is_styled ? color : vec4(1.0), flags);

    if (kind == 0) {
        vec2 scale = is_styled ? vec2(first_four.w, last_three.x) : vec2(1.0);
        place_picture(entry, first_four.xy, first_four.z, scale, last_three.yz, flags);
    } else if (kind == SEGMENT) {
        place_segment(to_pixels(first_four.xy), to_pixels(first_four.zw), last_three.x * zoom);
    } else if (kind == ROUNDED) {
        place_rounded(first_four.xy, first_four.zw, last_three.x, last_three.y);
    } else if (kind == PATH) {
        place_path(int(first_four.x), int(first_four.y), first_four.z * zoom, first_four.w);
    } else {
        place_disc(to_pixels(first_four.xy), first_four.z * zoom, first_four.w * zoom, last_three.x, last_three.y);
    }
}
