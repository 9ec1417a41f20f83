//! effect "Dims everything but a box, whose edge glows and breathes" overflows
// The edge starts at its brightest. The opening is the box, and the shade covers the rest of the
// frame.
#include <timing.glsl>

uniform vec4 color;    //! default=#1fb8ff role=main "The edge of the opening"
uniform vec4 shade;    //! default=#01040a "What covers the rest"
uniform Motion period; //! default=2 "One breath"
uniform float dim;     //! default=0.62 range=0..1 "How much the rest is covered"
uniform float width;   //! default=1 range=0.1..8 unit=times "The weight of the edge and its glow"
uniform float radius;  //! default=7 range=0..200 unit=pens "The radius of the corners"
uniform bool confine;  //! default=false "Dim only the box, round a smaller opening"
#include <style.glsl>

const float MARGIN = 0.42; // round the opening, when there is no box or the shade is confined to it
const float NARROWEST_GLOW = 14.0, WIDEST_GLOW = 26.0, FLAT_EDGE = 2.4; // in widths of the edge

float opening_gap(vec2 p) {
    vec2 opening = boxed && !confine ? extent : extent - MARGIN;
    return rectangle_gap(p, opening, min(radius * pen(), min(opening.x, opening.y)));
}

// From the opening of one of the scene's other spotlights.
float other_gap(vec2 p, int index) {
    vec4 box = fx_openings[2 * index], look = fx_openings[2 * index + 1];
    float its_pen = 0.01 * sqrt(frame_radius * sqrt(box.z * box.w));
    return rectangle_gap(relative_to(p - box.xy, look.xy), box.zw, min(look.z * its_pen, min(box.z, box.w)));
}

// Less than 1 while another spotlight is stronger than this one, whose opening then has some shade.
float openness() {
    return fx_opening_count > 0 ? fx_openings[1].w : 1.0;
}

float line_width() {
    return 0.8 * width * pen();
}

float edge_reach(vec2 p) {
    return opening_gap(p) - max(styled(FLAT_EDGE, WIDEST_GLOW) * line_width(), 2.0 * pixel);
}

float reach(vec2 p) {
    float outside = confine ? rectangle_gap(p, extent, 0.0) : -1.0;
    outside = openness() < 1.0 ? outside : max(outside, -opening_gap(p));
    return dim > 0.0 ? outside : max(outside, edge_reach(p));
}

float detail_reach(vec2 p) {
    float gap = edge_reach(p);
    for (int i = 1; i < fx_opening_count; i++)
        gap = min(gap, abs(other_gap(p, i)));
    return confine ? min(gap, -rectangle_gap(p, extent, 0.0)) : gap;
}

vec4 draw(vec2 p) {
    float gap = opening_gap(p), line = line_width(), breath = swell(period.phase);
    float spread = line * styled(FLAT_EDGE, mix(NARROWEST_GLOW, WIDEST_GLOW, breath));
    float aura = glow * mix(0.25, 0.55, breath) * halo(gap, spread);
    float weight = line * styled(mix(1.2, FLAT_EDGE, breath), 1.0);
    float edge = styled(1.0, mix(0.7, 1.0, breath)) * fill(gap - max(weight, pixel));

    float shaded = dim;
    for (int i = 1; i < fx_opening_count; i++)
        shaded *= 1.0 - fx_openings[2 * i + 1].w * fill(other_gap(p, i));
    vec4 opened = over(color * max(edge, aura), shade * shaded) * fill(-gap);
    vec4 paint = mix(shade * shaded, opened, openness());
    return confine ? paint * fill(rectangle_gap(p, extent, 0.0)) : paint;
}
