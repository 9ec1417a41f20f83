//! effect "Dashes march round a rectangle: the marquee for a part of a screenshot"
// A dash starts centred on the middle of the top. The border lies just inside the edge, so it fills
// 100% of its box.
#include <border.glsl>
#include <lines.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The dashes"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The track under them"
uniform Motion period;   //! default=0.5 "From one dash to the next"
uniform bool reverse;    //! default=false "March clockwise"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the border"
uniform float spacing;   //! default=8 range=2..40 unit=widths "The length of a dash and its gap"
uniform float radius;    //! default=5 range=0..200 unit=pens "The radius of the corners"
#include <style.glsl>

float line_width() {
    return min(1.9 * width * pen(), 0.5);
}

// From the middle of the border, whose outer edge is the target's.
float border_gap(vec2 p) {
    return rectangle_gap(p, target(), target_corner(radius)) + 0.5 * line_width();
}

float reach(vec2 p) {
    return abs(border_gap(p)) - 0.5 * line_width();
}

vec4 draw(vec2 p) {
    // Dashes take even a sharp corner along a small arc, so that they bend round it unbroken.
    vec2 middle = target() - 0.5 * line_width();
    float bend = max(target_corner(radius) - 0.5 * line_width(), 0.5 * line_width());
    float lap = perimeter(middle, bend);
    float stride = lap / max(floor(lap / (spacing * line_width()) + 0.5), 2.0);

    float along = way_round(p, middle, bend) * lap + stride * cycles(period, reverse);
    float across = border_gap(p);
    float track = styled(0.6 * hairline(across, 0.2 * line_width()), 0.16 * stroke(across, line_width()));
    return two_inks(color, dashes(vec2(along, across), stride, line_width()), fine_color, track);
}
