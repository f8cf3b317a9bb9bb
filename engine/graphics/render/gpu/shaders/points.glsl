// The corners of all paths. device.py uploads them in rows of 1024.
uniform sampler2D points;

vec2 point_in_pixels(int number) {
    return to_pixels(texelFetch(points, ivec2(number & 1023, number >> 10), 0).xy);
}
