//! effect "Dims everything but a box, whose edge glows and breathes" overflows
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff "The edge of the opening"
uniform vec4 shade;    //! default=#01040a "What covers the rest"
uniform Motion period; //! default=2 "One breath"
uniform float dim;     //! default=0.62 range=0..1 "How much the rest is covered"
uniform float width;   //! default=1 range=0.1..8 unit=times "The weight of the edge and its glow"
uniform float radius;  //! default=7 range=0..200 unit=pens "The radius of the corners"
uniform bool confine;  //! default=false "Dim only the box, round a smaller opening"

const float MARGIN = 0.42; // round the opening, when there is no box or the shade is confined to it
const float NARROWEST_GLOW = 14.0, WIDEST_GLOW = 26.0; // in widths of the edge

float opening_gap(vec2 p) {
    vec2 opening = boxed && !confine ? extent : extent - MARGIN;
    return rectangle_gap(p, opening, min(radius * pen(), min(opening.x, opening.y)));
}

float reach(vec2 p) {
    return max(confine ? rectangle_gap(p, extent, 0.0) : -1.0, -opening_gap(p));
}

float line_width() {
    return 0.8 * width * pen();
}

float detail_reach(vec2 p) {
    float glow = opening_gap(p) - max(WIDEST_GLOW * line_width(), 2.0 * pixel);
    return confine ? min(glow, -rectangle_gap(p, extent, 0.0)) : glow;
}

vec4 draw(vec2 p) {
    float gap = opening_gap(p), line = line_width(), breath = swell(period.phase);

    float glow = mix(0.25, 0.55, breath) * halo(gap, line * mix(NARROWEST_GLOW, WIDEST_GLOW, breath));
    float edge = mix(0.7, 1.0, breath) * fill(gap - max(line, pixel));
    vec4 paint = over(color * max(edge, glow), shade * dim) * fill(-gap);
    return confine ? paint * fill(rectangle_gap(p, extent, 0.0)) : paint;
}
