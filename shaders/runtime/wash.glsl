// Draws the part of an effect that is one flat colour.

uniform vec4 color;
uniform vec4 under; // a flat colour to lay it on
out vec4 result;

void main() {
    result = color + under * (1.0 - color.a);
}
