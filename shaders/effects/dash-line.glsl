//! effect "Dashes march along a line, from one point to another" overflows
// A dash starts centred on `from`. With the default points it fills 77% of its box.
#include <lines.glsl>
#include <timing.glsl>

uniform vec4 color;      //! default=#1fb8ff role=main "The dashes and the ends"
uniform vec4 fine_color; //! default=#1fb8ff role=fine "The track under them"
uniform Motion period;   //! default=0.5 "From one dash to the next"
uniform bool reverse;    //! default=false "Run from the end to the start"
uniform vec2 from;       //! default=12%,50% "Where the line starts"
uniform vec2 to;         //! default=88%,50% "Where it ends"
uniform float width;     //! default=1 range=0.1..8 unit=times "The weight of the line"
uniform float spacing;   //! default=8 range=2..40 unit=widths "The length of a dash and its gap"
uniform bool arrow;      //! default=true "An arrowhead at the end"
#include <style.glsl>

float line_width() {
    return 1.9 * width * pen();
}

float head_size() {
    return min(5.5 * line_width(), 0.6 * distance(from, to));
}

float reach(vec2 p) {
    float head = distance(p, reverse ? from : to) - 1.25 * head_size();
    return min(segment_gap(p, from, to) - line_width(), head);
}

vec4 draw(vec2 p) {
    vec2 start = reverse ? to : from, end = reverse ? from : to;
    vec2 on_line = relative_to(p - start, direction(start, end));
    float span = distance(start, end), stride = spacing * line_width();
    float shaft = arrow ? span - 0.78 * head_size() : span;

    // Glowing dashes fade at both ends, where they would otherwise be cut into slivers.
    float taper = max(min(0.6 * stride, 0.2 * shaft), pixel);
    float shown = ease(min(on_line.x, shaft - on_line.x) / taper);
    float on_shaft = fill(max(-on_line.x, on_line.x - shaft));
    float ink = dashes(on_line - vec2(stride * period.phase, 0.0), stride, line_width());
    ink = max(ink * styled(on_shaft, shown), spot(length(on_line), 0.9 * line_width()));
    float track = on_shaft * hairline(on_line.y, 0.2 * line_width());

    vec2 from_end = on_line - vec2(span, 0.0);
    float tip = arrow ? fill(max(arrowhead_gap(from_end, head_size()), from_end.x))
                      : spot(length(from_end), 0.9 * line_width());
    return two_inks(color, max(ink, tip), fine_color, styled(0.4, 0.22) * track);
}
