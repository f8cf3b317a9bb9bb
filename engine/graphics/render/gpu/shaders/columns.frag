#include "paint_picture.glsl"

void main() {
    paint(picture_color());
}
