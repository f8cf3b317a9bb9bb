// Places the sprites of a batch, or the tiles of a map. Each column is a buffer of its own.
#include "place_picture.glsl"

// A column that has no buffer takes one value for all from here. columns.py packs these numbers in the same order.
uniform vec4 common_values[4];

in vec2 position;
in int entry;
in float angle;
in float scale;
in vec2 stretch;
in vec4 color;
in int flags;
in vec2 previous_position;
in float previous_angle;

bool has_column(int number) {
    return (int(common_values[3].x) >> number & 1) != 0;
}

void main() {
    float lag = common_values[3].y;
    vec2 now = has_column(7) ? position - (position - previous_position) * lag : position;
    float turned = has_column(2) ? angle : common_values[0].y;
    if (has_column(8)) {
        float change = angle - previous_angle;
        turned -= (change - 360.0 * roundEven(change / 360.0)) * lag;  // It goes the short way round.
    }
    vec2 factors = has_column(3) ? vec2(scale) : has_column(4) ? stretch : common_values[0].zw;
    int all_flags = has_column(6) ? flags : int(common_values[1].z);

    set_paint(has_column(5) ? color : common_values[2], all_flags);
    place_picture(int(common_values[0].x) + (has_column(1) ? entry : 0), now, turned, factors, common_values[1].xy, all_flags);
}
