//! effect "The line from a label to what it names" overflows
#include <lines.glsl>

uniform vec4 color; //! default=white "The line"
uniform vec2 from;  //! default=0%,0% "Its end at the label"
uniform vec2 to;    //! default=100%,100% "Its end at the mark"

float half_width() {
    return max(0.0022 * frame_radius, 0.6 * pixel);
}

float reach(vec2 p) {
    return segment_gap(p, from, to) - 3.0 * half_width();
}

vec4 draw(vec2 p) {
    float line = segment_gap(p, from, to) - half_width();
    return color * fill(min(line, distance(p, to) - 2.6 * half_width()));
}
