// Where drawing goes. backend.py packs these numbers in the same order.
uniform vec4 view[3];

#define TURN view[0].xy          // Multiplying by this complex number turns and zooms a point into pixels.
#define SHIFT_FRACTION view[0].zw
#define SHIFT_WHOLE view[1].xy   // The shift is in two parts, so that rounding does not depend on where the camera is.
#define TARGET_SIZE view[1].zw
#define IS_ANTIALIASED (view[2].x > 0.0)
#define IS_WINDOW (view[2].y > 0.0)

vec2 multiplied(vec2 a, vec2 b) {
    return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

vec2 to_pixels(vec2 point) {
    return multiplied(point, TURN) + SHIFT_FRACTION + SHIFT_WHOLE;
}

// The number is ROUNDING in view.py, which explains it.
vec2 to_whole_pixels(vec2 point) {
    return floor(multiplied(point, TURN) + SHIFT_FRACTION + ROUNDING) + SHIFT_WHOLE;
}

vec2 direction_of(float angle_in_degrees) {
    float angle = mod(angle_in_degrees, 360.0);
    vec2 direction = vec2(cos(radians(angle)), sin(radians(angle)));
    return mod(angle, 90.0) == 0.0 ? round(direction) : direction;
}
