// The part of a vertex shader that places one corner of a picture.
#include "view.glsl"

uniform sampler2D entries;  // Three texels describe each atlas entry. atlas.py writes them.

layout(location = 0) in vec2 corner;  // (0, 0) is the top-left corner, and (1, 1) is the bottom-right one.

flat out vec2 first_texel;   // A whole texel of the atlas page.
out vec2 texel;              // The place on the page, counted from first_texel.
flat out vec2 blur;          // Over how many texels one texel's colour fades into the next. It is 0 for a plain colour.
flat out float bias;         // With hard edges, this gives a pixel exactly on a border the later texel, and no mix.
flat out vec4 tint;          // It has premultiplied alpha.
flat out float covering;     // It is 0 for added light, which hides nothing of what is under it.

void set_position(vec2 pixel) {
    vec2 position = pixel / TARGET_SIZE * 2.0 - 1.0;
    gl_Position = vec4(position.x, IS_WINDOW ? -position.y : position.y, 0.0, 1.0);
}

void set_paint(vec4 color, int flags) {
    tint = vec4(color.rgb * color.a, color.a);
    covering = (flags >> BLEND_SHIFT & 7) == ADD ? 0.0 : 1.0;
}

void place_picture(int entry, vec2 position, float angle, vec2 scale, vec2 anchor, int flags) {
    ivec2 row = ivec2((entry & 255) * 3, entry >> 8);
    vec4 on_page = texelFetch(entries, row, 0);
    vec4 in_frame = texelFetch(entries, row + ivec2(1, 0), 0);
    vec3 frame = texelFetch(entries, row + ivec2(2, 0), 0).xyz;  // Its z says whether the image is smooth.

    vec2 flip = vec2((flags & FLIP_X) != 0, (flags & FLIP_Y) != 0);
    vec2 offset = mix(in_frame.xy, frame.xy - in_frame.xy - in_frame.zw, flip);
    vec2 direction = direction_of(angle);
    vec2 from_anchor = offset - anchor * frame.xy;
    vec2 point = position + multiplied((from_anchor + corner * in_frame.zw) * scale, direction);

    // Neighbouring tiles share their corners. Rounding each corner leaves neither a gap nor an overlap between them.
    bool is_upright = TURN.y == 0.0 && direction.x * direction.y == 0.0;
    vec2 pixel = is_upright ? to_whole_pixels(point) : to_pixels(point);
    first_texel = on_page.xy + flip * on_page.zw;
    texel = corner * on_page.zw;

    vec2 texel_size = scale * in_frame.zw / on_page.zw;
    vec2 pixels_per_texel = abs(texel_size) * length(TURN);
    if (is_upright && direction.x != 0.0 && min(pixels_per_texel.x, pixels_per_texel.y) > 1024.0) {
        // A float is too coarse for a hugely enlarged picture, so only the part on the target is drawn.
        vec2 step_size = texel_size * direction.x * TURN.x;
        vec2 start = to_whole_pixels(position + from_anchor * scale * direction.x);
        vec2 skipped = round(-start / step_size);
        pixel = clamp(pixel, vec2(0.0), TARGET_SIZE);
        texel = (pixel - round(start + skipped * step_size)) / step_size;
        first_texel += skipped * (1.0 - 2.0 * flip);
    }
    texel *= 1.0 - 2.0 * flip;
    set_position(pixel);

    bias = IS_ANTIALIASED || frame.z > 0.0 ? 0.0 : 10.0;
    if (entry == 0) blur = vec2(0.0);
    else if (frame.z > 0.0) blur = vec2(1.0);
    else blur = (IS_ANTIALIASED ? 1.0 : 1e-4) / max(pixels_per_texel, 1.0);
}
