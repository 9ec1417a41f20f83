// The corners of a stroke's triangles. All but the position is the same throughout a segment.

layout(location = 0) in vec4 corner; // x and y, then the span
layout(location = 1) in vec4 corner_ends;
layout(location = 2) in vec4 corner_cuts;
layout(location = 3) in vec4 corner_color;
layout(location = 4) in vec4 corner_values;
uniform vec2 frame_size;

flat out vec2 span;
flat out vec4 ends, cuts, color, values;

void main() {
    span = corner.zw;
    ends = corner_ends;
    cuts = corner_cuts;
    color = corner_color;
    values = corner_values;
    gl_Position = vec4(2.0 * corner.xy / frame_size - 1.0, 0.0, 1.0);
}
